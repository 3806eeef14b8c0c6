import { form, nameField, numberField, numberIn, submitButton } from "../../page/forms.js";
import { MARKER_KINDS, TROOP_KINDS } from "../../page/kinds.js";
import { html } from "../../page/lit.js";
import { sidesOf } from "../../page/troops.js";
import { capital, spoken } from "../../page/words.js";

const piecesOf = ({ pieces }, side) => pieces.filter((one) => one.side === side && !MARKER_KINDS.includes(one.kind));

export const pieceOptions = (setup, side, chosen) =>
  piecesOf(setup, side).map(
    ({ name }) => html`<option value=${name} .selected=${name === chosen}>${capital(spoken(name))}</option>`,
  );

/** The form for one new unit, which his next tap sets out. */
export function recruiting(desk) {
  const { setup, busy } = desk.page;
  const sides = sidesOf(desk.view.commanders);
  const sorts = sides.flatMap((side) => [
    ...piecesOf(setup, side).map(({ name }) => [capital(spoken(name)), { side, piece: name }]),
    ...TROOP_KINDS.map((kind) => [`${capital(side)} ${kind}, with no block`, { side, kind }]),
  ]);
  const add = async ({ name, sort, men }, filled) => {
    const unit = { ...sorts[sort][1], name, men: numberIn(men) };
    if (await desk.raise({ type: "add", units: [unit] })) filled.reset();
  };
  const fields = html`${nameField("Name")}${numberField("Men", "men")}
    <select name="sort" aria-label="Sort of troops">${sorts.map(([label], n) => html`<option value=${n}>${label}</option>`)}</select>
    ${submitButton("Add, and set out", busy)}`;
  return html`<details class="card"><summary>Add a unit</summary>${form("New unit", "inline", add, fields)}</details>`;
}
