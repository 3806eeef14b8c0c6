import { form, numberField, numberIn, submitButton } from "../page/forms.js";
import { button, html } from "../page/lit.js";
import { measureOf } from "../page/measure.js";

const USUAL = { Clear: null, Dusk: 800, Mist: 300, Night: 100 };

/** How far anyone can see, in the rule set's unit. The usual distances are only handy numbers, and no book's. */
export function visibility(desk) {
  const { name: unit, fromPaces, toPaces } = measureOf(desk.page.setup);
  const paces = desk.view.attrs.visibility_paces ?? null;
  const now = paces && fromPaces(paces);
  const disabled = desk.page.busy;
  const set = (far) => far === now || desk.change({ type: "visibility", paces: far && toPaces(far) });
  const usual = ([name, far]) =>
    button(html`${name}${far ? html` <small>${far}</small>` : ""}`, () => set(far), { pressed: far === now, disabled });
  const other = [
    numberField(`Other, in ${unit}`, "far", now, { required: true }),
    submitButton("Set the visibility", disabled),
  ];
  return html`<h2 class="rubric">Visibility, in ${unit}</h2>
    <div class="segments" role="group" aria-label="Visibility">${Object.entries(USUAL).map(usual)}</div>
    ${form("Another visibility", "inline", ({ far }) => set(numberIn(far)), other)}`;
}
