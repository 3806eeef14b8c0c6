import { button, given, html } from "../page/lit.js";
import { importCard } from "./import.js";
import { news, secondTap } from "./parts.js";
import { seats } from "./seats.js";

const WHAT_CLOSING_DOES = "Nothing is lost, but its players must wait until it is resumed, and then reload.";

export function games(owner) {
  const listed = owner.view.games;
  const open = listed.find((game) => game.open);
  const [first, ...rest] = open ? [open, ...listed.filter((game) => game !== open)] : listed;
  return html`
    ${given(first, () => html`<h2 class="rubric">${open ? "On the table" : "Played last"}</h2>${game(owner, first, "primary")}`)}
    ${given(rest, () => html`<h2 class="rubric">Other games</h2>${rest.map((one) => game(owner, one, ""))}`)}
    <h2 class="rubric">Start a new game</h2>
    <section class="card" aria-label="Quick start">
      <div class="entry">
        <div><h3>Your own battle</h3><p>From a picture of your map, and one of your blocks on it.</p></div>
        ${button("Quick start", () => location.assign("/start"), { look: first ? "" : "primary" })}
      </div>
    </section>
    <section class="card" aria-label="A past game">
      <div class="entry">
        <div><h3>A past game</h3><p>From photographs or a video of it.</p></div>
        ${button("Digitise", () => location.assign("/digitise"))}
      </div>
    </section>
    ${importCard(owner)}
    ${owner.view.scenarios.map((one) => scenario(owner, one))}
    ${given(
      owner.view.archived,
      (all) => html`<details class="card"><summary>Archived games (${all.length})</summary>
      <ul class="lines">${all.map((one) => archived(owner, one))}</ul>
    </details>`,
    )}`;
}

const particulars = ({ id, rules_title, turn, time }) =>
  [turn && `Turn ${turn}, ${time}`, rules_title, id].filter(Boolean).join(" · ");

const change = (owner, id, how, doing) =>
  owner.perform(`game ${id}`, doing, async () => {
    await owner.post(`games/${encodeURIComponent(id)}/${how}`);
  });

const archived = (owner, one) =>
  html`<li aria-label=${one.id}>
    <span>${one.name} <span class="aside">${particulars(one)}</span></span>
    ${button("Bring back", () => change(owner, one.id, "bring-back"), { look: "bare", disabled: owner.busy })}
  </li>`;

function game(owner, one, look) {
  const { id, name, open, problem, restorable } = one;
  const archive = () => change(owner, id, "archive", "Archiving…");
  const putAway = open ? closingFirst(owner, `archive ${id}`, archive) : archive;
  const part = `game ${id}`;
  const resume = () => owner.perform(part, "Opening the game…", () => enter(owner, id));
  const replay = () => location.assign(`/replay?game=${encodeURIComponent(id)}`);
  const tap = open ? resume : closingFirst(owner, part, resume);
  return html`<section class="card ${problem ? "trouble" : ""}" aria-label=${id}>
    <div class="entry">
      <div><h3>${name}</h3><p class="aside">${particulars(one)}</p></div>
      ${given(!problem, () => button("Replay", replay, { look: "bare" }))}
      ${button("Archive", putAway, { look: "bare", disabled: owner.busy })}
      ${given(!problem, () => button(open ? "Go to the table" : "Resume", tap, { look, disabled: owner.busy }))}
      ${given(restorable, () => button("Restore and resume", tap, { look, disabled: owner.busy }))}
    </div>
    ${given(problem, () => html`<p class="warning">${problem}</p>`)}
    ${closing(owner, part, resume)} ${closing(owner, `archive ${id}`, archive)}
    ${news(owner, part)} ${given(open, () => seats(owner))}
  </section>`;
}

function scenario(owner, { name, title, rules_title, briefing }) {
  const part = `scenario ${name}`;
  const start = () =>
    owner.perform(part, "Setting out the game…", async () => {
      const { id } = await owner.post("games", JSON.stringify({ scenario: name }));
      await enter(owner, id);
    });
  return html`<section class="card" aria-label=${title}>
    <div class="entry">
      <div><h3>${title}</h3><p class="aside">${rules_title}</p></div>
      ${button("Start", closingFirst(owner, part, start), { disabled: owner.busy })}
    </div>
    ${closing(owner, part, start)} ${news(owner, part)} ${given(briefing, () => html`<p class="briefing">${briefing}</p>`)}
  </section>`;
}

/** One tap is enough, unless it would turn somebody out of another game. */
const closingFirst = (owner, part, act) => () =>
  owner.view.seats.some((one) => one.connected) ? owner.ask(part) : act();

const closing = (owner, part, act) =>
  secondTap(owner, part, `This closes the game on the table. ${WHAT_CLOSING_DOES}`, "Close it and go on", act);

async function enter(owner, id) {
  const { token } = await owner.post(`games/${encodeURIComponent(id)}/open`);
  location.assign(`/#${token}`);
}
