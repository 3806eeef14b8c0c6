import { sideMark } from "../../page/icons.js";
import { given, html } from "../../page/lit.js";
import { minuteOf } from "../../page/time-of-day.js";
import { capital } from "../../page/words.js";
import { whole, withNames } from "./fleet.js";

export const resultCard = (view) =>
  given(
    view.facts.result,
    ({ winner, text }) => html`<section class="card outcome" data-side=${winner ?? "none"} aria-label="Result">
      <h2>${winner ? `Victory for ${capital(winner)}` : "A draw"}</h2>
      <p role="status">${withNames(view, text)}</p>
    </section>`,
  );

export function scoreCard(view) {
  const { campaign } = view.facts;
  const row = ([side, { value, lost }]) =>
    html`<tr>
      <th scope="row">${sideMark(side)}${capital(side)}</th><td>${whole(value)}</td><td>${whole(lost)}</td>
      ${given(campaign, () => html`<td>${whole(campaign.points[side] ?? 0)}</td>`)}
    </tr>`;
  return html`<section class="card" aria-label="Score">
    <table class="score">
      <thead><tr>
        <td>${given(campaign, () => `Day ${campaign.day} of ${view.panels.terms.days}`)}</td>
        <th scope="col">Value afloat</th><th scope="col">Lost</th>
        ${given(campaign, () => html`<th scope="col">To spend</th>`)}
      </tr></thead>
      <tbody>${Object.entries(view.panels.score).map(row)}</tbody>
    </table>
  </section>`;
}

/** A ruling with its working, for as long as its move lasts. */
export function rulingCard(view, ruling) {
  const step = ({ label, text, mark, source, caveat }) =>
    html`<li>
      <span><strong>${label}:</strong> ${text}</span>
      <span class="aside" title=${source}>${mark}${caveat ? ` (${caveat})` : ""}</span>
    </li>`;
  return given(
    ruling?.turn === view.turn,
    () => html`<section class="card latest" aria-label="Latest ruling">
      <p role="status">${withNames(view, ruling.summary)}</p>
      <details><summary>The working</summary><ul class="lines">${ruling.working.map(step)}</ul></details>
    </section>`,
  );
}

export const isSignal = ({ text }) => text.startsWith("Signal from ");

const MINUTES_A_DAY = 24 * 60;

/** The hits and losses of this move. While the players consider, those of the move before are still news. */
export function newsCard({ view, setup }) {
  const withinMinutes = view.phase === "consider" ? Math.ceil(setup.rules.turn_minutes) : 0;
  const isNew = ({ time }) => (minuteOf(view.time) - minuteOf(time) + MINUTES_A_DAY) % MINUTES_A_DAY <= withinMinutes;
  const news = view.reports.filter((report) => !isSignal(report) && isNew(report));
  return given(
    news.length > 0 || view.phase === "damage",
    () => html`<section class="card" aria-label="News">
      <h2 class="rubric">News</h2>${news.length ? log(view, news) : html`<p>No ship has been hit in this move.</p>`}
    </section>`,
  );
}

export const log = (view, reports) =>
  given(
    reports,
    () => html`<ol class="log" aria-label="Log">
      ${reports
        .toReversed()
        .map((report) => ({ ...report, text: withNames(view, report.text) }))
        .map(
          ({ time, text, withdrawn }) =>
            html`<li><time>${time}</time>${withdrawn ? html`<span><s>${text}</s> Withdrawn.</span>` : html`<span>${text}</span>`}</li>`,
        )}
    </ol>`,
  );
