import { sideMark } from "../page/icons.js";
import { given, html } from "../page/lit.js";
import { namesOf, unitsById } from "../page/troops.js";
import { capital, nameOf, seatName, spoken, valueInWords } from "../page/words.js";
import { working } from "../page/working.js";
import { provenanceInWords } from "./pane.js";
import { dispatch, report } from "./post.js";

/** What happened in the turn that is shown. */
export function events(replay) {
  const { entry, commander, record } = replay;
  const { rulings = [], rolls = [], pictures = [], dispatches = [], reports, facts } = entry;
  const hers = entry.beliefs.get(commander)?.reports ?? [];
  const isAlsoHers = (one) => hers.some((own) => ["time", "from", "text"].every((key) => own[key] === one[key]));
  const others = reports.filter((one) => !isAlsoHers(one));
  const part = (title, items, draw) => given(items, () => html`<h2 class="rubric">${title}</h2>${items.map(draw)}`);
  const quiet = [rulings, rolls, pictures, reports, hers, dispatches].every((list) => list.length === 0);
  return html`
    ${Object.entries(facts)
      .filter(([, value]) => typeof value !== "object")
      .map(([name, value]) => html`<p><em>${capital(spoken(name))}:</em> ${valueInWords(value)}</p>`)}
    ${part("In the post", dispatches, (one) => dispatch(replay, one))}
    ${part("Rulings", rulings, (one) => ruling(entry, one))}
    ${part("Dice thrown", rolls, ({ values }) => html`<p>${values.join(", ")}</p>`)}
    ${part(html`${sideMark(replay.seatOf(commander)?.side)}${seatName(commander ?? "")} read and wrote`, hers, (one) => report(replay, one))}
    ${part(record.seat ? "Dispatches" : "The umpire's notes", others, (one) => report(replay, one))}
    ${given(!record.times_known, () => html`<p class="aside">Some times of day are nominal, since no picture gives them.</p>`)}
    ${part("Source", pictures, source)} ${given(pictures, () => marks(entry))}
    ${given(quiet, () => html`<p class="empty">${entry.turn ? "Nothing was ruled or written in this turn." : "The troops as they were set out. Move the slider, or press Play."}</p>`)}`;
}

function ruling(entry, { time, title, units, targets, summary, dice, working: lines }) {
  const parties = [units, targets].map((ids) => namesOf(entry, unitsById(entry, ids))).filter(Boolean);
  const lead = [time, title, parties.join(" on "), dice.length && `dice ${dice.join(", ")}`];
  return html`<details class="card result">
    <summary><span><small>${lead.filter(Boolean).join(" · ")}</small> ${summary}</span></summary>
    ${working(lines)}
  </details>`;
}

const source = ({ name, sha256, taken }) =>
  html`<p><strong>${name}</strong> ${taken}<br /><small>SHA-256 ${sha256}</small></p>`;

const marks = ({ units }) =>
  html`<p class="aside">Pale troops are carried over from an earlier picture. A ring marks a doubt, or a guessed link.</p>
    <details class="card"><summary>Every position</summary>
      <ul>${units.filter((unit) => unit.provenance).map((unit) => html`<li>${nameOf(unit)}: <small>${provenanceInWords(unit.provenance)}</small></li>`)}</ul>
    </details>`;
