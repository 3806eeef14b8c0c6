import { gamesLink } from "../page/join.js";
import { button, html } from "../page/lit.js";

const GROUPS = {
  "Troops and orders": {
    Roster: "Find, add or set out troops",
    Briefings: "What each side is told",
    Post: "Couriers, and your own dispatches",
    Notes: "Talk with the players",
  },
  Fights: {
    Rules: "Make any ruling",
    Tables: "Your club's own",
    Rulings: "All that has been done",
    Boards: "The Firing Board and its like",
  },
  "The table": { Camera: "Photos, or play on screens", Devices: "Dice, tray and panel" },
  "The game": { Seats: "QR codes, and more players", Replay: "End the game, and go over it" },
};
const RULE_SETS_GROUP = "Fights";

/** The drawer's first page. A rule set's own papers, which have no line here, stand with the fights. */
export function contents(titles, onOpen) {
  const own = titles.filter((title) => !Object.values(GROUPS).some((papers) => title in papers));
  const entry = (title, words = "This rule set's own") =>
    html`<li>${button(title, () => onOpen(title), { look: "bare" })}<span class="aside">${words}</span></li>`;
  const group = ([name, papers]) =>
    html`<h3 class="rubric">${name}</h3>
      <ul>
        ${Object.entries(papers).map(([title, words]) => entry(title, words))}
        ${name === RULE_SETS_GROUP ? own.map((title) => entry(title)) : null}
      </ul>`;
  return html`<div class="contents" role="navigation" aria-label="Staff papers">${Object.entries(GROUPS).map(group)}</div>${gamesLink()}`;
}
