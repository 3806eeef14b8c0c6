import { button, given, html } from "../page/lit.js";
import { changeBoards, layoutOf } from "./changes.js";
import { computingTable } from "./firing-board.js";
import { foldedCard } from "./folded-card.js";
import { keepInHand } from "./in-hand.js";
import { lineInWords } from "./line-in-hand.js";
import { advice, reads, threeFigures } from "./moves.js";
import { PEGGED } from "./own-peg.js";

/** The ruling in hand on the Firing Board, for the queue of a game that uses one. */
export function peggingCard(desk) {
  keepInHand(desk);
  const { page, draft } = desk;
  const board = desk.view.firing_board;
  const layout = layoutOf(page).value;
  const { pegging } = board;
  // The card is there from the draft's start, or the form would jump under his finger when the first figure came.
  const wanted = draft ? draft.procedure.form.some(({ name }) => name === PEGGED) : pegging;
  if (!wanted || !layout) return null;
  const last = pegging?.moves.at(-1);
  const value = last ? `${reads(layout.tracks, last)}, exactly ${threeFigures(last.exact)}` : "–";
  const warning = () => html`<span class="remark" role="status">${advice(layout.tracks, board)}</span>`;
  const summary = (open) =>
    html`<span>On the Firing Board${lineInWords(desk)}: ${value} ${given(!open && pegging?.state === "misplaced", warning)}</span>`;
  const body = () => html`<div class="calculator">
    ${computingTable(desk, layout, (changeFor) => changeBoards(page, changeFor))}
    <div class="row">${button("The tallies", () => desk.set({ drawer: "Boards" }))}</div>
  </div>`;
  return foldedCard(desk, "pegging", summary, body);
}
