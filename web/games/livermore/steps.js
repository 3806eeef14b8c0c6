import { unitsById } from "../../page/troops.js";
import { count } from "../../page/words.js";
import { cameraStep } from "../../table/steps.js";

export const stepsOf = (view) => view.panels.steps;

export const indexOf = (view, phase = view.phase) => stepsOf(view).findIndex((step) => step.phase === phase);

export const procedureNamed = ({ page }, name) => page.setup.procedures.find((one) => one.name === name);

/** The step of movement carries the troops on, so it must be held like any other change. */
const goTo = async (desk, { phase }) => phase === desk.view.phase || desk.change({ type: "advance", phase });

export const reach = async (desk, step) => indexOf(desk.view, step.phase) < indexOf(desk.view) || goTo(desk, step);

export async function drawUp(desk, step, { ruling, units, targets }) {
  if (!(await reach(desk, step))) return;
  desk.select(unitsById(desk.view, units), unitsById(desk.view, targets));
  desk.drawUp(procedureNamed(desk, ruling));
}

/** What the big button says and does within Table I. When no step has more to do, the turn closes as any other. */
export function firstStep(desk) {
  const { view } = desk;
  if (view.ahead) return null;
  const ahead = stepsOf(view).slice(indexOf(view));
  return cameraStep(desk) ?? ahead.reduce((found, step) => found ?? workOf(desk, step), null);
}

function workOf(desk, step) {
  const task = step.tasks.find(({ ruling, optional }) => ruling && !optional);
  if (task) {
    return { label: procedureNamed(desk, task.ruling).title, detail: task.text, take: () => drawUp(desk, step, task) };
  }
  const marches = step.phase === "movement" && desk.view.phase !== "movement" && step.tasks.length > 0;
  return marches ? { label: "March", detail: count(step.tasks.length, "block"), take: () => goTo(desk, step) } : null;
}
