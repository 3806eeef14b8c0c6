import { choices, countdown, facts } from "../page/facts.js";
import { icon, sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { capital, spoken } from "../page/words.js";
import { replayCard, replayNotice } from "../replay/way-in.js";
import { briefing, briefingIsNew } from "./briefing.js";
import { dispatches, markRead, unread } from "./dispatches.js";
import { FieldMap } from "./field-map.js";
import { Letter } from "./letter.js";
import { tabBar } from "./tab-bar.js";

const TAB_ICONS = { Map: "map", Dispatches: "letter", Briefing: "book" };

export function playerScreen(page) {
  const letter = new Letter(page);
  const map = new FieldMap(page, letter);
  const open = (tab) => page.remember("tab", tab);
  const show = (unit) => {
    map.select(unit);
    open("Map");
  };
  const showDispatch = (report) => {
    map.show(report);
    open("Map");
  };
  const leaves = {
    Dispatches: () => dispatches(page, letter, showDispatch),
    Briefing: () => [briefing(page, show), given(!page.borrowed, () => replayCard(page))],
  };
  return () => {
    const tab = page.memory.get("tab", "Map");
    if (tab === "Dispatches" && !document.hidden) markRead(page);
    return html`<div class="screen player" data-side=${page.setup.side}>
      ${masthead(page)} ${stateOfPlay(page)} ${given(page.view.question, (asked) => question(page, asked))}
      ${given(!page.borrowed && briefingIsNew(page, tab === "Briefing"), () => newBriefing(() => open("Briefing")))}
      ${given(!page.borrowed, () => replayNotice(page))}
      <main>
        ${map.draw(tab !== "Map")}
        ${given(leaves[tab], (leaf) => html`<div class="leaf" tabindex="0" role="group" aria-label=${tab}>${leaf()}</div>`)}
      </main>
      ${tabBar(TAB_ICONS, tab, open, { Dispatches: unread(page) })}
    </div>`;
  };
}

const newBriefing = (onRead) =>
  html`<section class="card urgent" aria-label="New briefing">
    <div class="row spread"><p role="status">You have a new briefing.</p>${button("Read it", onRead)}</div>
  </section>`;

function masthead(page) {
  const { ready, time } = page.view;
  const toggle = () => page.send({ type: "ready", ready: !ready });
  return html`<header class="masthead">
    <h1>${sideMark(page.setup.side)}<span>${page.setup.title}</span></h1>
    <time class="clock">${time}</time>
    ${button(html`<span class="box">${icon("tick")}</span>Ready`, toggle, { look: "ready", pressed: ready, disabled: page.busy })}
  </header>`;
}

/** Only an open table tells a player the turn and phase. */
function stateOfPlay({ view, status }) {
  return html`<div class="state-of-play" ?hidden=${!view.phase && Object.keys(view.facts).length === 0}>
    ${given(view.phase, (phase) => html`<strong>Turn ${view.turn} · ${capital(spoken(phase))}</strong>`)}
    ${given(status.timer, countdown)} ${facts(view.facts)}
  </div>`;
}

const question = (page, asked) =>
  html`<section class="card urgent" role="alert">
    <h2>${asked.prompt}</h2>
    ${choices(asked, (answer) => page.send(answer), page.busy)}
  </section>`;
