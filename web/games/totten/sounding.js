import { Fetched, perPage } from "../../apparatus/fetched.js";
import { soundingBoard } from "../../apparatus/sounding-board.js";
import { button, given, html } from "../../page/lit.js";
import { count } from "../../page/words.js";

const layoutOf = perPage((page) => new Fetched(page, "boards"));
const handOf = perPage(() => ({ turning: Promise.resolve(), open: false, sum: null, done: 0 }));

/** The product that is being drawn up, or else that of this turn's latest ruling. */
function sumInHand({ draft, view }) {
  const last = view.rulings.at(-1);
  const working = draft ? draft.preview?.working : last?.turn === view.turn && last.working;
  return (working || []).find(({ figures }) => figures?.turns)?.figures;
}

const clicksInWords = (clicks) => `${count(Math.abs(clicks), "click")} ${clicks < 0 ? "back" : "on"}`;

/** A ruling's product on the dial, factor by factor. It follows the knob as well as the screen. */
export function soundingCard(desk) {
  const sum = sumInHand(desk);
  if (!sum) return null;
  const { page, view } = desk;
  const hand = handOf(page);
  const stops = [{ name: `Start at ${sum.start}`, pin: sum.start_pin }];
  for (const { factor, clicks } of sum.turns)
    stops.push({ name: `× ${factor}: ${clicksInWords(clicks)}`, pin: stops.at(-1).pin + clicks });
  if (hand.sum !== JSON.stringify(sum)) Object.assign(hand, { sum: JSON.stringify(sum), done: 0 });
  while (stops[hand.done]?.pin === view.sounding_board.pin) hand.done += 1;
  const wanted = stops[hand.done]?.pin ?? null;
  const stop = ({ name }, n) => html`<li aria-current=${n === hand.done ? "step" : "false"}>${name}</li>`;
  const toggle = ({ target }) => {
    hand.open = target.open;
    page.draw();
  };
  const change = (changeFor) => turn(page, changeFor);
  const dial = ({ pins }) => {
    const reachable = wanted !== null && wanted >= pins.lowest && wanted <= pins.highest;
    return html`<ol>${stops.map(stop)}</ol>
      <p class="row spread">
        <span role="status">${wanted === null ? `It comes to ${sum.value}.` : `Turn ${clicksInWords(wanted - (view.sounding_board.pin ?? 0))}.`}</span>
        ${given(reachable, () => button("Turn it for me", () => change(() => ({ pin: wanted }))))}
      </p>
      ${soundingBoard(view.sounding_board, pins, change, wanted)}`;
  };
  return html`<details class="card sounding" ?open=${hand.open} @toggle=${toggle}>
    <summary>On the Sounding Board: ${sum.value}</summary>${given(hand.open && layoutOf(page).value, dial)}
  </details>`;
}

function turn(page, changeFor) {
  const hand = handOf(page);
  const send = () => page.api.post("boards", changeFor(page.view)).then(() => page.refresh());
  hand.turning = hand.turning.then(() => page.attempt(send));
}
