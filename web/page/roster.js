import { html } from "./lit.js";
import { idsOf } from "./troops.js";

/** The unit tree, with `bodyRow(body)` over each branch and `unitRow(unit)` for each leaf. */
export function unitTree(bodies, units, bodyRow, unitRow) {
  const known = new Set(idsOf(bodies));
  const under = (id) => (one) => (known.has(one.parent) ? one.parent : null) === id;
  const branch = (id) =>
    html`<ul>
      ${units.filter(under(id)).map((unit) => html`<li>${unitRow(unit)}</li>`)}
      ${bodies.filter(under(id)).map((body) => html`<li class="body">${bodyRow(body)}${branch(body.id)}</li>`)}
    </ul>`;
  return html`<div class="roster">${branch(null)}</div>`;
}
