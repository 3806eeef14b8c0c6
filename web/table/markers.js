import { sizeOf } from "../map/geometry.js";
import { query } from "../map/marks.js";
import { placing } from "../map/symbols.js";
import { sideMark } from "../page/icons.js";
import { button, given, html, svg } from "../page/lit.js";
import { unitsById } from "../page/troops.js";
import { capital, count, nameOf, spoken } from "../page/words.js";

// Each is drawn about the marker's centre, pointing up. `x` and `y` are half its width and length.
const OUTLINES = {
  arrow: (x, y) => `M0 ${-y}L${x} ${-y * 0.3}H${x / 3}V${y}H${-x / 3}V${-y * 0.3}H${-x}z`,
  sword: (x, y) =>
    `M0 ${-y}L${x / 2} ${-y * 0.7}V${y * 0.45}H${x}V${y * 0.65}H${x / 3}V${y}H${-x / 3}V${y * 0.65}H${-x}V${y * 0.45}H${-x / 2}V${-y * 0.7}z`,
  check: (x, y) => `M${-x} ${-y}H${x}V${y}H${-x}z`,
  "minute-mark": (x, y) => `M0 ${-y}L${x} ${y}H${-x}z`,
  counter: (x, y) => `M${-x} 0a${x} ${y} 0 1 0 ${2 * x} 0a${x} ${y} 0 1 0 ${-2 * x} 0z`,
};

const tiesOf = (view, { belongs_to, points_at }) => ({
  owner: unitsById(view, [belongs_to])[0],
  target: unitsById(view, [points_at])[0],
});

function inWords(view, marker) {
  const { owner, target } = tiesOf(view, marker);
  const whose = owner ? `of ${nameOf(owner)}` : "by no block";
  return `${capital(spoken(marker.kind))} ${whose}${target ? `, pointing at ${nameOf(target)}` : ""}`;
}

/** The index markers, each on a thread to its block and to the block that it points at. */
export const markerSymbols = (view, lens) =>
  view.markers.map((marker) => {
    const { owner, target } = tiesOf(view, marker);
    const thread = (look, unit) =>
      given(
        typeof unit?.x_mm === "number",
        () => svg`<path class=${look} d="M${marker.x_mm} ${marker.y_mm}L${unit.x_mm} ${unit.y_mm}" />`,
      );
    const outline = OUTLINES[marker.kind](...sizeOf(marker).map((side) => side / 2));
    return svg`<g class="marker" data-side=${marker.side}>
        <title>${inWords(view, marker)}</title>
        ${thread("tie", owner)}${thread("aim", target)}<path class="piece" d=${outline} transform=${placing(marker)} />
      </g>
      ${given(marker.doubt, () => query(marker, lens))}`;
  });

/** A tap on a line selects the marker's troops and their target, ready for a ruling. */
export function markersCard(station) {
  const { view } = station;
  const line = (marker) => {
    const { owner, target } = tiesOf(view, marker);
    const choose = () =>
      owner ? station.select([owner], target ? [target] : []) : station.board.chart.frame([marker]);
    const label = html`${sideMark(owner?.side ?? marker.side)}<span>${inWords(view, marker)}</span>`;
    return html`<li>
      <div>
        ${button(label, choose, { look: "line" })}
        ${given(marker.doubt, (doubt) => html`<p class="remark">Doubtful: ${doubt}</p>`)}
      </div>
    </li>`;
  };
  const aimedFirst = view.markers.toSorted((a, b) => Boolean(b.points_at) - Boolean(a.points_at));
  return given(
    aimedFirst,
    () => html`<details class="card" open>
      <summary>${count(view.markers.length, "marker")} on the table</summary>
      <ul class="lines">${aimedFirst.map(line)}</ul>
    </details>`,
  );
}
