import { sideMark } from "../page/icons.js";
import { given, html, svg } from "../page/lit.js";
import { capital, figure } from "../page/words.js";

const MEASURES = { men: "Men on the map", lost: "Men lost", units: "Units on the map" };
const [WIDTH, HEIGHT, ABOVE, BELOW] = [300, 80, 16, 18];

/** A chart for each measure that the game has, with a line for each side. */
export function strength(replay) {
  const turns = replay.entries.map(measuresOf);
  return [...new Set(turns.flatMap(Object.keys))].map((title) => chart(replay, turns, title));
}

function measuresOf({ measures = {}, strength: sides }) {
  const counted = (key) =>
    Object.entries(sides).flatMap(([side, has]) => (has[key] === null ? [] : [[side, has[key]]]));
  const usual = Object.entries(MEASURES).map(([key, title]) => [title, Object.fromEntries(counted(key))]);
  return Object.keys(measures).length ? measures : Object.fromEntries(usual);
}

function chart({ entries, at, record }, turns, title) {
  const lines = [...new Set(turns.flatMap((measures) => Object.keys(measures[title] ?? {})))].map((side) => ({
    side,
    values: turns.map((measures) => Math.round(measures[title]?.[side] ?? 0)),
  }));
  const most = Math.max(0, ...lines.map(({ values }) => Math.max(...values)));
  const x = (n) => (WIDTH * n) / Math.max(1, entries.length - 1);
  const y = (value) => HEIGHT * (1 - value / most);
  const line = ({ side, values }) =>
    svg`<g data-side=${side}><polyline points=${values.map((value, n) => `${x(n)},${y(value)}`).join(" ")} />
      <circle cx=${x(at)} cy=${y(values[at])} r="3" /></g>`;
  const course = lines.map(({ side, values }) => `${side} from ${figure(values[0])} to ${figure(values.at(-1))}`);
  return given(
    most,
    () => html`<figure class="card strength">
      <figcaption class="row spread">
        <strong>${title}${record.seat ? ", as far as known" : ""}</strong>
        <span class="row">${lines.map(({ side, values }) => html`<span>${sideMark(side)}${capital(side)} ${figure(values[at])}</span>`)}</span>
      </figcaption>
      <svg viewBox="-4 ${-ABOVE} ${WIDTH + 8} ${ABOVE + HEIGHT + BELOW}" role="img" aria-label="${title}: ${course.join(", ")}">
        <path class="axis" d="M0 0H${WIDTH}M0 ${HEIGHT}H${WIDTH}M${x(at)} 0V${HEIGHT}" />
        <text y="-5">${figure(most)}</text>
        <text y=${HEIGHT + 14}>${entries[0].time}</text>
        <text x=${WIDTH} y=${HEIGHT + 14} text-anchor="end">${entries.at(-1).time}</text>
        ${lines.map(line)}
      </svg>
    </figure>`,
  );
}
