import { fileButton, TABLES } from "../bench/file-button.js";
import { postSlowly } from "../bench/slow-work.js";
import { button, given, html, live, withCode } from "../page/lit.js";
import { capital, listed } from "../page/words.js";

const EXAMPLE = "Side, Brigade, Name, Kind, Count, Men\nRed, 1st Brigade, Fusiliers, infantry, 2, 900";

/** A box for pasted cells. A CSV file is decoded by `route` and put into it, so that a faulty line can be mended. */
export function tableField(page, route, text, onText) {
  const choose = ([file]) => page.attempt(async () => onText((await postSlowly(page.api, route, file)).text));
  return html`<textarea class="pasted" rows="5" wrap="off" spellcheck="false" autocapitalize="off"
      aria-label="Table of forces" placeholder=${EXAMPLE} .value=${live(text)}
      @input=${({ target }) => onText(target.value)}></textarea>
    <div class="row">
      <p class="aside">Paste the cells with their headings, or</p>
      ${fileButton("Choose a CSV file", TABLES, choose)}
    </div>`;
}

/** What is wrong with the table, with the way to the line that it names. */
export function tableProblem(problem) {
  const line = Number(/^Line (\d+)/.exec(problem)?.[1]);
  const show = ({ currentTarget }) => {
    const box = currentTarget.closest("details").querySelector("textarea");
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = (box.scrollHeight * (line - 2)) / lines.length;
  };
  return html`<p class="warning" role="alert">${withCode(problem)}</p>
    ${given(line, () => button(`Show line ${line}`, show))}`;
}

/** What was assumed in reading it. */
export function tableRemarks({ remarks, renamed_sides }, onSwap) {
  const renamed = Object.entries(renamed_sides).map(([army, side]) => `${army} is ${capital(side)}`);
  return html`${remarks.map((text) => html`<p class="remark">${text}</p>`)}
    ${given(renamed, () => html`<div class="row"><p class="remark">${listed(renamed)}.</p>${button("Swap the sides", onSwap)}</div>`)}`;
}
