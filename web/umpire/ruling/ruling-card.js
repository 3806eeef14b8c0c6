import { chancesList, foldedChances } from "../../fights/chances.js";
import { freeAnswer, freeDraft } from "../../fights/free-ruling.js";
import { tableForm } from "../../fights/table-form.js";
import { choices } from "../../page/facts.js";
import { iconButton } from "../../page/icons.js";
import { given, html, keyed } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { diceControls } from "./dice.js";
import { form, problemInWords } from "./form.js";
import { foldedWorking, parties } from "./working.js";

const rulingCard = (label, title, onCancel, body) =>
  html`<section class="card ruling" aria-label=${label} ?data-takes-focus=${label === "Ruling"}>
    <header>
      <h2>${title}</h2>
      ${iconButton("close", "Cancel the ruling", onCancel, { look: "bare" })}
    </header>
    ${body}
  </section>`;

export function draftCard(desk) {
  const { draft, view } = desk;
  if (!draft) return null;
  draft.follow(view);
  const cancel = () => desk.set({ draft: null, queueRaised: false });
  const { name, title } = draft.procedure;
  const body = name === "free" ? freeDraft(desk) : formAndDice(desk, name === "table" ? tableForm(desk) : form(draft));
  return keyed(draft, rulingCard("Ruling", draft.changes.table ?? title, cancel, [parties(view, draft), body]));
}

function formAndDice(desk, fields) {
  const { draft } = desk;
  const { problem, question, summary, working } = draft.preview ?? {};
  const disabled = !draft.fresh || desk.page.busy;
  const hindrances = (working ?? []).filter(({ hinders }) => hinders);
  return html`${hindrances.map(({ text }) => html`<p class="remark">${capital(text)}</p>`)} ${fields} ${foldedWorking(working)}
    <footer>${given(problem, () => html`<p class="remark" role="status">${problemInWords(draft, problem)}</p>`)}
    ${given(!question && summary, () => html`<p class="outcome" role="status">${summary}</p>`)}
    ${given(question && draft.previewed, (command) => chancesList(desk, command))}
    ${given(question?.dice, () => diceControls(desk, draft.preview, (faces) => desk.rule(faces), disabled))}</footer>`;
}

export function pendingCard(desk) {
  const { page, view } = desk;
  const { pending } = view;
  if (!pending) return null;
  const { question } = pending;
  const ask = () =>
    html`<p>${question.prompt}</p>
      ${given(question.side, (side) => html`<p class="aside">This is ${capital(side)}'s choice. You may answer for that side.</p>`)}
      ${choices(question, (answer) => desk.change(answer), page.busy)}`;
  const roll = (values) => desk.change({ type: "roll", values });
  const answer = () => (pending.procedure === "free" ? freeAnswer(desk) : ask());
  const body = html`${given(!pending.lines, () => parties(view, pending))}
    ${question.dice ? diceControls(desk, pending, roll, page.busy) : answer()}
    ${pending.lines ? foldedChances(desk, "pending", [[]]) : chancesList(desk)} ${foldedWorking(pending.working)}`;
  return rulingCard("Pending ruling", pending.title, () => page.send({ type: "cancel" }), body);
}
