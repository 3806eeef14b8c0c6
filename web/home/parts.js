import { fileButton } from "../bench/file-button.js";
import { button, given, html } from "../page/lit.js";

export const news = (owner, part) =>
  given(owner.news[part], (text) => html`<p class="remark" role="status">${text}</p>`);

/** The second tap that `what` waits for. */
export const secondTap = (owner, what, warning, label, act) =>
  given(
    owner.asked === what,
    () => html`<div class="asked-for" data-takes-focus>
      <p class="warning" role="alert">${warning}</p>
      <div class="row">
        ${button(label, act, { look: "primary", disabled: owner.busy })} ${button("Cancel", () => owner.ask(null))}
      </div>
    </div>`,
  );

export const secretsWarning = (owner, what, code) =>
  secondTap(owner, what, "Whoever sees this code can learn every secret.", "Nobody is looking: show it", () =>
    owner.ask(code),
  );

export const zipButton = (owner, label, onChoose) =>
  fileButton(label, ".zip,application/zip", ([file]) => onChoose(file), { disabled: owner.busy });
