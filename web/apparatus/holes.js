import { classes, given, html, nothing } from "../page/lit.js";
import { moveByKey } from "./hole-keys.js";

const ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];
export const TRACK_TITLES = { table: "Computing table", hour: "Hour", twenties: "Twenties", minutes: "Minutes" };

export const sameHole = (one, other) => one[0] === other[0] && one[1] === other[1];

/** A printed value, which needs no separators and may have three decimals. */
const printed = (value) => String(value).replace(/^0\./, ".");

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
  const isPegged = ({ hole }) => pegs.some((peg) => sameHole(peg, hole));
  const lightOf = ({ hole }) => lights.find((light) => sameHole(light.hole, hole))?.colour;
  const socket = (name, one, n, stop) => {
    const { value } = one;
    const colour = lightOf(one);
    const numeral = name === "table" && ROMAN[numerals.lastIndexOf(n)];
    const marked = name === "table" ? way.includes(n) : time[name] === value;
    const notes = [
      colour && `lit ${colour}`,
      marked && (name === "table" ? "in the working" : "the game's time"),
      numeral && `numeral ${numeral} begins`,
    ].filter(Boolean);
    return html`<button type="button" class="hole" aria-label="${TRACK_TITLES[name]} ${value}" aria-pressed=${isPegged(one)}
      aria-description=${notes.join(", ") || nothing} data-light=${colour ?? nothing} ?data-marked=${marked}
      tabindex=${one === stop ? 0 : -1}>
      ${given(numeral, () => html`<span class="numeral" data-roman=${numeral}></span>`)}
      <span class="socket"></span>${name === "hour" ? html`<span data-roman=${ROMAN[value - 1]}></span>` : printed(value)}
    </button>`;
  };
  const track = (name) => {
    const all = tracks[name];
    const stop = all.find((one) => lightOf(one) && !isPegged(one)) ?? all.find(isPegged) ?? all[0];
    const tap = ({ target, currentTarget }) => {
      const tapped = all[[...currentTarget.children].indexOf(target.closest(".hole"))];
      if (tapped) onTap(tapped.hole, all);
    };
    return html`<div class="track ${classes({ doubtful: doubtful.includes(name), numbered: name === "table" && numerals.length })}"
      data-track=${name} role="toolbar" aria-label=${TRACK_TITLES[name]} @click=${tap} @keydown=${moveByKey}>
      ${all.map((one, n) => socket(name, one, n, stop))}
    </div>`;
  };
  return html`<div class="pegboard ${classes({ whole: tally })}">
    <div class="computing"><p class="engraved">Computing table</p>${track("table")}</div>
    ${given(tally, () => html`<div class="tally"><p class="engraved">Tally of time</p>${["hour", "twenties", "minutes"].map(track)}</div>`)}
  </div>`;
}
