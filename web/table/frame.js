import { drawer } from "../page/drawer.js";
import { icon, iconButton } from "../page/icons.js";
import { button, classes, given, html } from "../page/lit.js";
import { capital, spoken } from "../page/words.js";
import { photoInput } from "./camera.js";

/** The layout that the umpire and the table share. Each part is a template, but `papers`, which is the drawer's tabs. */
export function frame(station, { masthead, board, queue, tools, step, papers, covered = false, phased = true }) {
  const open = (title) => station.set({ drawer: title });
  const toggleDrawer = () => open(station.drawer ? null : Object.keys(papers)[0]);
  station.board.chart.follow(station.view.turn);
  const raised = station.queueRaised;
  return html`<div class="screen station ${classes({ raised })}" ?inert=${covered}>
    <header class="masthead">
      ${masthead} ${iconButton("menu", "Staff papers", toggleDrawer, { look: "bare", pressed: Boolean(station.drawer) })}
    </header>
    ${given(phased, () => phases(station))}
    <main>${board}</main>
    ${queuePane(queue, { raised, covered: Boolean(station.drawer), onRaise: () => station.set({ queueRaised: !raised }) })}
    ${given(station.drawer, (title) => drawer(papers, title, open))}
    <footer>${undo(station)}${tools}${bigButton(station.page, station.reading ? { label: "Reading the table…" } : step)}</footer>
    ${photoInput(station)}
  </div>`;
}

/** The cards beside the map. On a phone they lie under it, and can be raised. */
export const queuePane = (cards, { raised, covered, onRaise }) =>
  html`<aside class="queue" aria-label="Queue" ?inert=${covered}>
    <button type="button" class="grip" aria-label="Enlarge the queue" aria-pressed=${raised} @click=${onRaise}></button>
    <div class="cards" tabindex="0" role="group" aria-label="Cards">${cards}</div>
  </aside>`;

let phaseInSight = null;

/** Some rule sets have more phases than a screen is wide. */
function showThePhase() {
  const now = document.querySelector('.phases [aria-current="step"]');
  const row = now?.parentElement;
  row?.scrollTo({ left: now.offsetLeft - row.offsetLeft - (row.clientWidth - now.offsetWidth) / 2 });
}

/** A checklist, never a gate: any phase is a tap away. */
function phases(station) {
  const names = station.page.setup.rules.phases;
  const now = names.indexOf(station.view.phase);
  if (station.view.phase !== phaseInSight) requestAnimationFrame(showThePhase);
  phaseInSight = station.view.phase;
  const item = (phase, index) =>
    html`<button type="button" aria-current=${index === now ? "step" : "false"} ?disabled=${station.page.busy}
      @click=${() => index !== now && station.change({ type: "advance", phase })}>
      ${given(index < now, () => icon("tick"))}${capital(spoken(phase))}
    </button>`;
  return html`<nav class="phases" aria-label="Phases">${names.map(item)}</nav>`;
}

function undo(station) {
  const what = station.undoWords ?? station.view.undo;
  const label = html`${icon("undo")}<span>Undo <small>${what}</small></span>`;
  return button(label, () => station.change({ type: "undo" }), { look: "undo", disabled: !what || station.page.busy });
}

/** A step with no `take` is one that waits for something else. */
export function bigButton(page, { label, detail, take }) {
  const face = html`<strong>${label}</strong> ${given(detail, () => html`<small>${detail}</small>`)}`;
  return button(face, take, { look: "next", disabled: !take || page.busy });
}
