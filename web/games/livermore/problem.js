import { button, given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";

const WEATHER = ["clear", "fog", "night"];

/** The weather, and the umpire's verdict. */
export function problemPaper(desk) {
  const { view, page } = desk;
  const choice = (now, command) => (one) =>
    button(capital(one), () => desk.change(command(one)), { pressed: one === now, disabled: page.busy });
  const sides = [...new Set(view.commanders.map(({ side }) => side)), "neither"];
  const weather = choice(view.attrs.weather ?? "clear", (one) => ({ type: "weather", weather: one }));
  const winner = choice(view.attrs.winner, (one) => ({ type: "end-problem", winner: one }));
  return html`<div class="problem">
    <fieldset><legend>Weather</legend><div class="row options">${WEATHER.map(weather)}</div></fieldset>
    <fieldset><legend>End the problem: who has won?</legend><div class="row options">${sides.map(winner)}</div></fieldset>
    ${given(view.attrs.winner && view.held, () => html`<p class="aside" role="status">Everybody is told at the next release.</p>`)}
  </div>`;
}
