import { given, html, live } from "../page/lit.js";
import { perPage } from "../page/per-page.js";
import { namesOf, unitsById } from "../page/troops.js";

// The board has one peg, so a pending ruling on the whole field is pegged a line at a time.

const choiceOf = perPage(() => ({ of: null, line: 0 }));

function chosen(page) {
  const choice = choiceOf(page);
  const of = JSON.stringify(page.view.pending?.line_by_line);
  return choice.of === of ? choice : Object.assign(choice, { of, line: 0 });
}

/** The chosen line as a command of its own, if the whole field's ruling is pending. */
export function lineInHand(page) {
  const { line } = chosen(page);
  const { procedure, line_by_line: lines = [] } = page.view.pending ?? {};
  return (
    lines[line] && {
      type: "rule",
      procedure,
      unit: lines[line].units,
      target: lines[line].targets,
      args: lines[line].args,
    }
  );
}

/** For a folded card, which must still say what is lit. */
export const lineInWords = ({ page, draft }) => (!draft && lineInHand(page) ? `, line ${chosen(page).line + 1}` : "");

export function linePicker({ page, view, draft }) {
  const choose = ({ target }) => {
    chosen(page).line = target.selectedIndex;
    page.draw();
  };
  const names = (ids) => namesOf(view, unitsById(view, ids));
  const option = ({ units, targets }, n) =>
    html`<option .selected=${live(n === chosen(page).line)}>${n + 1}. ${names(units)} on ${names(targets)}</option>`;
  return given(
    !draft && view.pending?.line_by_line,
    (lines) =>
      html`<label class="ruling-picker"><span>Line of fire</span><select @change=${choose}>${lines.map(option)}</select></label>`,
  );
}
