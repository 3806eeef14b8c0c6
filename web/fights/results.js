import { button, given, html, keyed } from "../page/lit.js";
import { unitsById } from "../page/troops.js";
import { working } from "../page/working.js";
import { findable } from "../table/proposals.js";
import { face } from "../umpire/ruling/dice.js";
import { parties, result } from "../umpire/ruling/working.js";

/** A ruling on the whole field is logged as its lines, and then one that sums them up. */
const linesBefore = (rulings, at) => rulings.slice(Math.max(at - (rulings[at].result.lines ?? 0), 0), at);

export const ruledInThisTurn = (view) => view.rulings.at(-1)?.turn === view.turn;

/** The latest ruling of this turn. */
export function latestResult(desk) {
  const { view } = desk;
  if (!ruledInThisTurn(view)) return null;
  const last = view.rulings.length - 1;
  const ruling = view.rulings[last];
  const shown = ruling.result.lines ? [wholeField(view, last, true), blocksToCome(desk, ruling)] : result(view, ruling);
  return keyed(`${last} ${ruling.dice} ${ruling.summary}`, shown);
}

/** Every ruling, the latest first. */
export function rulingsLog(view) {
  const { rulings } = view;
  const shown = [];
  for (let at = rulings.length - 1; at >= 0; at -= 1 + linesBefore(rulings, at).length) {
    shown.push(rulings[at].result.lines ? wholeField(view, at, false) : result(view, rulings[at]));
  }
  return shown.length ? shown : html`<p class="empty">No ruling has been made yet.</p>`;
}

function wholeField(view, at, open) {
  const { time, title, summary } = view.rulings[at];
  const line = (ruling) =>
    html`<li><details>
      <summary><div>${parties(view, ruling, "on")}<strong>${ruling.summary}</strong></div>
        <span class="faces">${ruling.dice.map(face)}</span></summary>
      ${working(ruling.working)}
    </details></li>`;
  return html`<details class="card result" ?open=${open}>
    <summary><span><small>${time} · ${title}</small> ${summary}</span></summary>
    <ol class="field-results">${linesBefore(view.rulings, at).map(line)}</ol>
  </details>`;
}

/** Reisswitz's troops keep their blocks until the move's last phase, since close combat is still to come. */
function blocksToCome(desk, { result: { to_come } }) {
  const { page, view } = desk;
  const waiting = to_come.flatMap((chore) =>
    unitsById(view, [chore.unit])
      .filter(({ attrs }) => attrs.before_losses)
      .map((unit) => ({ ...chore, from: unit })),
  );
  const now = () => desk.change({ type: "advance", phase: page.setup.rules.phases.at(-1) });
  return given(
    waiting,
    () => html`<section class="card" aria-label="Blocks to change">
      <h2>When losses are removed</h2>
      <ul class="lines">${waiting.map((chore) => html`<li>${findable(desk, chore)}</li>`)}</ul>
      <div class="row">${button("Remove losses now", now, { disabled: page.busy })}<span class="aside">Or at the end of the move.</span></div>
    </section>`,
  );
}
