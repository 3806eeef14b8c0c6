import { enclosures } from "../page/dispatch.js";
import { sideMark } from "../page/icons.js";
import { button, given, html, repeat } from "../page/lit.js";
import { reveal } from "../page/reveal.js";
import { capital, seatName } from "../page/words.js";
import { foldedWorking } from "../umpire/ruling/working.js";
import { Composer } from "./composer.js";
import { PaperNote } from "./paper-note.js";
import { placesOf } from "./sketch.js";

const DELAYS_MINUTES = [5, 15, 60];

export const isRiding = ({ state }) => state === "riding";

export const title = ({ kind, paper, from, writer, to, addressee }) =>
  `${paper ? "Paper note" : capital(kind)}${writer ? ` from ${from ? seatName(from) : writer}` : ""} to ${to ? seatName(to) : addressee}`;

function standing({ state, due, minutes_left, received, opens, captor }) {
  if (state === "lost") return "lost";
  if (captor) return `captured by ${seatName(captor)}`;
  if (state === "sealed") return `sealed until ${opens}`;
  if (state === "read") return `arrived ${received}`;
  if (due === null) return "waits for you: one end is off the map";
  return minutes_left === 0 ? "arrives at release" : `due ${due}`;
}

/** One dispatch, folded, with all that he can do to it. */
function dispatchLine(desk, one) {
  const stamps = [one.false && "false", one.altered && "altered"].filter(Boolean);
  return html`<details class="in-the-bag" @toggle=${reveal}>
    <summary>
      ${sideMark(one.side)}
      <span>${title(one)} <span class="aside">${standing(one)}</span> ${stamps.map((word) => html`<strong class="stamp">${word}</strong>`)}</span>
    </summary>
    <p class="written">${one.text}</p>
    ${enclosures(desk.page, one)}
    <p class="aside">Written at ${one.time}.${given(one.touched_by, (seat) => ` Last touched by ${seatName(seat)}.`)}</p>
    ${given(one.working, foldedWorking)} ${controls(desk, one)}
  </details>`;
}

function controls(desk, one) {
  const disabled = desk.page.busy;
  const tamper = (label, fields) =>
    button(label, () => desk.change({ type: "tamper", dispatch: one.id, ...fields }), { disabled });
  if ((one.to || one.captor) && ["sealed", "read"].includes(one.state)) return null;
  if (one.state === "lost" || one.captor)
    return html`<div class="row">${tamper("Let it ride on", { fate: "restore" })}</div>`;
  const enemies = desk.view.commanders.filter(({ side }) => side !== one.side);
  const otherMeans = desk.page.setup.rules.means.filter((means) => means !== one.means);
  const alter = () => {
    Composer.alter(desk, one);
    if (placesOf(one).length > 1) desk.board.chart.frame(placesOf(one));
  };
  return html`<div class="row">
      ${button("Alter", alter)} ${tamper("Lose", { fate: "lose" })}
      ${enemies.map(({ seat }) => tamper(`Captured by ${seatName(seat)}`, { fate: "intercept", captor: seat }))}
      ${given(isRiding(one) && one.minutes_left !== 0, () => tamper("Deliver now", { fate: "deliver" }))}
      ${otherMeans.map((means) => tamper(`By ${means}`, { means }))}
    </div>
    <div class="row" role="group" aria-label="Delay">Delay ${DELAYS_MINUTES.map((delay_minutes) => tamper(`${delay_minutes} min`, { delay_minutes }))}</div>`;
}

export const dispatchLines = (desk, some) =>
  repeat(
    some,
    ({ id }) => id,
    (one) => dispatchLine(desk, one),
  );

export const soonestFirst = (some) => some.toSorted((a, b) => (a.minutes_left ?? -1) - (b.minutes_left ?? -1));

/** The drawer's tab. */
export function postBag(desk) {
  const { dispatches } = desk.view;
  const part = (heading, some) =>
    given(some, () => html`<h2 class="rubric">${heading}</h2>${dispatchLines(desk, some)}`);
  return html`<div class="row">
      ${button("Log a paper note", () => desk.takeUp(new PaperNote(desk)))}
      ${button("Write a report or a forgery", () => desk.takeUp(new Composer(desk)))}
    </div>
    ${part("On their way", soonestFirst(dispatches.filter(isRiding)))}
    ${part(
      "Standing orders",
      dispatches.filter((one) => one.standing),
    )}
    ${part("Earlier", dispatches.filter((one) => !isRiding(one) && !one.standing).toReversed())}
    ${given(dispatches.length === 0, () => html`<p class="empty">No courier has ridden yet.</p>`)}`;
}
