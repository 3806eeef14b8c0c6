import { classes, given, html, nothing } from "../page/lit.js";

const ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];
export const TRACK_TITLES = { table: "Computing table", hour: "Hour", twenties: "Twenties", minutes: "Minutes" };

export const sameHole = (one, other) => one[0] === other[0] && one[1] === other[1];

/** A printed value, which needs no separators and may have three decimals. */
export const printed = (value) => String(value).replace(/^0\./, ".");

/** Where the pegs are after a tap: the track's peg moves to this hole, or comes out if it was there. */
export function pegsAfterTap(pegs, track, hole) {
  const others = pegs.filter((peg) => !track.some((one) => sameHole(one.hole, peg)));
  return pegs.some((peg) => sameHole(peg, hole)) ? others : [...others, hole];
}

/**
 * The face of the Firing Board. `onTap` is given a hole and its whole track. `numerals` are the first hole under each,
 * `way` the holes that a working visits, and `time` the value that the game has for each track of the tally.
 */
export function holes(tracks, { pegs, lights, doubtful = [] }, onTap, marks = {}) {
  const { numerals = [], way = [], time = {}, tally = true } = marks;
  const socket = (name, { hole, value }, n) => {
    const pegged = pegs.some((peg) => sameHole(peg, hole));
    const colour = lights.find((light) => sameHole(light.hole, hole))?.colour;
    const numeral = name === "table" && ROMAN[numerals.lastIndexOf(n)];
    const marked = name === "table" ? way.includes(n) : time[name] === value;
    const notes = [
      colour && `lit ${colour}`,
      marked && (name === "table" ? "in the working" : "the game's time"),
      numeral && `numeral ${numeral} begins`,
    ].filter(Boolean);
    return html`<button type="button" class="hole" aria-label="${TRACK_TITLES[name]} ${value}" aria-pressed=${pegged}
      aria-description=${notes.join(", ") || nothing} data-light=${colour ?? nothing} ?data-marked=${marked}
      @click=${() => onTap(hole, tracks[name])}>
      ${given(numeral, () => html`<span class="numeral">${numeral}</span>`)}
      <span class="socket"></span>${name === "hour" ? ROMAN[value - 1] : printed(value)}
    </button>`;
  };
  const track = (name) =>
    html`<div class="track ${classes({ doubtful: doubtful.includes(name), numbered: name === "table" && numerals.length })}"
      data-track=${name} role="group" aria-label=${TRACK_TITLES[name]}>${tracks[name].map((one, n) => socket(name, one, n))}</div>`;
  return html`<div class="pegboard ${classes({ whole: tally })}">
    <div class="computing"><h3>Computing table</h3>${track("table")}</div>
    ${given(tally, () => html`<div class="tally"><h3>Tally of time</h3>${["hour", "twenties", "minutes"].map(track)}</div>`)}
  </div>`;
}
