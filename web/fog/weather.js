import { form, numberField, numberIn, submitButton } from "../page/forms.js";
import { button, html } from "../page/lit.js";

const USUAL_PACES = { Clear: null, Dusk: 800, Mist: 300, Night: 100 };

/** How far anyone can see. The usual distances are only handy numbers, and no book's. */
export function visibility(desk) {
  const now = desk.view.attrs.visibility_paces ?? null;
  const disabled = desk.page.busy;
  const set = (paces) => paces === now || desk.change({ type: "visibility", paces });
  const usual = ([name, paces]) =>
    button(html`${name}${paces ? html`&nbsp;<small>${paces}</small>` : ""}`, () => set(paces), {
      pressed: paces === now,
      disabled,
    });
  const other = [
    numberField("Other, in paces", "paces", now, { required: true }),
    submitButton("Set the visibility", disabled),
  ];
  return html`<h2 class="rubric">Visibility, in paces</h2>
    <div class="segments" role="group" aria-label="Visibility">${Object.entries(USUAL_PACES).map(usual)}</div>
    ${form("Another visibility", "inline", ({ paces }) => set(numberIn(paces)), other)}`;
}
