import { changeBoards, layoutOf } from "../../apparatus/changes.js";
import { foldedCard } from "../../apparatus/folded-card.js";
import { soundingBoard } from "../../apparatus/sounding-board.js";
import { button, given, html } from "../../page/lit.js";
import { perPage } from "../../page/per-page.js";
import { count } from "../../page/words.js";

const SOUNDED = ["fire", "sounding"];

const handOf = perPage(() => ({ sum: null, done: 0 }));

/** The product that is being drawn up or waits for its dice, or else that of this turn's latest ruling. */
function sumInHand({ draft, view }) {
  const last = view.rulings.at(-1);
  const ruling = draft ? draft.preview : (view.pending ?? (last?.turn === view.turn ? last : null));
  return ruling?.working?.find(({ figures }) => figures?.turns)?.figures;
}

const clicksInWords = (clicks) => `${count(Math.abs(clicks), "click")} ${clicks < 0 ? "back" : "on"}`;

/** A ruling's product on the dial. The card is there from the draft's start, so that the form below it never jumps. */
export function soundingCard(desk) {
  const sum = sumInHand(desk);
  if (!(sum || SOUNDED.includes(desk.draft?.procedure.name))) return null;
  const waiting = html`<p class="aside">A fire is worked here once its grade is picked or thrown, if it has any multiplier.</p>`;
  const stops = sum && stopsOf(desk, sum);
  const body = () => (sum ? given(layoutOf(desk.page).value, ({ pins }) => dial(desk, sum, stops, pins)) : waiting);
  return foldedCard(desk, "sounding", () => `On the Sounding Board: ${sum?.value ?? "–"}`, body);
}

/** Where the dial rests after each factor. It follows the knob as well as the screen. */
function stopsOf({ page, view }, sum) {
  const hand = handOf(page);
  const stops = [{ name: `Start at ${sum.start}`, pin: sum.start_pin }];
  for (const { factor, clicks } of sum.turns)
    stops.push({ name: `× ${factor}: ${clicksInWords(clicks)}`, pin: stops.at(-1).pin + clicks });
  if (hand.sum !== JSON.stringify(sum)) Object.assign(hand, { sum: JSON.stringify(sum), done: 0 });
  while (stops[hand.done]?.pin === view.sounding_board.pin) hand.done += 1;
  return stops.map((stop, n) => ({ ...stop, next: n === hand.done }));
}

function dial({ page, view }, sum, stops, pins) {
  const change = (changeFor) => changeBoards(page, changeFor);
  const wanted = stops.find(({ next }) => next)?.pin ?? null;
  const reachable = wanted !== null && wanted >= pins.lowest && wanted <= pins.highest;
  const advice =
    wanted === null ? `It comes to ${sum.value}.` : `Turn ${clicksInWords(wanted - (view.sounding_board.pin ?? 0))}.`;
  return html`<ol>${stops.map(({ name, next }) => html`<li aria-current=${next ? "step" : "false"}>${name}</li>`)}</ol>
    <p class="row spread">
      <span role="status">${advice}</span>
      ${button("Turn it for me", () => change(() => ({ pin: wanted })), { disabled: !reachable })}
    </p>
    ${soundingBoard(view.sounding_board, pins, change, wanted)}`;
}
