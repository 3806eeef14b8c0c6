import { sideMark } from "../../page/icons.js";
import { button, classes, given, html } from "../../page/lit.js";
import { unitsById } from "../../page/troops.js";
import { guidance } from "./guidance.js";
import { applies, drawUp, following, goTo, numberOf, procedureNamed, stepsOf } from "./steps.js";

/** One ruling both works out and throws, so these steps are made with another. */
const MADE_WITH = { "throws-for-orders": "odds-of-orders", "fights-that-end": "odds-of-fights", losses: "victory" };

/** Table A: the step in hand with all that it needs, and the fourteen a tap away. */
export function checklistCard(desk) {
  const { view, page } = desk;
  const steps = stepsOf(view);
  const step = steps[numberOf(view) - 1];
  const next = following(desk);
  const skip = () => button(`Step ${numberOf(view, next.phase)}`, () => goTo(desk, next), { disabled: page.busy });
  return html`<section class="card table-a" aria-label="Table A">
    <div class="row spread">
      <h2><small class="rubric">Table A, step ${numberOf(view)} of ${steps.length}</small> ${step.title}</h2>
      ${given(next, skip)}
    </div>
    ${guidance(desk, step)}
    ${given(step.items, (items) => html`<ul class="lines">${items.map((item) => line(desk, item))}</ul>`)}
    <details><summary>All fourteen steps</summary><ol class="steps">${steps.map((one) => entry(desk, one))}</ol></details>
  </section>`;
}

function line(desk, item) {
  const troops = unitsById(desk.view, item.units);
  const sides = [...new Set(troops.map(({ side }) => side))];
  const words = html`${sides.map((side) => sideMark(side))}<span>${item.text}</span>`;
  const disabled = Boolean(desk.view.pending);
  const rule = (name) => button(procedureNamed(desk, name).title, () => drawUp(desk, item), { look: "bare", disabled });
  return html`<li>
    ${button(words, () => desk.select(troops, unitsById(desk.view, item.targets)), { look: "line" })}${given(item.procedure, rule)}
  </li>`;
}

function entry(desk, step) {
  const { view } = desk;
  const [n, now] = [numberOf(view, step.phase), numberOf(view)];
  const partner = stepsOf(view).find(({ phase }) => phase === MADE_WITH[step.phase]);
  const idle = !applies(desk, step);
  const note = idle && n !== now && (partner?.applies ? `with step ${numberOf(view, partner.phase)}` : "nothing to do");
  const words = html`<span>${n}. ${step.title}</span>${given(note, () => html`<small>${note}</small>`)}`;
  return html`<li class=${classes({ idle })} aria-current=${n === now ? "step" : "false"}>
    ${button(words, () => goTo(desk, step), { look: "line", disabled: desk.page.busy })}
  </li>`;
}
