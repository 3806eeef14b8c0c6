import { drawUp, stepHeading, taskLine } from "../../conduct/tasks.js";
import { sideMark } from "../../page/icons.js";
import { button, classes, given, html } from "../../page/lit.js";
import { namesOf, unitsById } from "../../page/troops.js";
import { guidance } from "./guidance.js";
import { applies, following, goTo, numberOf, PLAIN_THROWS, ruledNow, stepsOf } from "./steps.js";

/** One ruling both works out and throws, so these steps are made with another. */
const MADE_WITH = { "throws-for-orders": "odds-of-orders", "fights-that-end": "odds-of-fights", losses: "victory" };

/** Table A: the step in hand with all that it needs, and the fourteen a tap away. */
export function checklistCard(desk) {
  const { view, page } = desk;
  const steps = stepsOf(view);
  const step = steps[numberOf(view) - 1];
  const next = following(desk);
  const skip = () => button(`Step ${numberOf(view, next.phase)}`, () => goTo(desk, next), { disabled: page.busy });
  const line = (item) => taskLine(desk, item, () => drawUp(desk, item));
  return html`<section class="card conduct table-a" aria-label="Table A">
    <div class="row spread">
      ${stepHeading("Table A", steps, numberOf(view) - 1)}
      ${given(next, skip)}
    </div>
    ${guidance(desk, step)}
    ${given(step.items, (items) => html`<ul class="lines">${items.map(line)}</ul>`)} ${thrownFor(desk, step)}
    <details><summary>All fourteen steps</summary><ol class="steps">${steps.map((one) => entry(desk, one))}</ol></details>
  </section>`;
}

/** Several throws may be made at one tap, and the queue shows only the last. */
function thrownFor({ view }, { phase }) {
  const line = ({ units, summary }) => {
    const troops = unitsById(view, units);
    return html`<li><span>${sideMark(troops[0]?.side)}${namesOf(view, troops)} <span class="aside">${summary}</span></span></li>`;
  };
  return given(ruledNow(view, PLAIN_THROWS[phase]), (made) => html`<ul class="lines">${made.map(line)}</ul>`);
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
