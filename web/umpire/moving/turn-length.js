import { visibility } from "../../fog/weather.js";
import { form, numberField, numberIn, submitButton } from "../../page/forms.js";
import { button, given, html } from "../../page/lit.js";
import { figure } from "../../page/words.js";
import { runOnButton } from "./marches.js";

const USUAL_MINUTES = [2, 10, 30];

/** The time of day. A tap on it offers the turn's length, and the visibility. */
export function clock(desk) {
  const { view, clockOpen } = desk;
  return html`<button type="button" class="time bare" title="Change the length of the turn" aria-expanded=${clockOpen}
      @click=${() => desk.set({ clockOpen: !clockOpen })}>
      <time class="clock">${view.time}</time>
      <small>Move ${view.turn} · <u>${figure(view.turn_minutes)} min</u></small>
    </button>
    ${given(clockOpen, () => lengths(desk))}`;
}

function lengths(desk) {
  const { view, page } = desk;
  const disabled = page.busy;
  const choose = async (minutes) => {
    const done = minutes === view.turn_minutes || (await desk.change({ type: "turn-length", minutes }));
    if (done) desk.set({ clockOpen: false });
  };
  const usual = [...new Set([page.setup.rules.turn_minutes, ...USUAL_MINUTES])].sort((a, b) => a - b);
  const one = (minutes) =>
    button(`${figure(minutes)} min`, () => choose(minutes), { pressed: minutes === view.turn_minutes, disabled });
  const other = [numberField("Other, in minutes", "minutes", null, { required: true }), submitButton("Set", disabled)];
  return html`<section class="card turn-length" aria-label="Length of the turn">
    <h2 class="rubric">The turn from ${view.time} lasts</h2>
    <div class="segments">${usual.map(one)}</div>
    ${form("Another length", "inline", ({ minutes }) => choose(numberIn(minutes)), other)} ${runOnButton(desk)}
    ${visibility(desk)}
  </section>`;
}
