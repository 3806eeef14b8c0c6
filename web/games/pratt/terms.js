import { checkbox, html } from "../../page/lit.js";
import { entry, menu, sendTyped } from "./fields.js";

const GUNNERY = [
  ["screen", "Aim on the screen"],
  ["dice", "Dice"],
  ["pistol", "The pistol and paper targets"],
];
const EDITIONS = [
  [1932, "1932: targets, fires and leaks"],
  [1940, "1940: estimated ranges and points"],
];
const SALVOS = [
  ["by-calibre", "The guns of one calibre"],
  ["all-guns", "All her guns, as in the article"],
];
const TYPED = { hole: "The pattern's hole", moves: "Moves", points: "Points", days: "Days" };

/** What the players agree on. */
export function terms(page) {
  const { view } = page;
  const agreed = view.panels.terms;
  const set = (key) => (value) => sendTyped(page, { type: "terms", options: { [key]: value } }, TYPED);
  const disabled = view.phase !== "consider";
  return html`<section class="card" aria-label="At any time">
      ${menu("Gunnery", GUNNERY, agreed.gunnery, set("gunnery"))}
      ${entry("The pattern's hole that is laid on the puncture", agreed.hole, set("hole"))}
      ${checkbox("We move models: stop the clock after each half-move, for the camera", agreed.models, set("models"))}
    </section>
    <section class="card" aria-label="While the players consider">
      <h2>While the players consider</h2>
      ${menu("Rules", EDITIONS, agreed.edition, set("edition"), disabled)}
      ${menu("A salvo is", SALVOS, agreed.salvo, set("salvo"), disabled)}
      ${entry("Moves in the battle or the day (0 for no limit)", agreed.moves, set("moves"), { disabled })}
      ${entry("Points for each fleet in a campaign (0 for one battle)", agreed.points, set("points"), { disabled })}
      ${entry("Days of the campaign", agreed.days, set("days"), { disabled: disabled || !agreed.points })}
    </section>`;
}
