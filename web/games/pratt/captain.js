import { countdown } from "../../page/facts.js";
import { icon, sideMark } from "../../page/icons.js";
import { button, classes, given, html, keyed } from "../../page/lit.js";
import { capital, listed } from "../../page/words.js";
import { idea } from "../../player/briefing.js";
import { replayCard } from "../../replay/way-in.js";
import { Bridge } from "./bridge.js";
import { Buzzer } from "./buzzer.js";
import { dockyard, repairButton } from "./dockyard.js";
import { phaseName, unitOf } from "./fleet.js";
import { resultCard, scoreCard } from "./news.js";
import { sheets } from "./sheets.js";
import { signals, unreadSignals } from "./signals.js";

const TAB_ICONS = { Orders: "map", Sheets: "pencil", Signals: "letter", Briefing: "book" };

export function captainScreen(page) {
  const bridge = new Bridge(page);
  const buzzer = new Buzzer(page);
  const leaves = {
    Orders: () => html`${resultCard(page.view)}${offerToBreakOff(page)}${bridge.orders()}${dockyard(page)}`,
    Sheets: () => html`${scoreCard(page.view)}${sheets(page.view, (ship) => repairButton(page, ship))}`,
    Signals: () => signals(page),
    Briefing: () => briefing(page, buzzer),
  };
  let moment = null;
  return () => {
    const { view, setup, status, memory } = page;
    // The clock is running, so a phase that calls for orders brings them to the front.
    const now = `${view.turn} ${view.phase} ${Boolean(view.facts.result)}`;
    if (moment && moment !== now && !["consider", "damage"].includes(view.phase)) memory.set("tab", "Orders");
    moment = now;
    const tab = Object.hasOwn(leaves, memory.get("tab", "")) ? memory.get("tab") : "Orders";
    bridge.follow();
    buzzer.follow();
    const leaf = leaves[tab]();
    const looks = classes({ reading: tab !== "Orders", guessing: view.panels.terms.edition === 1940 });
    return html`<div class="screen player captain ${looks}" data-side=${setup.side}>
      <header class="masthead">
        <h1>${sideMark(setup.side)}<span>${setup.title}</span></h1>
        ${given(status.timer, countdown)} ${doneButton(page)}
      </header>
      <main>
        <div class="state-of-play">
          <strong>Move ${view.turn} · ${phaseName(view.phase)}</strong>
          <span class="aside">${view.facts.result ? "The battle is over" : view.facts.now}</span>
        </div>
        <div class="ocean">${bridge.chart()}</div>
        ${keyed(tab, html`<section class="bridge" aria-label=${tab} tabindex="0">${leaf}</section>`)}
      </main>
      <nav class="tabs" aria-label="Pages">
        ${Object.entries(TAB_ICONS).map(
          ([
            title,
            name,
          ]) => html`<button type="button" aria-current=${title === tab} @click=${() => page.remember("tab", title)}>
            ${icon(name)} ${title} ${given(title === "Signals" && unreadSignals(page), badge)}
          </button>`,
        )}
      </nav>
    </div>`;
  };
}

const badge = (number) => html`<span class="badge">${number}<span class="unseen"> unread</span></span>`;

/** `ready` lights her side's lamp on the panel. */
function doneButton(page) {
  const { view } = page;
  const done = view.actions.find(({ command }) => command.type === "done");
  const waiting = view.panels.commands.some((id) => unitOf(view, id).attrs.done);
  const label = html`<span class="box">${icon("tick")}</span>Done`;
  const say = () => page.send({ type: "ready" }, done.command);
  return button(label, say, { look: "ready", pressed: waiting && !done, disabled: !done || page.busy });
}

const offersOf = ({ view }) => view.facts.breaking_off ?? [];

const offerToBreakOff = (page) =>
  given(
    !page.view.facts.result && offersOf(page).length > 0 && !offersOf(page).includes(page.setup.side),
    () => html`<section class="card urgent" aria-label="An offer">
      <div class="row spread">
        <p role="status">${listed(offersOf(page).map(capital))} offers to break off.</p>
        ${button("Agree", () => page.send({ type: "break-off" }), { disabled: page.busy })}
      </div>
    </section>`,
  );

function briefing(page, buzzer) {
  const { setup, view } = page;
  const offered = offersOf(page).includes(setup.side);
  const ending = () => html`<section class="card" aria-label="Ending the battle">
    <p>If both sides break off, the one that has lost less value wins. In a campaign it ends the day.</p>
    <div class="row">
      ${button(offered ? "You have offered to break off" : "Offer to break off", () => page.send({ type: "break-off" }), { disabled: page.busy || offered })}
    </div>
    <details>
      <summary>Concede</summary>
      ${button("Strike your colours", () => page.send({ type: "break-off", concede: true }), { disabled: page.busy })}
    </details>
  </section>`;
  return html`<h2 class="game-title">${setup.name}</h2>
    ${idea("General idea", setup.briefing.general)} ${idea("Special idea", setup.briefing.special)}
    ${idea("A move", HOW_TO_PLAY)} ${buzzer.switch()} ${resultCard(view)} ${given(!view.facts.result, ending)} ${replayCard(page)}`;
}

const HOW_TO_PLAY = `Consider, steam half a move, fire, see the damage, and steam the other half. Each phase ends at
the buzzer, or when every captain has tapped Done. A ship that gets no order keeps her course and speed.

A hit above the line makes fires, and one on or below it leaks. The seventh amidships is the end of her. A torpedo hits
any ship that its strip touches when a half-move ends.`;
