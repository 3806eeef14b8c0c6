import { sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { sidesOf, unitsById } from "../page/troops.js";

// Livermore and Totten each conduct a turn by a table of steps. A task is what a step has for the umpire to see to:
// {text, units, targets}, and for a ruling its `procedure` and any `args`.

const procedureNamed = ({ page }, name) => page.setup.procedures.find((one) => one.name === name);

export const stepHeading = (table, steps, index) =>
  html`<h2><small class="rubric">${table}, step ${index + 1} of ${steps.length}</small> ${steps[index].title}</h2>`;

export function drawUp(desk, { procedure, units = [], targets = [], args = {} }) {
  desk.select(unitsById(desk.view, units), unitsById(desk.view, targets));
  desk.drawUp(procedureNamed(desk, procedure));
  desk.draft.changes = args;
}

/** The big button's step for a task's ruling. */
export const taskStep = (desk, task, take) => ({
  label: procedureNamed(desk, task.procedure).title,
  detail: task.text,
  take,
});

/** A tap on its words selects the troops, and one on its ruling calls `onRule`. */
export function taskLine(desk, task, onRule) {
  const [units, targets] = [task.units, task.targets].map((ids) => unitsById(desk.view, ids));
  const sides = sidesOf(units);
  const words = html`${sides.map((side) => sideMark(side))}<span>${task.text}</span>`;
  const disabled = desk.page.busy || Boolean(desk.view.pending);
  const rule = (name) => button(procedureNamed(desk, name).title, onRule, { look: "bare", disabled });
  return html`<li>${button(words, () => desk.select(units, targets), { look: "line" })}${given(task.procedure, rule)}</li>`;
}
