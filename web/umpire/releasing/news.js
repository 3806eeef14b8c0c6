import { overridesLine } from "../../fog/who-sees.js";
import { draft, draftBox, sendDraft } from "../../page/dispatch.js";
import { sideMark } from "../../page/icons.js";
import { button, checkbox, given, html } from "../../page/lit.js";
import { reveal } from "../../page/reveal.js";
import { groupByBody, unitsById } from "../../page/troops.js";
import { count, figure, seatName } from "../../page/words.js";
import { NewsEdits } from "./news-edits.js";
import { release } from "./release.js";

const WRITTEN = { report: "", dispatch: "Receives", outpost: "A courier sets out" };
const MOVES_TOGETHER = [2, 3, 5, 10, 15, 30];

/** What each commander is about to learn, to strike out or add to. */
export function newsCard(desk) {
  const { held, commanders } = desk.view;
  return html`<section class="card news" aria-label="News">
    <h2 class="rubric">${held ? "Held: at release they learn" : "Nothing is held back"}</h2>
    ${commanders.map((commander) => commanderLine(desk, commander))}
    ${commanders.map((commander) => [commanderItems(desk, commander), overridesLine(desk, commander)])}
    <details @toggle=${reveal}><summary>Other ways to go on</summary>${otherReleases(desk)}</details>
  </section>`;
}

const ofKind = (news, kind) => news.filter((item) => item.kind === kind);

function commanderLine(desk, { seat, side, news }) {
  const title = seatName(seat);
  return html`<details class="commander" aria-label="Line for ${title}">
    <summary>
      ${sideMark(side)}
      <span><strong>${title}</strong> <span class="aside">${digest(desk, seat, news)}</span></span>
    </summary>
    ${ofKind(news, "other").map(({ text }) => html`<p class="aside told">${text}</p>`)}
    ${byBody(desk, seat, ofKind(news, "enemy"), (name) => `Still sees ${name}`)}
    ${addition(desk, seat)}
  </details>`;
}

/** His own words for her. They go with the release, unless he sends them now or reads them aloud. */
function addition({ page, edits }, seat) {
  const key = NewsEdits.additionKey(seat);
  const written = draft(page, key);
  const disabled = page.busy;
  const others = () => [
    button("Send now", () => sendDraft(page, key, { to: [seat] }), { disabled }),
    button("Read aloud: clear it", () => page.remember(key, "")),
  ];
  return html`${draftBox(page, key, `Add a line for ${seatName(seat)}`, written.length > 80 ? 5 : 2)}
    <div class="row">${button("Draft what she sees and hears", () => edits.draftAccount(seat), { disabled })}${given(written, others)}</div>`;
}

/** Her first sightings and reports, each for his yes or no. */
function commanderItems(desk, { seat, side, news }) {
  const [sightings, reports] = [ofKind(news, "sighting"), news.filter(({ kind }) => kind in WRITTEN)];
  const added = draft(desk.page, NewsEdits.additionKey(seat));
  return given(
    sightings.length + reports.length > 0 || added,
    () => html`<div class="commander" role="group" aria-label="News for ${seatName(seat)}">
      <h3 class="rubric">${sideMark(side)}For ${seatName(seat)}</h3>
      ${byBody(desk, seat, sightings, (name) => html`<em>Sights</em> ${name}`)}
      ${reports.map((item) => choice(desk, seat, html`${given(WRITTEN[item.kind], (verb) => html`<em>${verb}</em> `)}${item.text}`, [item]))}
      ${given(added, () => html`<p class="told added">${added}</p>`)}
    </div>`,
  );
}

function digest({ edits }, seat, news) {
  const told = (kind) => ofKind(news, kind).filter((item) => edits.tells(seat, item)).length;
  const withheld = news.filter((item) => !edits.tells(seat, item)).length;
  const parts = [
    told("sighting") && count(told("sighting"), "first sighting"),
    told("enemy") && count(told("enemy"), "enemy change"),
    told("report") && count(told("report"), "report"),
    told("dispatch") && count(told("dispatch"), "dispatch", "dispatches"),
    withheld && `${withheld} withheld`,
    ...ofKind(news, "other").map(({ text }) => text.replace(/\.$/, "")),
  ];
  return parts.filter(Boolean).join(" · ") || "nothing new";
}

function choice({ edits }, seat, label, items) {
  const told = items.filter((item) => edits.tells(seat, item)).length;
  const all = told === items.length;
  return checkbox(label, all, (yes) => edits.decide(seat, items, yes), { mixed: told > 0 && !all });
}

/** One tick for each body, with its single units a tap away. */
function byBody(desk, seat, items, label) {
  const { view } = desk;
  const itemsOf = (units) => items.filter((item) => units.some(({ id }) => item.units.includes(id)));
  const groups = groupByBody(
    view,
    unitsById(
      view,
      items.flatMap((item) => item.units),
    ),
  );
  const singly = (units) =>
    html`<details>
      <summary>${count(units.length, "block")}</summary>
      ${units.map((unit) => choice(desk, seat, unit.name, itemsOf([unit])))}
    </details>`;
  return groups.map(
    ({ name, units }) => html`<div class="sighted">
      ${choice(desk, seat, label(units.length > 1 ? name : units[0].name), itemsOf(units))}
      ${given(units.length > 1, () => singly(units))}
    </div>`,
  );
}

function otherReleases(desk) {
  const { view, page } = desk;
  const disabled = page.busy || Boolean(view.pending);
  const minutes = view.turn_minutes;
  const run = (turns) =>
    button(`${figure(turns * minutes)} min`, () => desk.passTime({ type: "advance", turns }), { disabled });
  return html`<div class="row">
      ${button(`Release, and stay at ${view.time}`, () => release(desk, 0), { disabled })}
      ${button(`Go on to ${view.next_time} and release`, () => release(desk, 1), { disabled })}
    </div>
    <p class="aside">Run several moves together. The clock goes on, and the turn stays held:</p>
    <div class="row">${MOVES_TOGETHER.map(run)}</div>`;
}
