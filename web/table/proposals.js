import { apartMm } from "../map/geometry.js";
import { sideMark } from "../page/icons.js";
import { button, given, html, repeat } from "../page/lit.js";
import { onMap, unitsById } from "../page/troops.js";
import { capital, count, nameOf } from "../page/words.js";
import { bodyQuestion } from "./body-question.js";
import { crop } from "./camera.js";
import { clearedAway, clearedCard } from "./clearing.js";
import { comingsCard } from "./comings.js";

const ANSWERS = {
  move: ["Yes, it moved", "No"],
  exchange: ["Yes, exchanged", "No"],
  missing: ["It is gone", "It is still there"],
  new: ["Add it", "Nothing is there"],
  astray: ["Move the troops here", "I will move the block"],
  chore: ["Yes, done", "No"],
  order: ["Yes, so ordered", "No"],
};

export const sureProposals = (view) => view.proposals.filter((proposal) => !proposal.doubtful);

export const isChore = ({ kind }) => kind === "chore";

export const doubts = (view) => view.proposals.filter((proposal) => proposal.doubtful);

/** The doubts as they are asked: those about one body's identity together, those of a cleared table too, and every other alone. */
export function questions(view) {
  const cleared = clearedAway(view);
  return gathered(
    doubts(view),
    (one) => (cleared.includes(one) && "cleared") || (one.body ? `body ${one.body}` : one.id),
  );
}

export const changesInWords = (proposals) =>
  count(proposals.length, proposals.every(({ kind }) => kind === "move") ? "move" : "change");

/** A line about a block, which a tap finds on the map. */
export function findable(station, { unit, text, from, to }) {
  const [block] = unitsById(station.view, [unit]);
  const find = () => station.board.chart.frame([from, to].filter(Boolean));
  return button(html`${sideMark(block?.side)}<span>${text}</span>`, find, { look: "line" });
}

export function doubtCards(station) {
  const all = questions(station.view);
  const card = (asked) => {
    if (asked[0].body) return bodyQuestion(station, asked);
    return asked.length > 1 ? clearedCard(station, asked) : doubtCard(station, asked[0]);
  };
  const alone = all.filter((asked) => asked.length === 1).flat();
  return html`${repeat(all, ([{ id }]) => id, card)}${comingsCard(station, alone)}`;
}

function doubtCard(station, proposal) {
  const { view } = station;
  const disabled = station.page.busy;
  const awaited = (unit) => onMap(unit) && view.chores.some((one) => one.unit === unit.id && one.kind === "set-out");
  const missMm = (unit) => (awaited(unit) ? apartMm(unit, proposal.to) : Number.MAX_VALUE);
  const candidates = unitsById(view, proposal.candidates ?? []).sort((a, b) => missMm(a) - missMm(b));
  // While blocks are being set out, one in a strange place is more often astray than on the march.
  const astray = candidates.some(awaited);
  const [yes, no] = ANSWERS[astray ? "astray" : proposal.kind];
  const identity = station.identities[proposal.id] ?? candidates[0]?.id ?? "";
  const accept = () => {
    station.identities[proposal.id] = identity;
    station.confirm([proposal]);
  };
  // A block that the camera cannot find is more often hidden than gone.
  const [yesLook, noLook] = proposal.kind === "missing" || astray ? ["", "primary"] : ["primary", ""];
  return html`<section class="card doubt" aria-label="Camera doubt">
    ${crop(station, proposal)}
    <div>
      ${findable(station, astray ? { ...proposal, text: `This ${proposal.piece} is out of place` } : proposal)}
      <p class="aside">${[proposal.doubt, proposal.remark].filter(Boolean).map(capital).join(" · ")}</p>
    </div>
    ${given(proposal.kind === "new" && candidates, () => whichUnit(station, proposal, candidates, identity))}
    <div class="row">
      ${button(yes, accept, { look: yesLook, disabled })}
      ${button(no, () => station.dismiss([proposal]), { look: noLook, disabled })}
    </div>
  </section>`;
}

function whichUnit(station, { id }, candidates, identity) {
  const choose = ({ target }) => station.set({ identities: { ...station.identities, [id]: target.value } });
  return html`<select aria-label="Which unit it is" @change=${choose}>
    ${candidates.map((unit) => html`<option value=${unit.id} .selected=${unit.id === identity}>${nameOf(unit)}</option>`)}
    <option value="" .selected=${identity === ""}>A new unit</option>
  </select>`;
}

/** What the camera is sure of: a line for each body, with its blocks a tap away. */
export function movesCard(station) {
  const { view } = station;
  const sure = sureProposals(view);
  const bodyOf = ({ unit }) => view.bodies.find(({ id }) => id === unitsById(view, [unit])[0]?.parent);
  const groups = gathered(sure, (proposal) => bodyOf(proposal)?.id ?? proposal.id);
  const remarked = (group) => group.some(({ remark }) => remark);
  const line = (proposal) =>
    html`<li>
      <div>${findable(station, proposal)}${remarks([proposal])}</div>
      ${button("Wrong", () => station.dismiss([proposal]), { look: "bare", disabled: station.page.busy })}
    </li>`;
  const fold = (group, { name, side }) =>
    html`<li>
      <details>
        <summary>${sideMark(side)}<div>${name}: ${changesInWords(group)}${remarks(group)}</div></summary>
        <ul class="lines">${group.map(line)}</ul>
      </details>
    </li>`;
  const entry = (group) => (group.length > 1 ? fold(group, bodyOf(group[0])) : line(group[0]));
  return given(
    sure,
    () => html`<details class="card moves" open>
      <summary>The camera saw ${changesInWords(sure)}</summary>
      <ul class="lines">${groups.toSorted((a, b) => remarked(b) - remarked(a)).map(entry)}</ul>
    </details>`,
  );
}

const remarks = (proposals) =>
  [...new Set(proposals.map(({ remark }) => remark).filter(Boolean))].map(
    (remark) => html`<p class="remark">${remark}</p>`,
  );

function gathered(proposals, keyOf) {
  const groups = new Map();
  for (const proposal of proposals) groups.set(keyOf(proposal), [...(groups.get(keyOf(proposal)) ?? []), proposal]);
  return [...groups.values()];
}
