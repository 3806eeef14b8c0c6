import { forcesTree, hasPlace, isOffTheMap } from "../forces/tree.js";
import { sideMark } from "../page/icons.js";
import { button, given, html, keyed } from "../page/lit.js";
import { idsOf } from "../page/troops.js";
import { count, seatName } from "../page/words.js";
import { plainBlocks } from "./block-cards.js";

/** Its name, and who commands it. */
export function formationCard(field, formation) {
  const { id, side, troops, name } = formation;
  const wishes = field.page.plan.wishes[id] ?? {};
  const seats = field.muster.answer.seats.filter((one) => one.side === side).map((one) => one.name);
  const hand = (seat) =>
    button(seatName(seat), () => field.wish(id, { seat }), { pressed: seat === (wishes.seat ?? formation.seat) });
  const newSeat = Array.from({ length: seats.length + 1 }, (_, n) => `${side} ${n + 2}`).find(
    (one) => !seats.includes(one),
  );
  const rename = ({ target }) => field.wish(id, { name: target.value.trim() || null });
  const ringed = idsOf(field.page.plan.blocks.filter(({ ring }) => id === `ring-${ring}-${side}`));
  return html`<section class="card chosen" aria-label="Command">
    <div class="named">
      ${sideMark(side)}${keyed(id, html`<input type="text" aria-label="Name" maxlength="200" .value=${name} @change=${rename} />`)}
      <span class="aside">${count(troops.length, "unit")}</span>
    </div>
    ${given(
      seats,
      () => html`<div class="row" role="group" aria-label="Commanded by">
        <span class="aside">Played by</span>
        ${seats.map(hand)}${button("A new player", () => field.wish(id, { seat: newSeat }), { disabled: !field.muster.fresh })}
        ${given(ringed, () => button("Break it up", () => field.mend(ringed, { ring: null })))}
      </div>`,
    )}
    ${field.chosen.ring?.others.map((other) => button(`I meant ${seatName(other)}'s blocks`, () => field.ringAgain(other)))}
    ${plainBlocks(
      field,
      field.blocks.filter((block) => troops.some((unit) => unit.id === `block-${block.id}`)),
    )}
    ${given(isOffTheMap(formation) || wishes.at, () => button(troops.some(hasPlace) ? "Put it elsewhere" : "Put it on the map", () => field.choose({ formation: id }, id)))}
  </section>`;
}

export const placingCard = (field, { id, name }) =>
  html`<section class="card urgent" aria-label="Setting out">
    <p>Tap the map where <strong>${name}</strong> stands${given(field.page.plan.blocks, () => ", or tap its blocks")}.</p>
    ${button("Leave it off the map", () => {
      field.wish(id, { at: null });
      field.choose({});
    })}
  </section>`;

export function formationList(field) {
  const line = (formation) => {
    const { id, side, name, seat, troops } = formation;
    const waiting = troops.filter((unit) => !hasPlace(unit)).length;
    const facts = [count(troops.length, "unit"), waiting && `${waiting} off the map`, seat && seatName(seat)];
    const label = html`${sideMark(side)}${name}<span class="aside">${facts.filter(Boolean).join(" · ")}</span>`;
    return html`<li>${button(label, () => field.choose({ formation: id }), { look: "line" })}</li>`;
  };
  return given(
    field.formations.toSorted((a, b) => b.side.localeCompare(a.side)),
    (
      all,
    ) => html`<section class="card" aria-label="Commands"><h2>Commands</h2><ul class="lines">${all.map(line)}</ul></section>
      <details class="card"><summary>Every unit</summary>${forcesTree(field.muster.answer)}</details>`,
  );
}
