import { sideMark } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { unitsById } from "../../page/troops.js";
import { sourceFor } from "../../umpire/dice.js";
import { drawUp, indexOf, procedureNamed, reach, stepsOf } from "./steps.js";

const HOW_TO_BEGIN =
  "Lay swords and arrows, and read the table. By hand: tap troops and choose Route, or tap their target too and choose Arrow under Other.";

/** Table I: what the rest of this turn holds. */
export function turnCard(desk) {
  const { view } = desk;
  const steps = stepsOf(view);
  const now = indexOf(view);
  const busy = steps.slice(now).filter(({ tasks }) => tasks.length > 0);
  return html`<section class="card conduct" aria-label="Table I">
    <h2><small class="rubric">Table I, step ${now + 1} of ${steps.length}</small> ${steps[now].title}</h2>
    ${given(now === 0 && busy.length === 0, () => html`<p class="aside">${HOW_TO_BEGIN}</p>`)}
    ${busy.map((step) => work(desk, step))}
  </section>`;
}

function work(desk, step) {
  const { view } = desk;
  const fires = step.tasks.filter(({ ruling }) => ruling === "fire");
  const disabled = desk.page.busy || Boolean(view.pending);
  const atOnce = () => button(`All ${fires.length} at once`, () => fireAll(desk, step, fires), { disabled });
  return html`<div class="row spread">
      ${given(step.phase !== view.phase, () => html`<h3>${indexOf(view, step.phase) + 1}. ${step.title}</h3>`)}
      ${given(fires.length > 1, atOnce)}
    </div>
    <ul class="lines">${step.tasks.map((task) => line(desk, step, task, disabled))}</ul>`;
}

function line(desk, step, task, disabled) {
  const [units, targets] = [task.units, task.targets].map((ids) => unitsById(desk.view, ids));
  const words = html`${sideMark(units[0]?.side)}<span>${task.text}</span>`;
  const rule = (name) =>
    button(procedureNamed(desk, name).title, () => drawUp(desk, step, task), { look: "bare", disabled });
  return html`<li>${button(words, () => desk.select(units, targets), { look: "line" })}${given(task.ruling, rule)}</li>`;
}

async function fireAll(desk, step, tasks) {
  const lines = tasks.map(({ units, targets }) => ({ unit: units, target: targets }));
  const dice = sourceFor(desk.view, { dice: lines.length, sides: 6 }) === "computer" ? "auto" : undefined;
  if (await reach(desk, step)) await desk.change({ type: "rule", procedure: "fire", lines, dice });
}
