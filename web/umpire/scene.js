import { fireArrows } from "../fights/arrows.js";
import { drawLabels, troopLabels } from "../map/labels.js";
import { stackCounts, tape } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { given } from "../page/lit.js";
import { onTop } from "../page/troops.js";
import { couriers, orderLabels, orderLines } from "../post/layers.js";
import { toSetOut } from "../table/chores.js";
import { differences } from "../table/scene.js";
import { routeLines } from "./moving/marches.js";
import { gap } from "./selecting/selection-card.js";

/** All that stands on the umpire's map, the lowest layer first. */
export function scene(desk, lens) {
  const { view, selection } = desk;
  const blocks = desk.hand.carry(desk.blocks);
  const { units, targets } = view.pending ?? selection;
  const wanted = new Set(toSetOut(view).map(({ unit }) => unit));
  const ring = ({ id }) =>
    (units.includes(id) && "chosen") || (targets.includes(id) && "target") || (wanted.has(id) && "wanted");
  // Where nothing has a block, there is nothing to tell apart.
  const someHaveBlocks = blocks.some(({ on_table }) => on_table);
  const { under, over, obstacles } = differences(view, lens);
  // A stack's top block is drawn last, and a ringed one over its neighbours.
  const bottomFirst = blocks.toSorted((a, b) => onTop(a) - onTop(b) || Boolean(ring(a)) - Boolean(ring(b)));
  return [
    desk.pen.shapes(),
    under,
    orderLines(view, lens),
    routeLines(view, blocks, lens),
    fireArrows(desk, lens),
    bottomFirst.map((unit) => symbol(unit, lens, { ring: ring(unit), pale: someHaveBlocks && !unit.on_table })),
    drawLabels([...troopLabels(view, blocks, lens), ...orderLabels(view)], [...blocks, ...obstacles], lens),
    stackCounts(blocks, lens),
    couriers(view, lens),
    over,
    desk.page.game.layers?.(desk, lens),
    given(gap(desk), ({ ends, text }) => tape(ends, text, lens)),
    desk.actions.spots(desk.selectedId, lens),
    desk.hand.knob(lens),
    desk.tool?.scene?.(lens),
  ];
}
