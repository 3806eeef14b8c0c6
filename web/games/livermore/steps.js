import { drawUp, taskStep } from "../../conduct/tasks.js";
import { count } from "../../page/words.js";
import { cameraStep } from "../../table/steps.js";
import { marchStep } from "../../umpire/moving/marches.js";
import { sourceFor } from "../../umpire/ruling/dice.js";

export const stepsOf = (view) =>
  view.panels.steps.map((step) => ({
    ...step,
    tasks: step.tasks.map((task) => ({ ...task, procedure: task.ruling })),
  }));

export const indexOf = (view, phase = view.phase) => view.panels.steps.findIndex((step) => step.phase === phase);

export const firesOf = ({ tasks }) => tasks.filter(({ procedure }) => procedure === "fire");

/** The step of movement carries the troops on, so it must be held like any other change. */
const reach = async (desk, { phase }) =>
  indexOf(desk.view, phase) <= indexOf(desk.view) || desk.change({ type: "advance", phase });

export async function takeUp(desk, step, task) {
  if (await reach(desk, step)) drawUp(desk, task);
}

export async function fireAll(desk, step) {
  const lines = firesOf(step).map(({ units, targets }) => ({ unit: units, target: targets }));
  const dice = sourceFor(desk.view, { sides: 6 }) === "computer" ? "auto" : undefined;
  if (!(await reach(desk, step))) return;
  desk.select([]);
  await desk.change({ type: "rule", procedure: "fire", lines, dice });
}

/** What the big button says and does within Table I. When no step has more to do, the turn closes as any other. */
export function turnStep(desk) {
  const { view } = desk;
  if (view.ahead) return null;
  const toCome = stepsOf(view).slice(indexOf(view));
  return cameraStep(desk) ?? toCome.reduce((found, step) => found ?? workOf(desk, step), null) ?? clockStep(desk);
}

function workOf(desk, step) {
  const due = step.tasks.filter(({ procedure, optional }) => procedure && !optional);
  const task = due.find(({ procedure }) => procedure !== "fire") ?? (due.length === 1 && due[0]);
  if (task) return taskStep(desk, task, () => takeUp(desk, step, task));
  if (due.length > 1)
    return { label: `Fire all ${due.length}`, detail: "as the arrows point", take: () => fireAll(desk, step) };
  const marches = step.phase === "movement" && desk.view.phase !== "movement" && step.tasks.length > 0;
  return marches ? { label: "March", detail: count(step.tasks.length, "block"), take: () => reach(desk, step) } : null;
}

/** The troops have marched in the sixth step, so that only the clock has yet to go on. */
function clockStep(desk) {
  const step = marchStep(desk);
  return step && { ...step, label: `Clock on to ${desk.view.next_time}`, detail: "nothing is released yet" };
}
