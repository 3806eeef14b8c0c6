import { pointOf } from "../map/geometry.js";
import { routeLine } from "../map/routes.js";
import { symbol } from "../map/symbols.js";
import { iconButton } from "../page/icons.js";
import { button, html, svg } from "../page/lit.js";

const MOST_ARROWS = 12;

/** A sketch is a list of arrows, each a list of `[x_mm, y_mm]`. One with a single point is still being drawn. */
export const finished = (sketch) => sketch.filter((arrow) => arrow.length > 1);

export const withPoint = (sketch, { x_mm, y_mm }) => [...sketch.slice(0, -1), [...(sketch.at(-1) ?? []), [x_mm, y_mm]]];

const lessOnePoint = (sketch) =>
  [...sketch.slice(0, -1), sketch.at(-1).slice(0, -1)].filter((arrow) => arrow.length > 0);

export const sketchLines = (sketch, side, lens, look = "") =>
  sketch.map(
    (arrow) => svg`<g class="sketch ${look}" data-side=${side}>
      ${arrow.slice(0, 1).map(([x, y]) => svg`<circle cx=${x} cy=${y} r=${4 * lens.mmPerPx} />`)}
      ${arrow.length > 1 ? routeLine(arrow.map(pointOf), side, lens) : null}
    </g>`,
  );

export const sketchButtons = (sketch, onChange) =>
  html`${iconButton("undo", "Take back the last point", () => onChange(lessOnePoint(sketch)), { disabled: sketch.length === 0 })}
    ${button("Another arrow", () => onChange([...sketch, []]), { disabled: !(sketch.at(-1)?.length > 1) || sketch.length >= MOST_ARROWS })}`;

/** Troops that a dispatch tells of, as blocks. */
const toldBlocks = (troops = []) => troops.map((one) => ({ facing_deg: 0, size_mm: [10, 10], ...one }));

export const toldSymbols = (troops, lens) => toldBlocks(troops).map((one) => symbol(one, lens, { look: "remembered" }));

/** All the points of a dispatch that are on the map. */
export const placesOf = ({ place, sketch = [], troops = [] }) => [
  ...[...(place ? [place] : []), ...sketch.flat()].map(pointOf),
  ...troops,
];
