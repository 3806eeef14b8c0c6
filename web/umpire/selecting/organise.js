import { form, listFirst, nameField, numberField, numberIn, submitButton } from "../../page/forms.js";
import { TROOP_KINDS } from "../../page/kinds.js";
import { button, checkbox, given, html, keyed } from "../../page/lit.js";
import { reveal } from "../../page/reveal.js";
import { idsOf, lineage, onMap, standingOf } from "../../page/troops.js";
import { capital, seatName, spoken } from "../../page/words.js";
import { pieceOptions } from "../papers/recruiting.js";

const PATROL_MEN = 10;
const STRENGTHS = { men: "Men", lost: "Lost", gun_count: "Guns", guns_lost: "Guns lost", steps: "Steps" };

/** Every change to the selected troops that is no move and no ruling. */
export function organise(desk) {
  const { branches, chosen } = desk;
  const [only] = branches.length === 1 ? branches : [];
  const ofOneSide = branches.every(({ side }) => side === branches[0].side);
  const fold = html`<details class="organise" @toggle=${reveal}>
    <summary class="aside">Organise</summary>
    ${given(only, () => [amendment(desk, only), given(chosen.some(onMap), () => patrol(desk, only))])}
    ${given(ofOneSide, () => [newBody(desk), handOver(desk)])}
    ${block(desk)} ${endings(desk, ofOneSide)}
  </details>`;
  // What was typed for some troops must not stay for the next.
  return keyed(idsOf(branches).join(), fold);
}

function strengthsOf({ attrs }) {
  const always = "gun_count" in attrs ? ["guns_lost"] : ["men", "lost"];
  return Object.keys(STRENGTHS).filter((key) => key in attrs || always.includes(key));
}

function amendment(desk, one) {
  const keys = desk.body ? [] : strengthsOf(one);
  const shown = (key) => (key in one.attrs ? Math.round(one.attrs[key] * 100) / 100 : undefined);
  const save = (typed) => {
    const changed = keys.filter((key) => typed[key] && numberIn(typed[key]) !== shown(key));
    const strength = Object.fromEntries(changed.map((key) => [key, numberIn(typed[key])]));
    desk.change({ type: "amend", unit: one.id, name: typed.name, strength });
  };
  const fields = [
    nameField("Name", one.name),
    keys.map((key) => numberField(STRENGTHS[key], key, shown(key))),
    submitButton("Save", desk.page.busy),
  ];
  return keyed(JSON.stringify([one.name, keys.map(shown)]), form("Name and strength", "inline", save, fields));
}

function patrol(desk, { id }) {
  const detach = ({ men }) => desk.raise({ type: "detach", unit: id, men: numberIn(men) });
  const fields = [
    numberField("Men in the patrol", "men", PATROL_MEN, { required: true }),
    submitButton("Detach a patrol", desk.page.busy),
  ];
  return form("Patrol", "inline", detach, fields);
}

function newBody(desk) {
  const make = ({ name }) => desk.raise({ type: "form", units: idsOf(desk.branches), name });
  return form("New body", "inline", make, [
    nameField("A new body's name"),
    submitButton("Form a body", desk.page.busy),
  ]);
}

function handOver(desk) {
  const { view, branches } = desk;
  const { side } = branches[0];
  const seats = view.commanders.filter((one) => one.side === side);
  const outside = (body) => !lineage(view, body).some((one) => branches.includes(one));
  const bodies = view.bodies.filter((body) => body.side === side && outside(body));
  const ways = [
    ...(seats.length > 1 ? seats : []).map((one) => [`${seatName(one.seat)}'s command`, { seat: one.seat }]),
    ...bodies.map(({ id, name }) => [name, { body: id }]),
    ...(branches.some(({ parent }) => parent) ? [["No body", {}]] : []),
  ];
  const give = ({ target }) => {
    const [, fields] = ways[target.selectedIndex - 1];
    target.selectedIndex = 0;
    desk.change({ type: "hand-over", units: idsOf(branches), ...fields });
  };
  return given(
    ways,
    () => html`<select aria-label="Hand over to" ?disabled=${desk.page.busy} @keydown=${listFirst} @change=${give}>
      <option hidden>Hand over to…</option>
      ${ways.map(([label]) => html`<option>${label}</option>`)}
    </select>`,
  );
}

function block(desk) {
  const { chosen, branches, page } = desk;
  const amend = (some, fields) => desk.change(...some.map(({ id }) => ({ type: "amend", unit: id, ...fields })));
  const able = chosen.filter(({ piece }) => piece);
  const having = able.filter(({ on_table }) => on_table).length;
  const switchable = branches.filter((one) => one.piece || !chosen.includes(one));
  const tick = () =>
    checkbox("Played with a block", having === able.length, (on_table) => amend(switchable, { on_table }), {
      mixed: having > 0 && having < able.length,
    });
  const sort = ([unit]) =>
    html`<div class="inline">
      <select aria-label="Its kind" @keydown=${listFirst} @change=${({ target }) => amend([unit], { kind: target.value })}>
        ${[...new Set([...TROOP_KINDS, unit.kind])].map(
          (kind) => html`<option value=${kind} .selected=${kind === unit.kind}>${capital(spoken(kind))}</option>`,
        )}
      </select>
      <select aria-label="Its block" @keydown=${listFirst} @change=${({ target }) => amend([unit], { piece: target.value })}>
        <option hidden .selected=${!unit.piece}>Give it a block…</option>
        ${pieceOptions(page.setup, unit.side, unit.piece)}
      </select>
    </div>`;
  return [given(!desk.body && chosen.length === 1 && chosen, sort), given(able, tick)];
}

function endings(desk, ofOneSide) {
  const { view, branches } = desk;
  const standing = branches.filter((one) => standingOf(view, one).length);
  const removals = standing.map(({ id }) => ({ type: "remove", unit: id }));
  return html`<div class="row">
    ${given(removals, () => lastCommand(desk, "Take off the map", ...removals))}
    ${given(ofOneSide, () => lastCommand(desk, "Disband", { type: "disband", units: idsOf(branches) }))}
  </div>`;
}

/** A button whose commands leave nothing selected. */
export function lastCommand(desk, label, ...commands) {
  const give = async () => (await desk.change(...commands)) && desk.select([]);
  return button(label, give, { disabled: desk.page.busy });
}
