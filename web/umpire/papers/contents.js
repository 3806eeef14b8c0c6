import { gamesLink } from "../../page/join.js";
import { button, html } from "../../page/lit.js";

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
const RULE_SETS_GROUP = "The game";

/** The drawer's first page. `own` has a line about each paper that the rule set adds. */
export function contents(own, onOpen) {
  const entry = ([title, words]) =>
    html`<li>${button(title, () => onOpen(title), { look: "bare" })}<span class="aside">${words}</span></li>`;
  const group = ([name, papers]) =>
    html`<h3 class="rubric">${name}</h3>
      <ul>${Object.entries(name === RULE_SETS_GROUP ? { ...papers, ...own } : papers).map(entry)}</ul>`;
  return html`<div class="contents" role="navigation" aria-label="Staff papers">${Object.entries(GROUPS).map(group)}</div>${gamesLink()}`;
}
