import { draft, draftBox } from "../../page/dispatch.js";
import { button, given, html } from "../../page/lit.js";
import { menu } from "./fields.js";
import { ships, unitOf } from "./fleet.js";
import { isSignal, log } from "./news.js";

export const unreadSignals = ({ view, memory }) =>
  view.reports.filter((report) => isSignal(report) && report.n > memory.get("read", 0)).length;

/** The signal pad, the signals that she has had, and the log of the action. */
export function signals(page) {
  const { view } = page;
  if (view.reports.length && !document.hidden) page.memory.set("read", view.reports.at(-1).n);
  const slip = ({ text, time }) =>
    html`<article class="dispatch"><header><span class="when">${time}</span></header><p class="written">${text}</p></article>`;
  const action = view.reports.filter((report) => !isSignal(report));
  return html`${pad(page)} ${view.reports.filter(isSignal).toReversed().map(slip)}
    ${given(action, () => html`<h2 class="rubric">The action</h2>${log(view, action)}`)}`;
}

function pad(page) {
  const { view, setup, memory } = page;
  const hers = view.panels.commands.map((id) => unitOf(view, id));
  const from = hers.find(({ id }) => id === memory.get("signal-from", null)) ?? hers[0];
  const friends = ships(view).filter((ship) => ship.side === setup.side && ship !== from);
  if (!from || friends.length === 0) return html`<p class="aside">There is no other ship to signal to.</p>`;
  const to = friends.find(({ id }) => id === memory.get("signal-to", null))?.id ?? null;
  const open = view.phase === "consider" && !view.facts.result;
  const send = async () => {
    if (await page.send({ type: "signal", unit: from.id, target: to, text: draft(page, "draft") }))
      page.remember("draft", "");
  };
  const named = (list) => list.map(({ id, name }) => [id, name]);
  return html`<section class="card" aria-label="Signal pad">
    <div class="row">
      ${menu("From", named(hers), from.id, (id) => page.remember("signal-from", id))}
      ${menu("To", [[null, "All ships"], ...named(friends)], to, (id) => page.remember("signal-to", id))}
    </div>
    ${draftBox(page, "draft", "Your signal")}
    <div class="row spread">
      <p class="aside">${open ? "It cannot be recalled." : "Signals go while the players consider."}</p>
      ${button("Send", send, { look: "primary", disabled: page.busy || !open || !draft(page, "draft") })}
    </div>
  </section>`;
}
