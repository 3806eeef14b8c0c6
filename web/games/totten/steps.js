import { fieldFire } from "../../fights/field-fire.js";
import { fireStep } from "../../fights/step.js";
import { unitsById } from "../../page/troops.js";
import { figure } from "../../page/words.js";
import { cameraStep } from "../../table/steps.js";

export const stepsOf = (view) => view.panels.table_a.steps;

export const numberOf = (view, phase = view.phase) => stepsOf(view).findIndex((step) => step.phase === phase) + 1;

/** The server knows who is within range, and the whole field's list who has a line of fire as well. */
export const applies = (desk, step) =>
  step.phase === "fire" ? step.applies && fieldFire(desk).lines.length > 0 : step.applies;

export const following = (desk) =>
  stepsOf(desk.view)
    .slice(numberOf(desk.view))
    .find((step) => applies(desk, step));

/** Players see nothing of the steps, so going to one holds no turn. */
export const goTo = ({ page, view }, { phase }) => phase === view.phase || page.send({ type: "advance", phase });

export function drawUp(desk, { procedure, units = [], targets = [], args = {} }) {
  desk.select(unitsById(desk.view, units), unitsById(desk.view, targets));
  desk.drawUp(procedureNamed(desk, procedure));
  desk.draft.changes = args;
  desk.page.draw();
}

export const procedureNamed = ({ page }, name) => page.setup.procedures.find((one) => one.name === name);

/** What the big button says and does within Table A. At its end, the turn closes as any other does. */
export function firstStep(desk) {
  const { view } = desk;
  const step = stepsOf(view)[numberOf(view) - 1];
  // The last turn's news has yet to go out.
  if (view.ahead && step.phase === "interval") return null;
  const camera = step.phase === "movement" || view.proposals.length > 0 ? cameraStep(desk) : null;
  return camera ?? (step.phase === "fire" ? fireStep(desk) : null) ?? rulingOf(desk, step) ?? onward(desk, step);
}

function rulingOf(desk, step) {
  const item = step.items.find(({ procedure }) => procedure);
  return (
    item && { label: procedureNamed(desk, item.procedure).title, detail: item.text, take: () => drawUp(desk, item) }
  );
}

function onward(desk, { phase }) {
  const { view } = desk;
  const next = following(desk);
  if (!next || next === stepsOf(view).at(-1)) return null;
  const take = () => goTo(desk, next);
  if (phase === "interval") return { label: `Announce ${figure(view.turn_minutes)} min`, detail: view.time, take };
  return { label: `On to step ${numberOf(view, next.phase)}`, detail: next.title, take };
}
