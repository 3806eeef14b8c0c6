import { icon } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { notices } from "../page/notices.js";

export const TO_THE_GAMES = { href: "/games", label: "Games" };

/** `steps` are `{name, go, current, disabled}`. */
export function masthead(title, back, steps) {
  const step = ({ name, go, current, disabled }) => button(name, go, { pressed: current, disabled });
  return html`<header class="masthead stepped">
    <a href=${back.href}>${icon("back")}${back.label}</a>
    <h1><span>${title}</span></h1>
    ${given(steps, () => html`<nav class="segments" aria-label="Steps">${steps.map(step)}</nav>`)}
  </header>`;
}

/** The steps of a page that may be taken in any order. */
export const freeSteps = (page, tabs) =>
  Object.keys(tabs).map((name) => ({ name, go: () => page.turnTo(name), current: name === page.tab }));

/** What floats over the page: the work in hand, and any problem. */
export const tidings = (page, doing) =>
  html`${given(page.busy && doing, () => html`<p class="notice toiling" role="status">${doing}</p>`)}${notices(page)}`;

/** For a card's `keydown`. */
export const onEscape = (close) => (event) => event.key === "Escape" && close();
