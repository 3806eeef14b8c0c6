import { button, given, html } from "../page/lit.js";
import { PEGGED } from "./own-peg.js";

/** These fields take the number of a hole, and not the value that is printed beside it. */
const HOLE_FIELDS = [PEGGED, "hole"];

/** For each draft: the number that the boards' values are offered for, and the pushes of the dial that are spent. */
const aims = new WeakMap();

function aimOf(draft) {
  const first = draft.procedure.form.find(({ control, group }) => control === "number" && group === "main");
  if (!aims.has(draft)) aims.set(draft, { name: first?.name, pushes: draft.page.view.sounding_board.pushes });
  return aims.get(draft);
}

/** The umpire has touched this field. */
export function aimAt(draft, { control, name }) {
  // If the offer moved under a finger that is on its way to a button, the tap would miss.
  if (control !== "number" || !document.activeElement.matches("input")) return;
  Object.assign(aimOf(draft), { name, pushes: draft.page.view.sounding_board.pushes });
  draft.page.draw();
}

/** The boards' values, under the number that was last touched or else the first. A push of the dial takes its own. */
export function readingsFor(draft, spec) {
  const aim = aimOf(draft);
  if (aim.name !== spec.name) return null;
  const { firing_board: pegs, sounding_board: dial } = draft.page.view;
  const take = (value) => draft.change(spec, String(value));
  const pushed = dial.pushes > aim.pushes;
  aim.pushes = dial.pushes;
  if (HOLE_FIELDS.includes(spec.name)) {
    const offer = () => html`<div class="readings">${button(`Peg in hole ${pegs.hole}`, () => take(pegs.hole))}</div>`;
    return given(pegs.hole !== null, offer);
  }
  if (pushed && dial.value !== null) take(dial.value);
  const offers = Object.entries({ Peg: pegs.value, Dial: dial.value }).filter(([, value]) => value !== null);
  const offer = ([name, value]) => button(`${name} ${value}`, () => take(value));
  return given(offers, () => html`<div class="readings">${offers.map(offer)}</div>`);
}
