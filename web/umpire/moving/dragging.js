import { centreOf } from "../../map/geometry.js";
import { Hand } from "../../map/hand.js";
import { idsOf, onMap, onTop, unitsById } from "../../page/troops.js";

/** The hand with which the umpire moves and wheels troops on the screen. */
export function handOf(desk) {
  const isFree = () => !desk.board.measuring && !desk.tool && !desk.draft;
  return new Hand(desk.board.chart, {
    standing: () => desk.blocks,
    selected: () => (isFree() && desk.selection.targets.length === 0 ? desk.chosen.filter(onMap) : []),
    // A finger that lands on a block by chance should pan the map, so it moves only what is selected.
    loose: (event) => (isFree() && event.pointerType === "mouse" ? desk.blocks.filter(onTop) : []),
    onChange: () => desk.page.draw(),
    onDrop: (blocks) => desk.move(shiftOf(desk.view, blocks)),
  });
}

/** One command for all the blocks, so that one undo takes them back. */
function shiftOf(view, blocks) {
  const units = idsOf(blocks);
  const before = unitsById(view, units);
  const [from, to] = [centreOf(before), centreOf(blocks)];
  const turn_deg = blocks[0].facing_deg - before[0].facing_deg;
  return { type: "shift", units, dx_mm: to.x_mm - from.x_mm, dy_mm: to.y_mm - from.y_mm, turn_deg };
}
