import { listFirst } from "../page/forms.js";
import { sideMark } from "../page/icons.js";
import { button, classes, given, html, live, repeat } from "../page/lit.js";
import { measureOf } from "../page/measure.js";
import { branchById, namesOf, unitsById } from "../page/troops.js";
import { capital, count } from "../page/words.js";
import { digitRow, face, sameFaces, sourceSwitch, typedFaces } from "../umpire/ruling/dice.js";
import { foldedChances } from "./chances.js";
import { fieldFire } from "./field-fire.js";
import { fieldStep } from "./step.js";

const SPLIT = "Each block by itself";

/** Who can fire on whom, and the one throw for them all. */
export function fieldCard(desk) {
  const field = fieldFire(desk);
  const { lines, firing, unfolded } = field;
  if (lines.length === 0 || desk.view.pending) return null;
  const struck = lines.length - firing.length;
  const tally = [firing.length && count(firing.length, "line"), struck && `${struck} struck out`].filter(Boolean);
  const toggle = ({ currentTarget }) => {
    field.unfold(!unfolded);
    if (!unfolded) requestAnimationFrame(() => currentTarget.scrollIntoView({ block: "start" }));
  };
  return html`<section class="card field-fire" aria-label="Fire for the whole field" aria-busy=${!field.fresh}>
    <button type="button" class="line" aria-expanded=${unfolded} @click=${toggle}>
      <strong>Who can fire</strong><span class="aside">${tally.join(", ")}</span>
    </button>
    ${given(unfolded, () => [methods(field), list(desk, field), foot(desk, field)])}
  </section>`;
}

function methods(field) {
  const choose = (one) => button(one.title, () => field.use(one), { pressed: one === field.procedure });
  const { procedures } = field;
  return given(procedures.length > 1, () => html`<div class="segments">${procedures.map(choose)}</div>`);
}

function list(desk, field) {
  const faces = typedFaces(desk, field.question);
  const row = (line) => lineOfFire(desk, field, line, line.struck ? [] : faces.splice(0, line.dice));
  return html`<ul class="fire-lines">${repeat(field.lines, ({ units }) => units[0], row)}</ul>`;
}

function lineOfFire({ view, page }, field, line, faces) {
  const firers = unitsById(view, line.units);
  const name = namesOf(view, firers);
  const far = measureOf(page.setup).inWords;
  const called = (id) => branchById(view, id)?.name;
  const others = line.others.filter(({ target }) => line.targets.length > 1 || target !== line.targets[0]);
  const choose = ({ target: { selectedIndex } }) => {
    if (selectedIndex > others.length) field.split(line);
    else if (selectedIndex > 0) field.retarget(line, others[selectedIndex - 1].target);
  };
  const facts = [line.paces !== null && far(line.paces), line.table, line.dice > 1 && `${line.dice} dice`];
  return html`<li class=${classes({ struck: line.struck })}>
    <label class="check">
      <input type="checkbox" aria-label="${name} fires" .checked=${live(!line.struck)}
        @change=${({ target }) => field.strike([line], !target.checked)} />
      <span><span class="firer">${sideMark(firers[0]?.side)}${name}</span>
        <small class="aside">${facts.filter(Boolean).join(" · ")}</small></span>
    </label>
    ${given(faces, () => html`<span class="faces">${faces.map(face)}</span>`)}
    <select aria-label="Target of ${name}" @keydown=${listFirst} @change=${choose}>
      <option .selected=${live(true)}>${namesOf(view, unitsById(view, line.targets)) || "No target"}</option>
      ${others.map(({ target, paces }) => html`<option>${called(target)}, ${far(paces)}</option>`)}
      ${given(firers.length > 1, () => html`<option>${SPLIT}</option>`)}
    </select>
    ${remarks(line.remarks.map(capital))}
  </li>`;
}

/** A line in the rear may have one for each block in front of each of its own. */
function remarks(all) {
  const plain = (remark) => html`<p class="remark">${remark}</p>`;
  const [first, ...rest] = all;
  if (rest.length < 2) return all.map(plain);
  return html`<details class="remark"><summary>${first}, and ${rest.length} more</summary>${rest.map((one) => html`<p>${one}</p>`)}</details>`;
}

function foot(desk, field) {
  const { question, lines, firing } = field;
  const disabled = !field.fresh || desk.page.busy;
  const give = (faces) => field.fire(faces);
  const { label, take } = fieldStep(desk, field);
  const all = firing.length === 0;
  return html`<div class="row spread">
      ${button(all ? "Tick all" : "Strike out all", () => field.strike(lines, !all), { look: "bare" })}${sourceSwitch(desk)}
    </div>
    ${given(field.fresh && !all, () => foldedChances(desk, "field", [[null, field.command]]))}
    <footer>
      ${given(field.problem, (problem) => html`<p class="remark" role="status">${problem}</p>${button("Try again", () => field.use(field.procedure))}`)}
      ${given(field.offered, (faces) => sameFaces(faces, give, disabled))}
      ${given(question.dice, () => digitRow(desk, question, give, disabled, take && button(label, take, { look: "primary", disabled })))}
    </footer>`;
}
