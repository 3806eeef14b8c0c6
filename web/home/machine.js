import { titlePage } from "../page/join.js";
import { button, given, html } from "../page/lit.js";
import { backupCard } from "./backup.js";
import { news, secondTap, secretsWarning } from "./parts.js";

export const machine = (owner) =>
  html`<h2 class="rubric">This table</h2>
    <section class="card" aria-label="Teaching">
      <div class="entry">
        <div><h3>Your own map and pieces</h3><p>Teach the Companion from photographs.</p></div>
        ${button("Teach", () => location.assign(`/teach#${owner.key}`))}
      </div>
    </section>
    ${backupCard(owner)} ${access(owner)} ${given(owner.view.machine.may_shut_down, () => power(owner))}`;

export const offPage = () =>
  titlePage(html`<h2>Shutting down</h2>
    <p role="status">Every game is saved. Wait half a minute, until the green light has stopped, and then pull the plug.</p>`);

function access(owner) {
  const { url, named_url, owner_qr } = owner.view.machine;
  return html`<section class="card" aria-label="Signing in">
    <h3>Signing in</h3>
    <p>The table is at <strong>${url}</strong>, and on most networks also at <strong>${named_url}</strong>. This browser stays signed in.</p>
    <div class="row">
      ${button("Sign in another device", () => owner.ask(owner.asked === "key" ? null : "warning"))}
      ${button("Sign out", () => owner.signOut())}
    </div>
    ${secretsWarning(owner, "warning", "key")}
    ${given(
      owner.asked === "key",
      () => html`<figure class="qr asked-for">
        <img src=${owner_qr} alt="QR code for the owner" />
        <figcaption><code class="key">${owner.key}</code></figcaption>
        ${button("Hide", () => owner.ask(null))}
      </figure>`,
    )}
  </section>`;
}

function power(owner) {
  const shutDown = () =>
    owner.perform("power", "Shutting down…", async () => {
      await owner.post("shutdown");
      owner.off = true;
    });
  const warning = "This stops the game for everybody. To start again, unplug the power and plug it in.";
  return html`<section class="card" aria-label="Power">
    <div class="entry">
      <div><h3>Power</h3><p>Shut down before you pull the plug.</p></div>
      ${button("Shut down", () => owner.ask("power"), { disabled: owner.busy })}
    </div>
    ${secondTap(owner, "power", warning, "Shut down now", shutDown)} ${news(owner, "power")}
  </section>`;
}
