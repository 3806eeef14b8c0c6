import { button, given, html } from "../../page/lit.js";
import { capital, listed } from "../../page/words.js";

const offersOf = ({ view }) => view.facts.breaking_off ?? [];

export const offerToBreakOff = (page) =>
  given(
    !page.view.facts.result && offersOf(page).length > 0 && !offersOf(page).includes(page.setup.side),
    () => html`<section class="card urgent" aria-label="An offer">
      <div class="row spread">
        <p role="status">${listed(offersOf(page).map(capital))} offers to break off.</p>
        ${button("Agree", () => page.send({ type: "break-off" }), { disabled: page.busy })}
      </div>
    </section>`,
  );

export function endingCard(page) {
  const offered = offersOf(page).includes(page.setup.side);
  return html`<section class="card" aria-label="Ending the battle">
    <p>If both sides break off, the one that has lost less value wins. In a campaign it ends the day.</p>
    <div class="row">
      ${button(offered ? "You have offered to break off" : "Offer to break off", () => page.send({ type: "break-off" }), { disabled: page.busy || offered })}
    </div>
    <details>
      <summary>Concede</summary>
      ${button("Strike your colours", () => page.send({ type: "break-off", concede: true }), { disabled: page.busy })}
    </details>
  </section>`;
}
