import { fieldCard } from "../fights/field-card.js";
import { latestResult, ruledInThisTurn } from "../fights/results.js";
import { facts } from "../page/facts.js";
import { given } from "../page/lit.js";
import { arrivalCards, couriersCard } from "../post/cards.js";
import { choresCard, setOutCard } from "../table/chores.js";
import { resumeCard, screensCard } from "../table/clearing.js";
import { deviceProblems } from "../table/devices.js";
import { emptySeatsCard } from "../table/empty-seats.js";
import { markersCard } from "../table/markers.js";
import { doubtCards, movesCard } from "../table/proposals.js";
import { unseenCard } from "../table/unseen-ground.js";
import { briefingCard } from "./briefing/briefing-card.js";
import { letterCards } from "./briefing/letters.js";
import { marchesCard } from "./moving/marches.js";
import { newsCard } from "./releasing/news.js";
import { idleRoll } from "./ruling/idle-roll.js";
import { draftCard, pendingCard } from "./ruling/ruling-card.js";
import { selectionCard } from "./selecting/selection-card.js";

/** All that wants the umpire, most urgent first. None of it blocks the rest. */
export function queue(desk) {
  const { view } = desk;
  const underWay = view.held || ruledInThisTurn(view);
  return [
    desk.tool?.card?.(),
    briefingCard(desk),
    resumeCard(desk),
    idleRoll(desk),
    desk.page.game.overRuling?.(desk),
    draftCard(desk),
    pendingCard(desk),
    selectionCard(desk),
    latestResult(desk),
    desk.page.game.cards?.(desk),
    arrivalCards(desk),
    given(underWay, () => choresCard(desk)),
    doubtCards(desk),
    desk.contacts.card(),
    setOutCard(desk),
    marchesCard(desk),
    movesCard(desk),
    unseenCard(desk),
    markersCard(desk),
    given(view.held, () => fieldCard(desk)),
    // Orders are what a turn begins with, and news what a held one ends with.
    given(view.held, () => newsCard(desk)),
    letterCards(desk),
    given(view.turn === 1, () => emptySeatsCard(desk)),
    given(view.turn === 1 && view.chores.length === 0, () => screensCard(desk)),
    couriersCard(desk),
    given(!underWay, () => choresCard(desk)),
    given(!view.held, () => fieldCard(desk)),
    given(!view.held, () => newsCard(desk)),
    deviceProblems(view),
    given(desk.chosen.length === 0, () => desk.actions.buttons(null)),
    facts(view.facts),
  ];
}
