import { button, given, html } from "../page/lit.js";
import { changeBoards, layoutOf } from "./changes.js";
import { perPage } from "./fetched.js";
import { computingTable } from "./firing-board.js";
import { keepInHand } from "./in-hand.js";
import { advice, reads, threeFigures } from "./moves.js";

const foldOf = perPage(() => ({ open: false }));

/** The ruling in hand on the Firing Board, for the queue of a game that uses one. */
export function peggingCard(desk) {
  keepInHand(desk);
  const { page } = desk;
  const board = desk.view.firing_board;
  const layout = layoutOf(page).value;
  if (!board.pegging || !layout) return null;
  const fold = foldOf(page);
  const toggle = ({ target }) => {
    fold.open = target.open;
    page.draw();
  };
  const last = board.pegging.moves.at(-1);
  const warning = () => html`<span class="remark" role="status">${advice(layout.tracks, board)}</span>`;
  // The drawer has the same board, and one is enough for a screen reader.
  const body = () => html`<div class="calculator">
    ${computingTable(desk, layout, (changeFor) => changeBoards(page, changeFor))}
    <div class="row">${button("The tallies", () => desk.set({ drawer: "Boards" }))}</div>
  </div>`;
  return html`<details class="card pegging" ?open=${fold.open} @toggle=${toggle}>
    <summary><span>On the Firing Board: ${reads(layout.tracks, last)}, exactly ${threeFigures(last.exact)}
      ${given(!fold.open && board.pegging.state === "misplaced", warning)}</span></summary>
    ${given(fold.open && desk.drawer !== "Boards", body)}
  </details>`;
}
