/** How the game stands, for the sides' pages and the table's alike. */

import { sideMark } from "../../page/icons.js";
import { checkbox, given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { replayCard } from "../../replay/way-in.js";
import { lastTurn, news } from "./record.js";

const SIDES = ["red", "blue"];

export const stateOfPlay = (view) => html`<p class="to-move" role="status">${toMove(view)}</p>`;

function toMove(view) {
  const { winner } = view.facts;
  if (view.facts["setting up"]) return html`Setting up`;
  const side = winner ?? view.phase;
  return html`<span>Turn ${view.turn}</span> ${sideMark(side)}${capital(side)} ${winner ? "has won" : "to move"}`;
}

export function situationCard({ view, page, side: ours }) {
  const { facts, panels } = view;
  const of = (side, foe) => [
    facts.holding?.[side] &&
      !facts.winner &&
      `${capital(side)} holds ${capital(foe)}’s fortress, and wins if it keeps it through a turn.`,
    facts.besieging?.[side] && `${capital(side)}’s siege: ${facts.besieging[side]} of ${panels.siege_moves} moves.`,
    panels.cut_off?.includes(side) && `${capital(side)} is cut off on every line.`,
    ...(panels.lost_provinces?.[side] ?? []).map((name) => `${capital(side)} has lost ${name}.`),
  ];
  const lines = [
    ...of(...SIDES),
    ...of(...SIDES.toReversed()),
    panels.must_fight && "A strike or shot is possible, and must be made.",
  ];
  if (facts.winner) {
    return html`<section class="card urgent victory" aria-label="Victory" aria-live="polite">
      <h2>${sideMark(facts.winner)}${capital(facts.winner)} wins</h2><p>${capital(panels.victory)}.</p>
    </section>${replayCard(page)}`;
  }
  const last = lastTurn(view);
  const theirs = last && last.side !== ours ? [`${capital(last.side)}: ${last.moves}`] : [];
  return given(
    [...theirs, ...news(view), ...lines.filter(Boolean)],
    (all) =>
      html`<section class="card urgent" aria-label="News" aria-live="polite">${all.map((line) => html`<p>${line}</p>`)}</section>`,
  );
}

export function lookCard({ page, view }) {
  const most = view.panels.options.losses_to_win;
  const lost = (side) => `${capital(side)} has lost ${view.facts.losses?.[side] ?? 0}${most ? ` of ${most}` : ""}`;
  return html`<section class="card" aria-label="The board">
    ${checkbox("Shade the squares that the enemy threatens", page.memory.get("threats", true), (on) => page.remember("threats", on))}
    <p class="aside">${SIDES.map(lost).join(" · ")}</p>
  </section>`;
}
