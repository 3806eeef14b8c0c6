import { sideMark } from "../page/icons.js";
import { given, html, svg } from "../page/lit.js";
import { capital, figure } from "../page/words.js";

const MEASURES = { men: "Men on the map", lost: "Men lost", units: "Units on the map" };
const [WIDTH, HEIGHT, ABOVE, BELOW] = [300, 80, 16, 18];

/** A chart for each measure that the game has, with a line for each side. */
export const strength = (replay) => Object.entries(MEASURES).map(([measure, title]) => chart(replay, measure, title));

function chart({ entries, at, record }, measure, title) {
  const counted = ({ strength: sides }) => Object.keys(sides).filter((side) => sides[side][measure] !== null);
  const lines = [...new Set(entries.flatMap(counted))].map((side) => ({
    side,
    values: entries.map((entry) => Math.round(entry.strength[side]?.[measure] ?? 0)),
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
