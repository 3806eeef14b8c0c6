import { live } from "../vendor/lit-html/directives/live.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

export { keyed } from "../vendor/lit-html/directives/keyed.js";
export { live } from "../vendor/lit-html/directives/live.js";
export { repeat } from "../vendor/lit-html/directives/repeat.js";
export { html, nothing, render, svg } from "../vendor/lit-html/lit-html.js";

/** `template(value)` if there is a value; an empty list counts as none. */
export const given = (value, template) => ((Array.isArray(value) ? value.length : value) ? template(value) : nothing);

/** The names whose values are true, for a class attribute. */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export const button = (label, onClick, { look = "", disabled = false, pressed } = {}) =>
  html`<button type="button" class=${look} ?disabled=${disabled} aria-pressed=${pressed ?? nothing} @click=${onClick}>
    ${label}
  </button>`;

export const checkbox = (label, checked, onChange, { mixed = false } = {}) =>
  html`<label class="check">
    <input type="checkbox" .checked=${live(checked)} .indeterminate=${live(mixed)}
      @change=${(event) => onChange(event.target.checked)} />
    <span>${label}</span>
  </label>`;

/** The server puts names and commands in backticks. */
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? html`<code>${part}</code>` : part));
