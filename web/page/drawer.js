import { icon, iconButton } from "./icons.js";
import { button, html, keyed } from "./lit.js";

/** The title of a first page that lists the others, for a drawer with more of them than a row of tabs holds. */
export const CONTENTS = "Contents";

/** Pages that lie one tap away, over the screen. `tabs` maps each title to its template. */
export function drawer(tabs, open, onOpen) {
  const close = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    onOpen(null);
  };
  const listed = CONTENTS in tabs;
  const leaf = html`<div class="leaf" tabindex="0" role="group" aria-label=${open} ?data-takes-focus=${listed}>${tabs[open]()}</div>`;
  return html`<section class="drawer" aria-label=${open} ?data-takes-focus=${!listed} @keydown=${close}>
    <header>
      ${listed ? heading(open, onOpen) : tabRow(tabs, open, onOpen)}
      ${iconButton("close", "Close", () => onOpen(null), { look: "bare" })}
    </header>
    ${keyed(open, leaf)}
  </section>`;
}

const tabRow = (tabs, open, onOpen) =>
  html`<nav aria-label="Staff papers">
    ${Object.keys(tabs).map(
      (title) =>
        html`<button type="button" aria-current=${title === open} @click=${() => onOpen(title)}>${title}</button>`,
    )}
  </nav>`;

const heading = (open, onOpen) =>
  open === CONTENTS
    ? html`<h2>Staff papers</h2>`
    : html`${button(html`${icon("back")}All papers`, () => onOpen(CONTENTS), { look: "bare back" })}<h2>${open}</h2>`;
