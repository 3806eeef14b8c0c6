import { Failure } from "../link/api.js";
import { button, given, html, live, withCode } from "../page/lit.js";
import { hasRanges, keptTables } from "./field-fire.js";

const example = ({ name }) =>
  `d6; to 100 ${name}; to 300 ${name}\n1-3; 10 men; holds\n4-5; falls back, 1 step; 10 men\n6; routs, 2 steps; falls back`;
const OPEN_END = 999;
const BLANK = { name: "", text: "" };

const problems = new WeakMap();

/** The club's own tables, and the box to paste one into. What he has entered outlives a refusal and a reload. */
export function clubTables(desk) {
  const { page } = desk;
  if (!page.setup.procedures.some(({ name }) => name === "table")) return null;
  const typed = page.memory.get("club-table", BLANK);
  const type = (key) => (event) => page.remember("club-table", { ...typed, [key]: event.target.value });
  const keep = async (event) => {
    event.preventDefault();
    problems.delete(desk);
    await page.attempt(async () => {
      try {
        await page.api.command({ type: "club-table", ...typed });
      } catch (failure) {
        if (!(failure instanceof Failure)) throw failure;
        return problems.set(desk, failure.message);
      }
      page.remember("club-table", BLANK);
      await page.refresh();
    });
  };
  return html`${keptTables(desk.view).map((table) => kept(desk, table))}
    <form class="paste-table" aria-label="Paste a table" @submit=${keep}>
      <h2 class="rubric">A table of the club's</h2>
      <p class="aside">Copy it from a spreadsheet: the throws down the side, and a name over each column. A cell may say
        holds, falls back or routs, and give a loss in men, steps or %.</p>
      <label><span>Name</span><input type="text" autocomplete="off" maxlength="100" .value=${live(typed.name)} @input=${type("name")} /></label>
      <label><span>Cells</span><textarea rows="7" wrap="off" spellcheck="false" placeholder=${example(page.setup.rules.distance)}
        .value=${live(typed.text)} @input=${type("text")}></textarea></label>
      ${given(problems.get(desk), (problem) => html`<p class="remark" role="alert">${withCode(problem)}</p>`)}
      <button class="primary" ?disabled=${page.busy || !typed.text.trim()}>Keep the table</button>
    </form>`;
}

function throwInWords([low, high]) {
  if (low === -OPEN_END) return `${high} or less`;
  if (high === OPEN_END) return `${low}+`;
  return low === high ? String(low) : `${low} to ${high}`;
}

const dieOf = ({ count, sides }) => `${count > 1 ? count : ""}d${sides}`;

/** Each cell with what was understood of it, so that he can see a misreading before it costs anyone. */
function kept(desk, table) {
  const { title, dice, throws, columns } = table;
  const { page } = desk;
  const cell = ({ text, does }) =>
    html`<td>${text || "–"}${given(text && does !== text.toLowerCase(), () => html`<small>${does || "nothing to record"}</small>`)}</td>`;
  const row = (span, n) =>
    html`<tr><th scope="row">${throwInWords(span)}</th>${columns.map(({ cells }) => cell(cells[n]))}</tr>`;
  const edit = () => page.remember("club-table", { name: title, text: table.pasted });
  return html`<section class="card club-table" aria-label=${title}>
    <h2>${title} <span class="mark" data-mark="reconstructed">house rule</span></h2>
    <div class="sheet" tabindex="0" role="group" aria-label="Cells of ${title}"><table>
      <thead><tr><th scope="col">${dieOf(dice)}</th>${columns.map(({ name }) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${throws.map(row)}</tbody>
    </table></div>
    ${given(hasRanges(table), () => html`<p class="aside">Its columns are ranges, so the map chooses one, and the whole field can fire by it.</p>`)}
    <div class="row">
      ${button("Edit", edit)}${button("Drop", () => page.send({ type: "club-table", name: title }), { disabled: page.busy })}
    </div>
  </section>`;
}
