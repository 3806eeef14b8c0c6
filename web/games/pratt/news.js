import { sideMark } from "../../page/icons.js";
import { given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { whole } from "./fleet.js";

export const resultCard = (view) =>
  given(
    view.facts.result,
    ({ winner, text }) => html`<section class="card outcome" data-side=${winner ?? "none"} aria-label="Result">
      <h2>${winner ? `Victory for ${capital(winner)}` : "A draw"}</h2>
      <p role="status">${text}</p>
    </section>`,
  );

export function scoreCard(view) {
  const { campaign } = view.facts;
  const row = ([side, { value, lost }]) =>
    html`<tr>
      <th scope="row">${sideMark(side)}${capital(side)}</th><td>${whole(value)}</td><td>${whole(lost)}</td>
      ${given(campaign, () => html`<td>${whole(Math.floor(campaign.points[side] ?? 0))}</td>`)}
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

/** The latest ruling of this move, with its working. */
export function rulingCard(view) {
  const { ruling } = view.facts;
  const step = ({ label, text, mark, source, caveat }) =>
    html`<li>
      <span><strong>${label}:</strong> ${text}</span>
      <span class="aside" title=${source}>${mark}${caveat ? ` (${caveat})` : ""}</span>
    </li>`;
  return given(
    ruling?.turn === view.turn,
    () => html`<section class="card latest" aria-label="Latest ruling">
      <p role="status">${ruling.summary}</p>
      <details><summary>The working</summary><ul class="lines">${ruling.working.map(step)}</ul></details>
    </section>`,
  );
}

export const log = (reports) =>
  given(
    reports,
    () => html`<ol class="log" aria-label="Log">
      ${reports
        .toReversed()
        .map(
          ({ time, text, withdrawn }) =>
            html`<li><time>${time}</time>${withdrawn ? html`<span><s>${text}</s> Withdrawn.</span>` : html`<span>${text}</span>`}</li>`,
        )}
    </ol>`,
  );
