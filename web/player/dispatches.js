import { dispatch, draftBox } from "../page/dispatch.js";
import { button, given, html } from "../page/lit.js";
import { capital, count } from "../page/words.js";
import { addresseeList, sealField } from "../post/addressees.js";
import { finished } from "../post/sketch.js";

const PROMPTS = {
  order: "Your order: who, where to, and what then",
  report: "Your report: what, where and when",
  question: "Your question for the umpire",
  plan: "Your plan, for the umpire's eyes",
};

export const unread = ({ view, setup, memory }) =>
  view.reports.filter((report) => report.n > memory.get("read", 0) && report.from !== setup.seat).length;

export function markRead(page) {
  if (unread(page)) page.memory.set("read", page.view.reports.at(-1).n);
}

export function dispatches(page, letter, onShow) {
  const { reports } = page.view;
  return html`${given(page.setup.rules.umpired, () => writingDesk(page, letter))}
    ${reports.toReversed().map((report) => dispatch(page, report, onShow))}
    ${given(reports.length === 0, () => html`<p class="empty">No dispatch has reached you yet.</p>`)}`;
}

function writingDesk(page, letter) {
  const { kind, to } = letter;
  const choose = (one) => button(capital(one), () => page.remember("draft-kind", one), { pressed: one === kind });
  const addressees = { label: "To", none: "The umpire", seats: letter.allies, side: page.setup.side, value: to };
  return html`<section class="writing" aria-label=${to ? "Write a dispatch" : "Write to the umpire"}>
    ${addresseeList(page.view, { ...addressees, onChange: (choice) => letter.change({ to: choice }) })}
    ${draftBox(page, "draft", PROMPTS[kind], 3)}
    ${to ? byCourier(letter) : html`<p class="aside">For a courier and an arrow on the map, choose troops or a commander.</p>`}
    <div class="row spread">
      <div class="segments" role="group" aria-label="Kind of dispatch">${letter.kinds.map(choose)}</div>
      ${button("Send", () => letter.send(), { look: "primary", disabled: page.busy || letter.isBlank })}
    </div>
  </section>`;
}

function byCourier(letter) {
  const arrows = finished(letter.sketch).length;
  return html`<div class="row spread">
    ${button(arrows ? `Sketch: ${count(arrows, "arrow")}` : "Add an arrow", () => letter.draw(true))}
    ${sealField(letter.opens, (opens) => letter.change({ opens }))}
  </div>`;
}
