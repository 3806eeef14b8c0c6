import { rulingsOnOffer } from "../../fights/offers.js";
import { sightAndCommand } from "../../fog/who-sees.js";
import { apartMm, gapBetween } from "../../map/geometry.js";
import { facts } from "../../page/facts.js";
import { iconButton, sideMark } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { reveal } from "../../page/reveal.js";
import { bodyAbove, branchesOf, commanderOf, idsOf, onMap } from "../../page/troops.js";
import { capital, distanceInWords, figure, listed, seatName } from "../../page/words.js";
import { standingOrder } from "../../post/cards.js";
import { haltButton, marches, marchInWords } from "../moving/marches.js";
import { RouteSketch } from "../moving/route-sketch.js";
import { named } from "../ruling/working.js";
import { lastCommand, organise } from "./organise.js";
import { sightProfile } from "./sight-profile.js";

/** The shortest line from the selected troops to their targets, if both are on the map. */
export function gap(desk) {
  const [these, those] = [desk.chosen.filter(onMap), desk.targets.filter(onMap)];
  if (these.length === 0 || those.length === 0) return null;
  const ends = gapBetween(these, those);
  return { ends, text: distanceInWords(desk.page.setup, apartMm(...ends)) };
}

export function selectionCard(desk) {
  const { view, branches, targets } = desk;
  if (branches.length === 0 || desk.draft || desk.tool) return null;
  const above = targets.length === 0 && bodyAbove(view, branches);
  return html`<section class="card chosen" aria-label="Selection">
    <header>
      <h2>${sideMark(branches[0].side)}${desk.chosenName}</h2>
      ${given(above, () => button(`All of ${above.name}`, () => desk.selectBranch(above), { look: "bare up" }))}
      ${iconButton("close", "Clear the selection", () => desk.select([]), { look: "bare" })}
    </header>
    ${desk.chosen.length && targets.length ? pair(desk) : alone(desk)}
  </section>`;
}

const marchOf = (minutes) => (minutes > 1 ? `About ${figure(minutes)} minutes' march` : "A minute's march or so");

function pair(desk) {
  const { view, chosen, targets } = desk;
  const friends = chosen[0].side === targets[0].side;
  const two = friends && chosen.length === 1 && targets.length === 1;
  const fields = { unit: chosen[0].id, target: targets[0].id };
  const friendly = () => [
    lastCommand(desk, "Stack under it", { type: "stack", ...fields }),
    given(chosen[0].piece === targets[0].piece, () => lastCommand(desk, "Swap the two", { type: "swap", ...fields })),
  ];
  const apart = gap(desk);
  const minutes = apart && desk.marchingTime.over(chosen.filter(onMap), apartMm(...apart.ends));
  return html`<p class="range">
      ${given(apart, ({ text }) => html`<strong>${text}</strong> from`)} ${named(view, targets)}
    </p>
    <p class="aside">${whoSees(desk, targets)} ${given(minutes, () => `${marchOf(Math.round(minutes))}, edge to edge.`)}</p>
    <div class="row">
      ${rulingsOnOffer(desk, "both", friends ? "" : "primary")} ${addButton(desk)} ${given(two, friendly)} ${given(friends, () => merger(desk))}
    </div>
    ${sightProfile(desk)}`;
}

/** Like troops, a patrol and any unit, or two bodies, can be made one. */
function merger(desk) {
  const [these, those] = [desk.branches, branchesOf(desk.view, desk.targets)];
  const [[one], [other]] = [these, those];
  const alike = one.kind === other.kind || (one.kind === "patrol" && other.kind);
  const command = { type: "merge", unit: one.id, target: other.id };
  return given(these.length === 1 && those.length === 1 && alike, () => lastCommand(desk, "Merge into it", command));
}

function alone(desk) {
  const { chosen, branches } = desk;
  const standing = chosen.filter(onMap);
  const [only] = chosen.length === 1 ? chosen : [];
  const march = marches(desk.view).find(
    ({ troops }) => standing.length && standing.every((one) => troops.includes(one)),
  );
  const setOut = () => desk.setOut(idsOf(branches));
  const onTheMap = () => [
    button("Route", () => desk.takeUp(new RouteSketch(desk))),
    given(branches.includes(march?.marcher), () => haltButton(desk, march.marcher)),
  ];
  return html`<p class="aside">
      ${given(only?.condition, (words) => `${capital(words)}.`)} ${underWhom(desk)}
      ${standing.length ? whoSees(desk, chosen) : "Not on the map."}
      ${march ? `${capital(marchInWords(desk.page.setup, march))}.` : given(standing, () => "Drag to move, or tap a target.")}
    </p>
    <div class="row">
      ${given(standing.length === 0 && chosen, () => button("Set out", setOut, { look: "primary" }))}
      ${given(standing, onTheMap)} ${given(chosen, () => [rulingsOnOffer(desk, "unit", ""), addButton(desk)])}
    </div>
    ${given(branches.length === 1 && branches[0], (one) => standingOrder(desk, one))}
    ${desk.actions.buttons(desk.selectedId)} ${given(only, () => stack(desk, only))} ${organise(desk)} ${sightAndCommand(desk)} ${given(only, record)}`;
}

function underWhom({ view, branches }) {
  const seats = new Set(branches.map((one) => commanderOf(view, one)));
  const [seat] = seats;
  const several = view.commanders.filter(({ side }) => side === branches[0].side).length > 1;
  return given(several && seats.size === 1 && seat, () => `Under ${seatName(seat)}.`);
}

function whoSees({ view, edits }, units) {
  const watchers = [...new Set(units.flatMap((unit) => unit.known_by))];
  const sights = ({ seat, news }) =>
    news.some(
      (item) => item.kind === "sighting" && edits.tells(seat, item) && units.some(({ id }) => item.units.includes(id)),
    );
  const soon = view.commanders.filter((one) => !watchers.includes(one.seat) && sights(one));
  const said = [
    watchers.length > 0 && `Seen by ${listed(watchers.map(seatName))}.`,
    soon.length > 0 && `Sighted by ${listed(soon.map(({ seat }) => seatName(seat)))} at release.`,
  ];
  return said.filter(Boolean).join(" ") || "Not seen by the other side.";
}

/** The rest of its stack, since a tap on the map finds only the top block. */
function stack(desk, unit) {
  const top = unit.attrs.under ?? unit.id;
  const others = desk.blocks.filter((other) => other !== unit && [other.id, other.attrs.under].includes(top));
  const choose = (other) => button(other.name, () => desk.select([other]));
  return given(others, () => html`<div class="row"><span class="aside">Stacked with</span>${others.map(choose)}</div>`);
}

/** Its plain figures. What the rules keep for their own use, such as where its march began, means nothing to him. */
function record({ attrs }) {
  const plain = Object.entries(attrs).filter(([name, value]) => typeof value !== "object" && name !== "under");
  return given(
    plain,
    () =>
      html`<details @toggle=${reveal}><summary class="aside">Record</summary>${facts(Object.fromEntries(plain))}</details>`,
  );
}

function addButton(desk) {
  const { adding } = desk.selection;
  const toggle = () => desk.set({ selection: desk.selection.withAdding(!adding) });
  return button(adding ? "Done adding" : "Add troops", toggle, { pressed: adding });
}
