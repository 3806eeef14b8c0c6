/** The card of the chosen piece, and the big button's step for its order. */

import { sideMark } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { capital, count } from "../../page/words.js";
import { atTarget, frontsAfter, inPlace, questions } from "./orders.js";
import { ARMS, armOf, GROUNDS, isGun } from "./signs.js";
import { squareForm } from "./square-form.js";
import { FRONTS, frontOf, rectangle, shifted } from "./squares.js";

const BEHIND = { north: [0, -1], east: [-1, 0], south: [0, 1], west: [1, 0] };

export function choiceCard(mover) {
  const { piece, reserve, chosen, corner } = mover;
  const ours = reserve || piece?.side === mover.side;
  const title = corner
    ? `${mover.subject}, ${count(mover.corps.length, "square")}`
    : piece
      ? `${ARMS[armOf(piece)][0]} on ${chosen}`
      : "From the reserve";
  return html`<section class="card ${piece || reserve ? "chosen" : ""}" aria-label="Choice">
    ${given(piece || reserve, () => html`<h2>${sideMark(piece?.side ?? mover.side)}${title}</h2>`)}
    ${given(piece && !corner, () => html`<p class="aside">${particulars(mover)}</p>`)}
    ${given(ours && mover.settingUp && !mover.deployed, () => deploying(mover))} ${given(ours && mover.mayMove, () => ordering(mover))}
    ${given(!piece && !reserve, () => html`<p class="aside">${invitation(mover)}</p>${reserves(mover)}`)}
    ${squareForm("Choose", (squares) => mover.type(squares))}
  </section>`;
}

function invitation({ settingUp, deployed, mayMove }) {
  if (deployed) return "Your army is set up. Play begins when the enemy’s is too.";
  if (settingUp) return "Tap a piece, then its new square. It is secret.";
  return mayMove
    ? "Tap a piece to see where it can go. Take any actions first: the march ends the turn."
    : "Tap a piece to look at it.";
}

function particulars({ piece, chosen, position }) {
  const { bridges, spiked, unsupplied, principal, turned, acted, marched } = piece.attrs;
  const beside = rectangle(shifted(chosen, [-1, -1]), shifted(chosen, [1, 1])).map((one) => position.pieces.get(one));
  return [
    piece.name,
    `faces ${frontOf(piece)}`,
    GROUNDS[position.groundAt(chosen)]?.[0].toLowerCase(),
    isGun(piece) &&
      beside.some((one) => one && one !== piece && one.side === piece.side && isGun(one)) &&
      "in a battery",
    bridges !== undefined && count(bridges, "bridge"),
    spiked && "spiked",
    principal && "the principal piece",
    unsupplied && `${count(unsupplied, "turn")} without supply`,
    (turned || acted) && "has acted",
    marched && "has marched",
    position.threatened.includes(chosen) && "threatened",
  ]
    .filter(Boolean)
    .join(" · ");
}

const offer = (mover, { label, move, words }) =>
  button(label, () => mover.give(move, words), { disabled: mover.page.busy });

function ordering(mover) {
  const { target, piece, corner, chosen, position, reserve } = mover;
  if (mover.wantsCorner) return html`<p role="status">Tap the opposite corner of the corps.</p>`;
  if (target) return targeting(mover);
  if (reserve)
    return html`<p role="status">${mover.destinations.length ? "Tap a marked square." : "No reserve can enter now."}</p>`;
  if (corner && mover.corps.some((one) => position.pieces.get(one)?.side !== mover.side)) {
    return html`<p class="warning">A corps fills its rectangle with pieces of its own side.</p>`;
  }
  const behind = shifted(chosen, BEHIND[frontOf(piece)]);
  const crewed =
    !corner && (isGun(piece) || piece.kind === "wagon") && position.pieces.get(behind)?.side === piece.side;
  return html`${given(corner, () => html`<p class="aside">The dots show where the ringed corner can go. A wheel is about that corner.</p>`)}
    <div class="row">
      ${inPlace(mover).map((one) => offer(mover, one))}
      ${given(crewed, () => button("With its crew", () => mover.choose(chosen, { corner: behind })))}
      ${given(!corner, () => button("Form a corps", () => mover.set({ wantsCorner: true })))}
    </div>`;
}

function targeting(mover) {
  const [first, ...more] = atTarget(mover);
  const back = button("Back", () => mover.back());
  if (!first)
    return html`<div class="row">${given(!mover.view.panels.general, () =>
      questions(mover)
        .slice(1)
        .map((one) => offer(mover, one)),
    )}${back}</div>`;
  const goOn = [first, ...more]
    .filter(({ move }) => move.to && !mover.view.panels.general && !mover.view.panels.options.one_change)
    .map((one) => ({ ...one, label: `${one.label}, and go on`, move: { ...one.move, go_on: true } }));
  const marches = mover.piece && !mover.corner && mover.destinations.includes(mover.target) && !isGun(mover.piece);
  const front = (one) =>
    button(capital(one), () => mover.set({ front: one }), { pressed: one === (mover.front ?? frontOf(mover.piece)) });
  return html`${given(marches && frontsAfter(mover).length > 1, () => html`<div class="row"><span class="aside">Then face</span><div class="segments" role="group" aria-label="Front after the march">${frontsAfter(mover).map(front)}</div></div>`)}
    ${given(marches && mover.position.threatened.includes(mover.target), () => html`<p class="warning">The enemy threatens ${mover.target}.</p>`)}
    <div class="row">${[...more, ...goOn].map((one) => offer(mover, one))}${back}</div>`;
}

function deploying(mover) {
  const face = (front) =>
    button(`Face ${front}`, () => mover.deploy(mover.chosen, front), { disabled: mover.page.busy });
  if (mover.reserve) return html`<p role="status">Tap its square.</p>`;
  return html`<div class="row">
    ${FRONTS.filter((front) => front !== frontOf(mover.piece)).map(face)}
    ${button("Keep in reserve", () => mover.deploy(null), { disabled: mover.page.busy })}
  </div>`;
}

function reserves(mover) {
  const waiting = mover.view.units.filter(({ attrs }) => attrs.reserve);
  const arms = [...new Set(waiting.map(armOf))].map((arm) => waiting.filter((unit) => armOf(unit) === arm));
  const one = (units) =>
    button(`${ARMS[armOf(units[0])][0]} in reserve: ${units.length}`, () =>
      mover.choose(null, { reserve: units[0].id }),
    );
  return given(
    (mover.mayMove || (mover.settingUp && !mover.deployed)) && arms,
    () => html`<div class="row">${arms.map(one)}</div>`,
  );
}

/** The big button's step for the order in hand, if there is one. */
export function orderStep(mover) {
  const [order] = mover.mayMove ? atTarget(mover) : [];
  const detail = mover.view.panels.general ? "as a plan" : order?.move.to && "and end the turn";
  const [why] = mover.mayMove && mover.target && !mover.view.panels.general ? questions(mover) : [];
  if (!order && why) return { label: why.label, detail: "The rules forbid it", take: () => mover.give(why.move) };
  return order && { label: order.label, detail, take: () => mover.give(order.move, order.words) };
}

/** Gives a function for each painting, which scrolls the cards to their top when the turn or the choice is new. */
export function choiceInSight(mover) {
  let shown = null;
  return () => {
    const { view, chosen, corner, wantsCorner, target, reserve } = mover;
    const now = [view.turn, view.phase, view.facts.winner, chosen, corner, wantsCorner, target, reserve].join();
    if (now !== shown) document.querySelector(".queue .cards")?.scrollTo(0, 0);
    shown = now;
  };
}
