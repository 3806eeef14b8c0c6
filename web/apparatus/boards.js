import { given, html } from "../page/lit.js";
import { changeBoards, layoutOf } from "./changes.js";
import { firingBoard } from "./firing-board.js";
import { soundingBoard } from "./sounding-board.js";

/** The drawer's tab of the two calculators. */
export function boards(desk) {
  const { page } = desk;
  const layout = layoutOf(page);
  const change = (changeFor) => changeBoards(page, changeFor);
  const both = (printed) => [
    firingBoard(desk, printed, change),
    soundingBoard(page.view.sounding_board, printed.pins, change),
  ];
  return html`${given(layout.problem, (problem) => html`<p class="remark">${problem}</p>`)}${given(layout.value, both)}`;
}
