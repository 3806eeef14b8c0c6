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
    <aside class="queue" aria-label="Queue" ?inert=${Boolean(station.drawer)}>
      <button type="button" class="grip" aria-label="Enlarge the queue" aria-pressed=${raised}
        @click=${() => station.set({ queueRaised: !raised })}></button>
      <div class="cards">${queue}</div>
    </aside>
    ${given(station.drawer, (title) => drawer(papers, title, open))}
    <footer>${undo(station)}${tools}${bigButton(station, step)}</footer>
    ${photoInput(station)}
  </div>`;
}

/** A checklist, never a gate: any phase is a tap away. */
function phases(station) {
  const names = station.page.setup.rules.phases;
  const now = names.indexOf(station.view.phase);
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
function bigButton({ page, reading }, step) {
  const { label, detail, take } = reading ? { label: "Reading the table…" } : step;
  const face = html`<strong>${label}</strong> ${given(detail, () => html`<small>${detail}</small>`)}`;
  return button(face, take, { look: "next", disabled: !take || page.busy });
}
