import { countdown } from "../../page/facts.js";
import { icon, sideMark } from "../../page/icons.js";
import { button, classes, given, html, keyed } from "../../page/lit.js";
import { capital, listed } from "../../page/words.js";
import { tabBar } from "../../player/tab-bar.js";
import { replayCard } from "../../replay/way-in.js";
import { Bridge } from "./bridge.js";
import { briefing } from "./briefing.js";
import { Buzzer } from "./buzzer.js";
import { dockyard, repairButton } from "./dockyard.js";
import { offerToBreakOff } from "./ending.js";
import { phaseName, sidesAwaited, unitOf } from "./fleet.js";
import { resultCard, scoreCard } from "./news.js";
import { sheets } from "./sheets.js";
import { signals, unreadSignals } from "./signals.js";

const TAB_ICONS = { Orders: "map", Sheets: "pencil", Signals: "letter", Briefing: "book" };
const IDLE = { consider: "Plan, then tap Done", damage: "Look, then tap Done" };

export function captainScreen(page) {
  const bridge = new Bridge(page);
  const buzzer = new Buzzer(page);
  const leaves = {
    Orders:
      () => html`${given(page.view.facts.result, () => [resultCard(page.view), replayCard(page)])}${offerToBreakOff(page)}
      ${bridge.orders(dockyard(page))}`,
    Sheets: () => html`${scoreCard(page.view)}${sheets(page.view, (ship) => repairButton(page, ship))}`,
    Signals: () => signals(page),
    Briefing: () => briefing(page, buzzer),
  };
  let moment = null;
  return () => {
    const { view, setup, status, memory } = page;
    // The clock is running, so a phase that calls for orders brings them to the front. So does the result.
    const now = `${view.turn} ${view.phase} ${Boolean(view.facts.result)}`;
    const pressing = view.facts.result || !["consider", "damage"].includes(view.phase);
    if (moment && moment !== now && pressing) memory.set("tab", "Orders");
    if (moment !== now) document.querySelector('.bridge[aria-label="Orders"]')?.scrollTo(0, 0);
    moment = now;
    const tab = Object.hasOwn(leaves, memory.get("tab", "")) ? memory.get("tab") : "Orders";
    bridge.follow();
    buzzer.follow();
    const leaf = leaves[tab]();
    const guessing = view.panels.terms.edition === 1940;
    const looks = classes({ reading: tab !== "Orders", guessing, firing: bridge.firing && !guessing });
    return html`<div class="screen player captain ${looks}" data-side=${setup.side} @keydown=${({ key }) => key === "Escape" && bridge.cancel()}>
      <header class="masthead">
        <h1>${sideMark(setup.side)}<span>${setup.title}</span></h1>
        ${given(status.timer, countdown)} ${given(!view.facts.result, () => doneButton(page))}
      </header>
      <main>
        <div class="state-of-play" role="status">
          <strong>Move ${view.turn} · ${phaseName(view.phase)}</strong>
          <span class="aside">${prompt(page, bridge)}</span>
        </div>
        <div class="ocean">${bridge.chart()}</div>
        ${keyed(tab, html`<section class="bridge" aria-label=${tab} tabindex="0">${leaf}</section>`)}
      </main>
      ${tabBar(TAB_ICONS, tab, (title) => page.remember("tab", title), { Signals: unreadSignals(page) })}
    </div>`;
  };
}

function prompt({ view }, bridge) {
  if (view.facts.result) return "The battle is over";
  if (view.facts.hands_off) return "Hands off the models";
  if (!doneAction(view)) return `Waiting for ${listed(sidesAwaited(view).map(capital))}`;
  if (bridge.busy) return view.phase.endsWith("half") ? "Steam each ship" : "Fire each ship’s guns";
  return IDLE[view.phase] ?? "Tap Done to go on";
}

const doneAction = (view) => view.actions.find(({ command }) => command.type === "done");

/** `ready` lights her side's lamp on the panel. */
function doneButton(page) {
  const { view } = page;
  const done = doneAction(view);
  const waiting = view.panels.commands.some((id) => unitOf(view, id).attrs.done);
  const label = html`<span class="box">${icon("tick")}</span>Done`;
  const say = () => page.send({ type: "ready" }, done.command);
  return button(label, say, { look: "ready", pressed: waiting && !done, disabled: !done || page.busy });
}
