import { hasWon, verdictForm } from "../../conduct/verdict.js";
import { sideMark } from "../../page/icons.js";
import { given, html, svg } from "../../page/lit.js";
import { capital, figure } from "../../page/words.js";

const SIDES = ["blue", "red"];
const LOSSES = { killed: "Killed", wounded: "Wounded", captured: "Captured", horses: "Horses", guns: "Guns" };
const PITCH = 22;
const LABEL_WIDTH = 74;

/** Tables U, W and B. Their pins follow the game. */
export function pinBoards(desk) {
  const { table_b, table_w, table_u } = desk.view.panels;
  return html`<div class="pin-boards">${gameRatio(desk, table_u)}${losses(table_w)}${time(table_b)}</div>`;
}

/** Rows of numbered holes. A row is its name, its numbers, and each pin's number by its colour. */
function board(label, rows) {
  const holes = Math.max(...rows.map(([, numbers]) => numbers.length));
  const hole = (pins) => (number, n) => {
    const here = Object.keys(pins).filter((colour) => pins[colour] === number);
    const pin = (colour, k) =>
      svg`<circle class="pin" data-pin=${colour} cx=${(k - (here.length - 1) / 2) * 7} r="5" />`;
    return svg`<g transform="translate(${LABEL_WIDTH + n * PITCH + PITCH / 2} 20)">
      <text y="-9">${number}</text><circle class="hole" r="1.8" />${here.map(pin)}</g>`;
  };
  const row = ([name, numbers, pins], n) =>
    svg`<g transform="translate(0 ${n * 30})"><text class="name" x="4" y="22">${name}</text>${numbers.map(hole(pins))}</g>`;
  return html`<svg class="pin-board" role="img" aria-label=${label}
    viewBox="0 0 ${LABEL_WIDTH + holes * PITCH + 4} ${rows.length * 30 + 2}">${rows.map(row)}</svg>`;
}

const run = (length, first = 0, step = 1) => Array.from({ length }, (_, n) => first + n * step);

const told = ({ day, hour, minute }) =>
  `day ${day}, ${String(hour).padStart(2, "0")}:${String(minute).padStart(2, "0")}`;

function time({ start, now }) {
  const pins = (read) => ({ black: start ? read(start) : null, white: read(now) });
  const words = `${start ? `Begun on ${told(start)}. ` : ""}It is ${told(now)}.`;
  return html`<section aria-label="Table B"><h2 class="rubric">Table B: time</h2>
    <p>${words}</p>
    ${board("Black pins mark the start, and white the present", [
      ["Day", run(12, Math.max(now.day - 11, 1)), pins(({ day }) => day)],
      ["Hour", run(12), pins(({ hour }) => hour)],
      ["", run(12, 12), pins(({ hour }) => hour)],
      ["Minute", run(6, 0, 10), pins(({ minute }) => minute - (minute % 10))],
      ["", run(10), pins(({ minute }) => minute % 10)],
    ])}</section>`;
}

function losses(sides) {
  const men = (side) => sides[side].killed + sides[side].wounded + sides[side].captured;
  const places = Math.max(3, ...SIDES.map((side) => String(men(side)).length));
  const digits = run(places, places - 1, -1).map((place) => [
    `× ${figure(10 ** place)}`,
    run(10),
    Object.fromEntries(SIDES.map((side) => [side, Math.floor(men(side) / 10 ** place) % 10])),
  ]);
  const row = (name, of) =>
    html`<tr><th scope="row">${name}</th>${SIDES.map((side) => html`<td>${figure(of(side))}</td>`)}</tr>`;
  return html`<section aria-label="Table W"><h2 class="rubric">Table W: losses and captures</h2>
    <table>
      <thead><tr><th scope="col">Lost by</th>${SIDES.map((side) => html`<th scope="col">${sideMark(side)}${capital(side)}</th>`)}</tr></thead>
      <tbody>${row("Men in all", men)}${Object.entries(LOSSES).map(([key, name]) => row(name, (side) => sides[side][key]))}</tbody>
    </table>
    ${board("Red and blue pins mark the men lost", digits)}</section>`;
}

function gameRatio(desk, { combats, ratio, leads, winner }) {
  const combat = (one) =>
    html`<tr><th scope="row">${one.time}</th><td>${one.blue}</td><td>${one.red}</td><td>${one.odds}</td><td>${capital(one.winner)}</td></tr>`;
  const heads = ["Time", "Blue", "Red", "Odds", "Victor"].map((name) => html`<th scope="col">${name}</th>`);
  return html`<section aria-label="Table U"><h2 class="rubric">Table U: the game ratio</h2>
    ${given(combats, () => html`<table class="combats"><thead><tr>${heads}</tr></thead><tbody>${combats.map(combat)}</tbody></table>`)}
    <p>${ratio}, Blue to Red${leads ? `, in ${capital(leads)}'s favour` : ""}. <span class="mark" data-mark="reconstructed">reconstructed</span></p>
    ${given(winner, () => html`<p class="outcome">${hasWon(winner)}</p>`)}
    ${verdictForm(desk, SIDES, (side, reason) => ({ type: "name-winner", side, reason }))}</section>`;
}
