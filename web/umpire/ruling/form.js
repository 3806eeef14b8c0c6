import { aimAt, readingsFor } from "../../apparatus/readings.js";
import { iconButton } from "../../page/icons.js";
import { button, checkbox, given, html, live } from "../../page/lit.js";
import { reveal } from "../../page/reveal.js";
import { capital, spoken } from "../../page/words.js";

const FOLDS = { more: "More", decree: "Decree the result" };

/** A procedure's form. Each field shows what the map or the default gives until the umpire changes it. */
export function form(draft) {
  const inGroup = (group) => draft.procedure.form.filter((field) => field.group === group);
  const fields = (list) => fieldsOf(draft, list);
  const fold = ([group, title]) =>
    given(
      inGroup(group),
      (list) => html`<details @toggle=${reveal}><summary>${title}</summary>${fields(list)}</details>`,
    );
  return html`${fields(inGroup("main"))}${Object.entries(FOLDS).map(fold)}`;
}

export const fieldsOf = (draft, specs) => html`<div class="fields">${specs.map((one) => field(draft, one))}</div>`;

function field(draft, spec) {
  const changed = draft.changes[spec.name] !== undefined;
  const origin = changed ? "yours" : draft.isFromTheMap(spec) && "from the map";
  const caption = html`${spec.label} ${given(origin, () => html`<small class="origin">${origin}</small>`)}`;
  const control = CONTROLS[spec.control](spec, caption, draft.valueOf(spec), (value) => draft.change(spec, value));
  const reset = () => iconButton("undo", `Reset ${spec.label}`, () => draft.change(spec, undefined), { look: "bare" });
  return html`<div class="entry" data-control=${spec.control} title=${spec.help ?? ""}
    @focusin=${() => aimAt(draft, spec)}>${control}${given(changed, reset)}${readingsFor(draft, spec)}</div>`;
}

function asTyped(value) {
  if (Array.isArray(value)) return value.map(asTyped).join(", ");
  return typeof value === "number" ? String(Math.round(value * 100) / 100) : (value ?? "");
}

const textBox = (spec, caption, value, onChange) =>
  html`<label>
    <span>${caption}</span>
    <input type="text" autocomplete="off" name=${spec.name} placeholder=${spec.help ?? ""} .value=${live(asTyped(value))}
      @input=${(event) => onChange(event.target.value)} />
  </label>`;

const CONTROLS = {
  // Not type="number": a fraction such as 7/8 is a number here.
  number: textBox,
  text: textBox,
  switch: (_spec, caption, value, onChange) => checkbox(caption, Boolean(value), onChange),
  choice: (spec, caption, value, onChange) =>
    html`<label>
      <span>${caption}</span>
      <select name=${spec.name} @change=${({ target }) => onChange(spec.options[target.selectedIndex - 1])}>
        <option value="" .selected=${live(!spec.options.includes(value))} ?hidden=${spec.default !== null}>–</option>
        ${spec.options.map(
          (option) =>
            html`<option value=${option} .selected=${live(option === value)}>${capital(spoken(option))}</option>`,
        )}
      </select>
    </label>`,
  choices: (spec, caption, value, onChange) => {
    const chosen = Array.isArray(value) ? value : [];
    const toggled = (option) =>
      chosen.includes(option) ? chosen.filter((one) => one !== option) : [...chosen, option];
    const chip = (option) =>
      button(spoken(option), () => onChange(toggled(option)), { pressed: chosen.includes(option) });
    const chips = (options) => html`<div class="row options">${options.map(chip)}</div>`;
    if (!spec.heads) return html`<fieldset><legend>${caption}</legend>${chips(spec.options)}</fieldset>`;
    const head = ([name, options]) => given(options, () => html`<h3 class="rubric">${name}</h3>${chips(options)}`);
    return html`<fieldset><legend>${caption}</legend>${chips(chosen)}
      <details class="heads"><summary>Go through the heads</summary>${Object.entries(spec.heads).map(head)}</details>
    </fieldset>`;
  },
};

/** The server names arguments as a command does, and the form by their labels. */
export function problemInWords({ procedure }, problem) {
  const label = (_quoted, name) => {
    const field = procedure.form.find((one) => one.name === name);
    return field ? `“${field.label}”` : spoken(name);
  };
  return capital(problem.replace(/^The ruling `[^`]*`: /, "").replace(/`([^`]*)`/g, label));
}
