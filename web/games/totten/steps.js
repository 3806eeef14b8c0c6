import { drawUp, taskStep } from "../../conduct/tasks.js";
import { fieldFire } from "../../fights/field-fire.js";
import { fireStep } from "../../fights/step.js";
import { figure } from "../../page/words.js";
import { cameraStep } from "../../table/steps.js";

/** The rulings of which a step may have several, and which ask nothing but a throw. */
export const PLAIN_THROWS = { "odds-of-orders": "possibility", consequences: "duration" };

export const stepsOf = (view) => view.panels.table_a.steps;

export const numberOf = (view, phase = view.phase) => stepsOf(view).findIndex((step) => step.phase === phase) + 1;

export const ruledNow = (view, name) =>
  view.rulings.filter(({ turn, procedure }) => turn === view.turn && procedure === name);

/** The server knows who is within range, and the whole field's list who has a line of fire as well. */
export const applies = (desk, step) =>
  step.phase === "fire" ? step.applies && fieldFire(desk).lines.length > 0 : step.applies;

export const following = (desk) =>
  stepsOf(desk.view)
    .slice(numberOf(desk.view))
    .find((step) => applies(desk, step));

/** Players see nothing of the steps, so going to one holds no turn. */
export const goTo = ({ page, view }, { phase }) => phase === view.phase || page.send({ type: "advance", phase });

/** What the big button says and does within Table A. At its end, the turn closes as any other does. */
export function turnStep(desk) {
  const { view } = desk;
  const step = stepsOf(view)[numberOf(view) - 1];
  // The last turn's news has yet to go out.
  if (view.ahead && step.phase === "interval") return null;
  const camera = step.phase === "movement" || view.proposals.length > 0 ? cameraStep(desk) : null;
  return camera ?? volley(desk, step) ?? allThrows(desk, step) ?? rulingOf(desk, step) ?? onward(desk, step);
}

/** All fire is at once. A piece that a removal has only just unmasked is listed, but not pressed on the referee. */
function volley(desk, { phase }) {
  const fired = ruledNow(desk.view, "fire").some(({ result }) => result.lines);
  return phase === "fire" && !fired ? fireStep(desk) : null;
}

function allThrows(desk, { phase, items }) {
  const due = items.filter(({ procedure }) => procedure === PLAIN_THROWS[phase]);
  if (due.length < 2 || desk.view.dice_source !== "computer") return null;
  const command = ({ procedure, units, targets, args }) => ({
    type: "rule",
    procedure,
    unit: units,
    target: targets.length ? targets : undefined,
    args,
    dice: "auto",
  });
  const { label: detail } = taskStep(desk, due[0]);
  return { label: `Roll for all ${due.length}`, detail, take: () => desk.change(...due.map(command)) };
}

function rulingOf(desk, { items }) {
  const item = items.find(({ procedure }) => procedure);
  return item && taskStep(desk, item, () => drawUp(desk, item));
}

function onward(desk, { phase }) {
  const { view } = desk;
  const next = following(desk);
  // The stock button would offer the list of fire again, so the last step is passed over only when that is done with.
  if (!next || (next === stepsOf(view).at(-1) && !fireStep(desk))) return null;
  const take = () => goTo(desk, next);
  if (phase === "interval") return { label: `Announce ${figure(view.turn_minutes)} min`, detail: view.time, take };
  return { label: `On to step ${numberOf(view, next.phase)}`, detail: next.title, take };
}
