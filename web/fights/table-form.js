import { button, given, html } from "../page/lit.js";
import { fieldsOf } from "../umpire/ruling/form.js";
import { keptTables } from "./field-fire.js";

/** The form of a ruling by a club's table, whose choices are the game's and not the procedure's. */
export function tableForm({ draft, view }) {
  const tables = keptTables(view);
  const spec = (name) => draft.procedure.form.find((field) => field.name === name);
  const table = tables.find(({ title }) => title === draft.valueOf(spec("table")));
  const chips = (name, options, choose) =>
    html`<fieldset><legend>${spec(name).label}</legend><div class="row options">
      ${options.map((option) => button(option, () => choose(option), { pressed: option === draft.valueOf(spec(name)) }))}
    </div></fieldset>`;
  const chooseTable = (title) => {
    draft.change(spec("column"), undefined);
    draft.change(spec("table"), title);
  };
  const titles = tables.map(({ title }) => title);
  const columns = table?.columns.map(({ name }) => name);
  return html`${given(titles.length > 1, () => chips("table", titles, chooseTable))}
    ${given(columns, () => chips("column", columns, (name) => draft.change(spec("column"), name)))}
    ${fieldsOf(draft, [spec("modifier")])}`;
}
