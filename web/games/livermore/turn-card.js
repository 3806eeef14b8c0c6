import { stepHeading, taskLine } from "../../conduct/tasks.js";
import { button, given, html } from "../../page/lit.js";
import { fireAll, firesOf, indexOf, stepsOf, takeUp } from "./steps.js";

const BY_HAND =
  "Tap troops and choose Route for a march. For fire, tap their target too and choose Arrow: keep firing.";

/** Table I: what the rest of this turn holds. */
export function turnCard(desk) {
  const { view } = desk;
  const steps = stepsOf(view);
  const now = indexOf(view);
  const busy = steps.slice(now).filter(({ tasks }) => tasks.length > 0);
  const hint = desk.onScreens ? BY_HAND : `Lay swords and arrows, and read the table. Or do it here. ${BY_HAND}`;
  return html`<section class="card conduct" aria-label="Table I">
    ${stepHeading("Table I", steps, now)}
    ${given(now === 0 && busy.length === 0, () => html`<p class="aside">${hint}</p>`)}
    ${busy.map((step) => work(desk, step))}
  </section>`;
}

function work(desk, step) {
  const { view } = desk;
  const fires = firesOf(step).length;
  const disabled = desk.page.busy || Boolean(view.pending);
  const atOnce = () => button(`All ${fires} at once`, () => fireAll(desk, step), { disabled });
  return html`<div class="row spread">
      ${given(step.phase !== view.phase, () => html`<h3>${indexOf(view, step.phase) + 1}. ${step.title}</h3>`)}
      ${given(fires > 1, atOnce)}
    </div>
    <ul class="lines">${step.tasks.map((task) => taskLine(desk, task, () => takeUp(desk, step, task)))}</ul>`;
}
