import { html, nothing } from "./lit.js";

/** A form whose fields keep what is typed in them. `onSubmit(values, form)` gets each named field's trimmed text. */
export function form(label, look, onSubmit, fields) {
  const submit = (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]);
    onSubmit(Object.fromEntries(entries), event.target);
  };
  return html`<form class=${look} aria-label=${label} autocomplete="off" @submit=${submit}>${fields}</form>`;
}

export const nameField = (label, value = "", { required = true } = {}) =>
  html`<label class="field">
    <span>${label}</span><input type="text" name="name" maxlength="200" pattern=".*\\S.*" ?required=${required} value=${value} />
  </label>`;

export const numberField = (label, name, value, { required = false } = {}) =>
  html`<label class="field">
    <span>${label}</span>
    <input type="text" inputmode="decimal" name=${name} pattern="\\s*\\d+([.,]\\d{1,2})?\\s*" title="A number, such as 12 or 2.5"
      ?required=${required} value=${value ?? nothing} />
  </label>`;

/** What a `numberField` holds, or undefined if it is empty. */
export const numberIn = (text) => (text ? Number(text.replace(",", ".")) : undefined);

export const submitButton = (label, disabled) => html`<button ?disabled=${disabled}>${label}</button>`;

/** For a list whose choice acts at once. An arrow key opens it, where it would otherwise choose the next entry unseen. */
export function listFirst(event) {
  if (!event.key.startsWith("Arrow") || !event.target.showPicker) return;
  event.preventDefault();
  event.target.showPicker();
}
