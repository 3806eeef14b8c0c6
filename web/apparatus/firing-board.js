import { button, given, html, live } from "../page/lit.js";
import { minuteOf, timeOf } from "../page/time-of-day.js";
import { namesOf, unitsById } from "../page/troops.js";
import { listed } from "../page/words.js";
import { factorButtons } from "./factors.js";
import { holes, pegsAfterTap, sameHole, TRACK_TITLES } from "./holes.js";
import { movesThePeg } from "./in-hand.js";
import { linePicker } from "./line-in-hand.js";
import { tallyOfLosses } from "./losses.js";
import { movesTable, stepper } from "./moves.js";
import { ownPeg } from "./own-peg.js";

const MINUTES_ON_THE_TALLY = 12 * 60;
const RULINGS_OFFERED = 30;

export function firingBoard(desk, layout, change) {
  const { view } = desk;
  const { firing_board: board, panels } = view;
  const { tracks } = layout;
  const multiply = (steps) =>
    change(({ firing_board: now }) => {
      const to = now.hole !== null && tracks.table[now.hole + steps];
      if (!to) return {};
      return now.real ? { lights: [{ hole: to.hole }] } : point(now, to.hole, tracks.table);
    });
  const fits = (steps) => board.hole !== null && Boolean(tracks.table[board.hole + steps]);
  return html`<section class="calculator" aria-label="Firing Board">
    <h2 class="rubric">Livermore's Firing Board</h2>
    <div class="row spread">
      <p class="readout">Value <output aria-label="Value">${board.value ?? "–"}</output></p>
      ${factorButtons(multiply, fits)}
    </div>
    ${computingTable(desk, layout, change, { tally: true, time: panels.tally_of_time })} ${earlierRulings(view, change)}
    <div class="row spread">
      <p class="readout">Time <output aria-label="Time">${board.time ?? "–"}</output></p>
      ${given(board.time, (time) => clockButton(desk, time))}
    </div>
    <p class="aside">
      ${board.real ? "This mirrors the real board. A tap or a factor lights the hole for the peg." : "Tap a hole to move a peg there."}
      ${panels.tally_of_time ? `White pegs mark your clock, ${view.time}.` : "Green marks the game's time."}
      A ruling's form offers the value beside the number that you touch.
    </p>
    ${given(panels.tally_of_losses, tallyOfLosses)}
  </section>`;
}

/** The holes, with the moves of the ruling in hand if there is one. */
export function computingTable(desk, { tracks, numerals }, change, marks = { tally: false }) {
  const board = desk.view.firing_board;
  const { pegging } = board;
  const tap = (hole, track) => change((view) => point(view.firing_board, hole, track));
  const way = pegging?.moves.map(({ hole }) => hole);
  const doubts = (names) =>
    html`<p class="remark" role="status">
      More than one peg: ${listed(names.map((name) => TRACK_TITLES[name].toLowerCase()))}. Take one out.
    </p>`;
  return html`${linePicker(desk)} ${given(pegging, () => stepper(tracks, board, change))}
    ${holes(tracks, board, tap, { numerals, way, ...marks })} ${given(board.doubtful, doubts)} ${ownPeg(desk)}
    ${given(pegging, () => movesTable(tracks, pegging, change))}`;
}

function earlierRulings(view, change) {
  const pegged = [...view.rulings.entries()].filter(([, { working }]) => movesThePeg(working));
  const takeUp = ({ target: { value } }) => change(() => ({ ruling: Number(value) }));
  const option = ([n, { time, title, units, summary }]) => {
    const words = [time, title, namesOf(view, unitsById(view, units)), summary];
    return html`<option value=${n}>${words.filter(Boolean).join(" · ")}</option>`;
  };
  return given(
    pegged.slice(-RULINGS_OFFERED).toReversed(),
    (latest) => html`<label class="ruling-picker">
      <span>Show the moves of a ruling</span>
      <select .value=${live("")} @change=${takeUp}><option value="" hidden>–</option>${latest.map(option)}</select>
    </label>`,
  );
}

const point = (now, hole, track) =>
  now.real
    ? { lights: isAskedFor(now, hole) ? [] : [{ hole }] }
    : { pegs: pegsAfterTap(now.pegs, track, hole), lights: [] };

const isAskedFor = ({ lights }, hole) => lights.some((one) => one.colour === "white" && sameHole(one.hole, hole));

function clockButton(desk, pegged) {
  const time = nearest(pegged, desk.view.time);
  if (time === desk.view.time) return html`<p class="aside">The clock agrees.</p>`;
  return button(`Set the clock to ${time}`, () => desk.change({ type: "advance", time }), {
    look: "primary",
    disabled: desk.page.busy,
  });
}

/** The tally has twelve hours and the clock 24, so the pegs mean whichever time is nearer. */
function nearest(pegged, now) {
  const halves = Math.round((minuteOf(now) - minuteOf(pegged)) / MINUTES_ON_THE_TALLY);
  const minute = (minuteOf(pegged) + (halves + 2) * MINUTES_ON_THE_TALLY) % (2 * MINUTES_ON_THE_TALLY);
  return timeOf(minute);
}
