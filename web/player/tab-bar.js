import { icon } from "../page/icons.js";
import { given, html } from "../page/lit.js";

const badge = (number) => html`<span class="badge">${number}<span class="unseen"> unread</span></span>`;

/** The foot of a player's page. `icons` and `unread` go by the tabs' titles. */
export function tabBar(icons, open, onOpen, unread) {
  const tab = ([title, name]) =>
    html`<button type="button" aria-current=${title === open} @click=${() => onOpen(title)}>
      ${icon(name)} ${title} ${given(unread[title], badge)}
    </button>`;
  return html`<nav class="tabs" aria-label="Pages">${Object.entries(icons).map(tab)}</nav>`;
}
