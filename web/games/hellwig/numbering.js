import { boxAround, turned } from "../../map/geometry.js";
import { svg } from "../../page/lit.js";
import { rectangle } from "./squares.js";

const NAMED_FROM_PX = 42;
const EACH_NUMBERED_FROM_PX = 15;
const EDGE_PX = 8;

/** The numbers of the columns and rows, which stay in sight, and from near enough the name of each empty square. */
export function numbering({ grid, pieces }, { mmPerPx, turnDeg, windowPx }) {
  const text = ({ x_mm, y_mm }, words, look, sizePx, upMm = 0) =>
    svg`<text class=${look} font-size=${sizePx * mmPerPx} y=${-upMm} transform="translate(${x_mm} ${y_mm}) rotate(${-turnDeg})">${words}</text>`;
  const corner = (x, y) => turned({ x_mm: x * mmPerPx, y_mm: y * mmPerPx }, -turnDeg);
  const box = boxAround([corner(windowPx.left, windowPx.top), corner(windowPx.right, windowPx.bottom)]);
  const [squarePx, edgeMm] = [grid.size / mmPerPx, EDGE_PX * mmPerPx];
  const numbers = (length) =>
    Array.from({ length }, (_, n) => n + 1).filter((n) => squarePx > EACH_NUMBERED_FROM_PX || n % 5 === 0);
  const [x_mm, y_mm] = [
    Math.max(-edgeMm, box.left + edgeMm),
    Math.min(grid.rows * grid.size + edgeMm, box.bottom - edgeMm),
  ];
  const edges = [
    numbers(grid.columns).map((n) => text({ ...grid.middle(`${n}:1`), y_mm }, n, "edge", 12)),
    numbers(grid.rows).map((n) => text({ ...grid.middle(`1:${n}`), x_mm }, n, "edge", 12)),
  ];
  if (squarePx < NAMED_FROM_PX) return edges;
  const inSight = rectangle(grid.at({ x_mm: box.left, y_mm: box.top }), grid.at({ x_mm: box.right, y_mm: box.bottom }));
  const name = (square) => text(grid.middle(square), square, "name", 10, grid.size * 0.36);
  return [edges, inSight.filter((square) => grid.holds(square) && !pieces.has(square)).map(name)];
}
