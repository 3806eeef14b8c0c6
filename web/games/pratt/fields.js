import { withFieldNames } from "../../bench/field-names.js";
import { button, html, live } from "../../page/lit.js";

/** One of a few, each given as [value, words]. */
export const oneOf = (name, options, chosen, onChoose) =>
  html`<div class="row choices" role="group" aria-label=${name}>
    ${options.map(([value, words]) => button(words, () => onChoose(value), { pressed: value === chosen }))}
  </div>`;

export const menu = (name, options, chosen, onChoose, disabled = false) =>
  html`<label class="entry">
    <span>${name}</span>
    <select ?disabled=${disabled} @change=${({ target }) => onChoose(options[target.selectedIndex][0])}>
      ${options.map(([value, words]) => html`<option .selected=${live(value === chosen)}>${words}</option>`)}
    </select>
  </label>`;

export const entry = (name, value, onChange, { numeric = true, disabled = false } = {}) =>
  html`<label class="entry">
    <span>${name}</span>
    <input type="text" inputmode=${numeric ? "decimal" : "text"} .value=${String(value ?? "")} ?disabled=${disabled}
      @change=${({ target }) => onChange(numeric ? numberIn(target.value) : target.value)} />
  </label>`;

/** What is no number is sent as it was typed, for the game to say what is wrong. */
export function numberIn(text) {
  const number = Number(text.replace(/[ ,](?=\d{3}\b)/g, "").replace(",", "."));
  return Number.isFinite(number) ? number : text;
}

/** Sends what was typed in entries. A refusal calls each by its name in `names`, and not by the command's key. */
export async function sendTyped(page, command, names) {
  if (await page.send(command)) return true;
  if (page.problem) page.complain(withFieldNames(page.problem, names));
  return false;
}

export const slider = (name, words, { value, min, max, step }, onInput) =>
  html`<label class="slider">
    <span>${name}</span>
    <input type="range" min=${min} max=${max} step=${step} .value=${live(String(value))} aria-valuetext=${words}
      ?disabled=${min >= max} @input=${({ target }) => onInput(Number(target.value))} />
    <span aria-hidden="true">${words}</span>
  </label>`;
