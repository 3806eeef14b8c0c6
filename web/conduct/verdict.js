import { form, submitButton } from "../page/forms.js";
import { button, html } from "../page/lit.js";
import { capital } from "../page/words.js";
import { release } from "../umpire/releasing/release.js";

const NEITHER = "neither";

export const hasWon = (winner) => `${winner === NEITHER ? "Neither side" : capital(winner)} has won.`;

/** `commandFor(winner, reason)` is the rule set's own. No side is offered first, or a second tap might name it. */
export function verdictForm(desk, sides, commandFor) {
  const choice = (side) =>
    html`<option value=${side} ?selected=${side === desk.view.attrs.winner}>${capital(side)}</option>`;
  const name = async ({ side, reason }) => {
    if (!(await desk.change(commandFor(side, reason)))) return;
    desk.page.remember("plays-on", null);
    desk.select([]);
    desk.set({ drawer: null });
  };
  const fields = html`<label class="field"><span>Winner</span>
      <select name="side" required><option value="" hidden>–</option>${[...sides, NEITHER].map(choice)}</select>
    </label>
    <label class="field"><span>Your reason, for both sides</span><input type="text" name="reason" maxlength="2000" /></label>
    ${submitButton("Name the winner", desk.page.busy)}`;
  return form("The winner", "verdict", name, fields);
}

/** Why play has stopped, unless he has chosen to play on: the winner, or "time". */
function stoppedBy({ view, page }) {
  const cause = view.attrs.winner ?? (view.panels.time_is_up && !view.ahead ? "time" : null);
  return cause === page.memory.get("plays-on") ? null : cause;
}

/** What the big button says and does once the problem is over. `paper` is the one that has the verdict's form. */
export function endStep(desk, paper) {
  const cause = stoppedBy(desk);
  if (!cause) return null;
  const open = (drawer) => () => desk.set({ drawer });
  if (cause === "time") {
    const take = desk.drawer === paper ? () => document.querySelector("form.verdict").requestSubmit() : open(paper);
    return { label: "End the problem", detail: "Time is up", take };
  }
  const detail = hasWon(cause);
  if (desk.view.held) return { label: "Release the verdict", detail, take: () => release(desk, 0) };
  if (desk.drawer === "Replay") return { label: "The problem is over", detail };
  return { label: "On to the replay", detail, take: open("Replay") };
}

/** It takes the place of the turn's own card. */
export function endCard(desk) {
  const { view, page } = desk;
  const cause = stoppedBy(desk);
  if (!cause) return null;
  const told = view.held
    ? "Everybody is told at the release."
    : "Everybody has been told. Go over the game in the replay.";
  const [title, words] = cause === "time" ? ["Time is up.", "Name the winner, or play on."] : [hasWon(cause), told];
  return html`<section class="card urgent" aria-label="The end of the problem">
    <div class="row spread"><h2>${title}</h2>${button("Play on", () => page.remember("plays-on", cause))}</div>
    <p role="status">${words}</p>
  </section>`;
}
