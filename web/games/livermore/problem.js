import { verdictForm } from "../../conduct/verdict.js";
import { button, html } from "../../page/lit.js";
import { sidesOf } from "../../page/troops.js";
import { capital } from "../../page/words.js";

const WEATHER = ["clear", "fog", "night"];

/** The umpire's verdict, and the weather. */
export function problemPaper(desk) {
  const { view, page } = desk;
  const sides = sidesOf(view.commanders);
  const choose = (weather) =>
    button(capital(weather), () => desk.change({ type: "weather", weather }), {
      pressed: weather === (view.attrs.weather ?? "clear"),
      disabled: page.busy,
    });
  return html`<div class="problem-paper">
    <h2 class="rubric">End the problem</h2>
    ${verdictForm(desk, sides, (winner, text) => ({ type: "end-problem", winner, text }))}
    <h2 class="rubric">Weather</h2>
    <div class="segments" role="group" aria-label="Weather">${WEATHER.map(choose)}</div>
  </div>`;
}
