import { button, html } from "../page/lit.js";

export function fileButton(label, accept, onFiles, { multiple = false, look = "" } = {}) {
  const take = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) onFiles(files);
  };
  return html`${button(label, ({ currentTarget }) => currentTarget.nextElementSibling.click(), { look })}
    <input type="file" accept=${accept} ?multiple=${multiple} hidden aria-label=${label} @change=${take} />`;
}

/** A field whose value counts once she leaves it. Until then a redrawing does not disturb her typing. */
export const field = (label, value, onChange, { type = "text", numeric = false, placeholder = "" } = {}) =>
  html`<label class="asked">
    <span>${label}</span>
    <input type=${type} .value=${String(value ?? "")} inputmode=${numeric ? "decimal" : "text"}
      placeholder=${placeholder} autocomplete="off" @change=${({ target }) => onChange(target.value.trim())} />
  </label>`;
