import { apartMm, centreOf } from "../map/geometry.js";
import { arrow, query } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { unitsById } from "../page/troops.js";
import { markerSymbols } from "./markers.js";
import { doubts, questions, sureProposals } from "./proposals.js";
import { unseenGround } from "./unseen-ground.js";

const IN_STEP_MM = 20;

/** What the table has and the game has not: markers, proposed moves, and a ghost where a chore's block still stands. */
export function differences(view, lens) {
  const ghost = ({ unit: id }, place) => {
    const [unit] = unitsById(view, [id]);
    return unit && place ? symbol({ ...unit, ...place }, lens, { look: "ghost" }) : null;
  };
  const travel = ({ from, to }, look) => (from && to ? arrow(from, to, look, lens) : null);
  const parted = ({ from, to }) => !from || !to || apartMm(from, to) > 0;
  return {
    obstacles: [...view.markers, ...doubts(view).flatMap(({ to }) => to ?? [])],
    under: [
      unseenGround(view, lens),
      markerSymbols(view, lens),
      view.chores.filter(parted).map((chore) => ghost(chore, chore.from)),
      view.proposals.filter((one) => !one.of_markers).map((proposal) => ghost(proposal, proposal.to)),
    ],
    over: [
      inStep(view, view.chores).map((chore) => travel(chore, "chore")),
      inStep(view, sureProposals(view)).map((march) => travel(march, "proposed")),
      doubts(view).map((proposal) => travel(proposal, "doubtful")),
      questions(view).map((asked) => query(centreOf(asked.map(({ from, to }) => to ?? from)), lens)),
    ],
  };
}

/** One arrow for the blocks of a body that move in step. */
function inStep(view, changes) {
  const columns = [];
  for (const { unit, from, to } of changes.filter((change) => change.from && change.to)) {
    const body = unitsById(view, [unit])[0]?.parent ?? unit;
    const step = { x_mm: to.x_mm - from.x_mm, y_mm: to.y_mm - from.y_mm };
    const column = columns.find((one) => one.body === body && apartMm(one.step, step) < IN_STEP_MM);
    if (column) column.moves.push({ from, to });
    else columns.push({ body, step, moves: [{ from, to }] });
  }
  return columns.map(({ moves }) => ({
    from: centreOf(moves.map(({ from }) => from)),
    to: centreOf(moves.map(({ to }) => to)),
  }));
}
