import { button, given, html } from "../page/lit.js";

export { titlePage } from "../page/join.js";

export const news = (owner, part) =>
  given(owner.news[part], (text) => html`<p class="remark" role="status">${text}</p>`);

/** The second tap that `what` waits for. */
export const secondTap = (owner, what, warning, label, act) =>
  given(
    owner.asked === what,
    () => html`<p class="warning" role="alert">${warning}</p>
      <div class="row">
        ${button(label, act, { look: "primary", disabled: owner.busy })} ${button("Cancel", () => owner.ask(null))}
      </div>`,
  );

export const secretsWarning = (owner, what, code) =>
  secondTap(owner, what, "Whoever sees this code can learn every secret.", "Nobody is looking: show it", () =>
    owner.ask(code),
  );

export function zipButton(owner, label, onChoose) {
  const browse = (event) => event.currentTarget.nextElementSibling.click();
  const choose = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) onChoose(file);
  };
  return html`${button(label, browse, { disabled: owner.busy })}
    <input type="file" accept=".zip,application/zip" hidden @change=${choose} />`;
}
