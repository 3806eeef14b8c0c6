import { button, given, html } from "../page/lit.js";
import { importCard } from "./import.js";
import { closing, closingFirst, enter } from "./opening.js";
import { news } from "./parts.js";

const TUTORIAL = "tutorial";

/** Every way to a new game. Somebody who has none is shown to the tutorial. */
export function newGames(owner) {
  const { scenarios, games } = owner.view;
  const tutorial = scenarios.find(({ name }) => name === TUTORIAL);
  const others = scenarios.filter((one) => one !== tutorial).sort((a, b) => a.rules_title.localeCompare(b.rules_title));
  const lesson = () =>
    html`<div><h3>${tutorial.title}</h3><p>New here? It teaches umpiring in two moves, with no blocks or camera.</p></div>`;
  return html`<h2 class="rubric">Start a new game</h2>
    ${given(tutorial, () => scenario(owner, tutorial, lesson(), games.length ? "" : "primary"))}
    <section class="card" aria-label="Quick start">
      <div class="entry">
        <div><h3>Your own battle</h3><p>From a picture of your map, and your own forces.</p></div>
        ${button("Quick start", () => location.assign("/start"))}
      </div>
    </section>
    <section class="card" aria-label="A past game">
      <div class="entry">
        <div><h3>A past game</h3><p>From its photographs or video.</p></div>
        ${button("Digitise", () => location.assign("/digitise"))}
      </div>
    </section>
    ${importCard(owner)}
    <h2 class="rubric">Or a ready-made scenario</h2>
    ${others.map((one) => scenario(owner, one, folded(one)))}`;
}

const folded = ({ title, rules_title, briefing }) =>
  html`<details>
    <summary><div><h3>${title}</h3><p class="aside">${rules_title}</p></div></summary>
    <p class="briefing">${briefing}</p>
  </details>`;

function scenario(owner, { name, title }, description, look = "") {
  const part = `scenario ${name}`;
  const start = () =>
    owner.perform(part, "Setting out the game…", async () => {
      const { id } = await owner.post("games", { scenario: name });
      await enter(owner, id);
    });
  return html`<section class="card" aria-label=${title}>
    <div class="entry">${description}${button("Start", closingFirst(owner, part, start), { look, disabled: owner.busy })}</div>
    ${closing(owner, part, start)} ${news(owner, part)}
  </section>`;
}
