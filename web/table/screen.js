import { drawLabels, troopLabels } from "../map/labels.js";
import { symbol } from "../map/symbols.js";
import { dispatch } from "../page/dispatch.js";
import { countdown, facts } from "../page/facts.js";
import { iconButton } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { particulars } from "../page/particulars.js";
import { unitsById } from "../page/troops.js";
import { idea } from "../player/briefing.js";
import { replayCard } from "../replay/way-in.js";
import { readTable } from "./camera.js";
import { choresCard, setOutCard, toSetOut } from "./chores.js";
import { resumeCard } from "./clearing.js";
import { deviceProblems } from "./devices.js";
import { emptySeatsCard } from "./empty-seats.js";
import { frame } from "./frame.js";
import { markersCard } from "./markers.js";
import { tablePapers } from "./papers.js";
import { doubtCards, movesCard } from "./proposals.js";
import { differences } from "./scene.js";
import { Station } from "./station.js";
import { cameraStep, openDoubts } from "./steps.js";
import { unseenCard } from "./unseen-ground.js";

const REPORTS_SHOWN = 5;

/** The page of a game with no umpire. It shows only what is public, so anybody may look at it. */
export function tableScreen(page) {
  const station = new Station(page);
  const papers = {
    Briefing: () => idea("General idea", page.setup.briefing.general),
    ...tablePapers(station),
    Replay: () => replayCard(page),
  };
  return () =>
    frame(station, {
      masthead: masthead(page),
      board: station.board.draw((lens) => scene(station, lens)),
      queue: queue(station),
      tools: iconButton("camera", "Read the table again", () => readTable(station), { disabled: page.busy }),
      step: nextStep(station),
      papers,
    });
}

function masthead(page) {
  const { view, setup, status } = page;
  const run = async (running) => (await page.send({ type: "timer", running })) && page.refreshStatus();
  const timer = ({ running }) =>
    html`${countdown(status.timer)}${button(running ? "Pause" : "Start", () => run(!running), { disabled: page.busy })}`;
  return html`<div class="time"><time class="clock">${view.time}</time><small>Turn ${view.turn}</small></div>
    <h1><span>${setup.name}</span></h1>
    ${given(status.timer, timer)}`;
}

function scene(station, lens) {
  const { view, blocks, selectedId } = station;
  const wanted = new Set(toSetOut(view).map(({ unit }) => unit));
  const ring = ({ id }) => (id === selectedId && "chosen") || (wanted.has(id) && "wanted");
  const { under, over, obstacles } = differences(view, lens);
  return [
    under,
    blocks.map((unit) => symbol(unit, lens, { ring: ring(unit) })),
    over,
    drawLabels(troopLabels(view, blocks, lens), [...blocks, ...obstacles], lens),
    station.actions.spots(selectedId, lens),
  ];
}

function queue(station) {
  const { view, page, selectedId } = station;
  const reports = view.reports.slice(-REPORTS_SHOWN).toReversed();
  return html`${given(!view.undo, () => emptySeatsCard(station))}<section class="card">
      ${unitsById(view, [selectedId]).map(particulars)}${facts(view.facts)}${station.actions.buttons(selectedId)}
      <p class="aside">Move the blocks and read the table, or let the players move on their own pages.</p>
    </section>
    ${resumeCard(station)}${setOutCard(station)}${doubtCards(station)}${movesCard(station)}${unseenCard(station)}${markersCard(station)}
    ${choresCard(station)}${deviceProblems(view)}
    ${reports.map((report) => dispatch(page, report))}`;
}

const nextStep = (station) =>
  cameraStep(station) ?? {
    label: "Next phase",
    detail: openDoubts(station.view),
    take: () => station.change({ type: "advance" }),
  };
