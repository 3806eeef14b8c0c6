import { given, html, live } from "../page/lit.js";

const ANOTHER = "";

export const textField = (label, value, onInput, { required = true, numeric = false, placeholder = "" } = {}) =>
  html`<label class="asked">
    <span>${label}</span>
    <input type="text" .value=${live(String(value))} ?required=${required} placeholder=${placeholder}
      inputmode=${numeric ? "decimal" : "text"} pattern=${numeric ? "\\s*\\d+([.,]\\d{1,2})?\\s*" : ".*\\S.*"}
      title=${numeric ? "A number, with no thousands separator" : label} autocapitalize="off" autocomplete="off"
      @input=${(event) => onInput(event.target.value)} />
  </label>`;

export const numberField = (label, value, onInput, options = {}) =>
  textField(label, value, onInput, { ...options, numeric: true });

/** A field whose value counts once she leaves it. Until then a redrawing does not disturb her typing. */
export const settledField = (label, value, onChange, { type = "text", numeric = false, placeholder = "" } = {}) =>
  html`<label class="asked">
    <span>${label}</span>
    <input type=${type} .value=${String(value ?? "")} inputmode=${numeric ? "decimal" : "text"}
      placeholder=${placeholder} autocomplete="off" @change=${({ target }) => onChange(target.value.trim())} />
  </label>`;

/** What a number field holds, or null if it is empty. A decimal comma counts as a point. */
export const numberIn = (text) => (String(text).trim() ? Number(String(text).replace(",", ".")) : null);

/** `options` lists values, each with its words. */
export const choiceField = (label, value, options, onChange) =>
  html`<label class="asked">
    <span>${label}</span>
    <select @change=${(event) => onChange(event.target.value)}>
      ${options.map(([one, words]) => html`<option value=${one} .selected=${live(one === value)}>${words}</option>`)}
    </select>
  </label>`;

export const asOptions = (words) => words.map((word) => [word, word]);

/** A choice among the usual words, or any other. */
export const wordField = (label, value, usual, onChange) =>
  choiceField(label, value, [...asOptions([...new Set([...usual, value])]), [ANOTHER, "another…"]], (word) =>
    onChange(word === ANOTHER ? prompt(label)?.trim().toLowerCase() || value : word),
  );

export const form = (onSubmit, body) =>
  html`<form @submit=${(event) => {
    event.preventDefault();
    onSubmit();
  }}>${body}</form>`;

export const submit = (label) => html`<button class="primary">${label}</button>`;

export const remarks = (texts) => given(texts, () => texts.map((text) => html`<p class="remark">${text}</p>`));
