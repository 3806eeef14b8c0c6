import { button, given, html, repeat, withCode } from "../page/lit.js";
import { closing, closingFirst, enter } from "./opening.js";
import { news } from "./parts.js";
import { seats } from "./seats.js";

const RESTORABLE =
  "This game cannot be opened: it is damaged. Restore its automatic backup, and you will be told which turns are lost.";

/** The games that this table has. */
export function games(owner) {
  const listed = owner.view.games;
  const open = listed.find((game) => game.open);
  const [first, ...rest] = open ? [open, ...listed.filter((game) => game !== open)] : listed;
  const cards = (all, look) =>
    repeat(
      all,
      ({ id }) => id,
      (one) => game(owner, one, look),
    );
  return html`
    ${given(first, () => html`<h2 class="rubric">${open ? "On the table" : "Played last"}</h2>${cards([first], "primary")}`)}
    ${given(rest, () => html`<h2 class="rubric">Other games</h2>${cards(rest, "")}`)}
    ${given(
      owner.view.archived,
      (all) => html`<details class="card"><summary>Archived games (${all.length})</summary>
        <ul class="lines">${all.map((one) => archived(owner, one))}</ul>
      </details>`,
    )}
    ${news(owner, "archived")}`;
}

/** The folder's name tells two games of one scenario apart. */
const particulars = ({ id, name, rules_title, turn, time }) =>
  [turn && `Turn ${turn}, ${time}`, rules_title, id !== name && id].filter(Boolean).join(" · ");

const shelve = (owner, id, how, outcome) =>
  owner.perform("archived", null, async () => {
    await owner.post(`games/${encodeURIComponent(id)}/${how}`);
    return outcome;
  });

const archived = (owner, one) =>
  html`<li aria-label=${one.id}>
    <span>${one.name} <span class="aside">${particulars(one)}</span></span>
    ${button("Bring back", () => shelve(owner, one.id, "bring-back"), { look: "bare", disabled: owner.busy })}
  </li>`;

function game(owner, one, look) {
  const { id, name, open, problem, restorable } = one;
  const archive = () => shelve(owner, id, "archive", `${name} is put away under “Archived games”. Nothing is deleted.`);
  const putAway = open ? closingFirst(owner, `archive ${id}`, archive) : archive;
  const part = `game ${id}`;
  const resume = () => owner.perform(part, "Opening the game…", () => enter(owner, id));
  const replay = () => location.assign(`/replay?game=${encodeURIComponent(id)}`);
  const tap = open ? resume : closingFirst(owner, part, resume);
  return html`<section class="card ${problem ? "trouble" : ""}" aria-label=${id}>
    <div class="entry played">
      <div><h3>${name}</h3><p class="aside">${particulars(one)}</p></div>
      ${given(!problem, () => button("Replay", replay, { look: "bare" }))}
      ${button("Archive", putAway, { look: "bare", disabled: owner.busy })}
      ${given(!problem, () => button(open ? "Go to the table" : "Resume", tap, { look, disabled: owner.busy }))}
      ${given(restorable, () => button("Restore and resume", tap, { look, disabled: owner.busy }))}
    </div>
    ${given(problem, () => trouble(one))}
    ${closing(owner, part, resume)} ${closing(owner, `archive ${id}`, archive)}
    ${news(owner, part)} ${given(open, () => seats(owner))}
  </section>`;
}

const trouble = ({ problem, restorable }) =>
  restorable
    ? html`<p class="warning">${RESTORABLE}</p><details><summary>What is wrong</summary><p>${withCode(problem)}</p></details>`
    : html`<p class="warning">${withCode(problem)}</p>`;
