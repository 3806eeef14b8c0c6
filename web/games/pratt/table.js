import { countdown } from "../../page/facts.js";
import { iconButton } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { sidesOf } from "../../page/troops.js";
import { capital, listed } from "../../page/words.js";
import { idea } from "../../player/briefing.js";
import { replayCard } from "../../replay/way-in.js";
import { readTable } from "../../table/camera.js";
import { choresCard, setOutCard, toSetOut } from "../../table/chores.js";
import { resumeCard } from "../../table/clearing.js";
import { deviceProblems } from "../../table/devices.js";
import { frame } from "../../table/frame.js";
import { tablePapers } from "../../table/papers.js";
import { doubtCards, movesCard, sureProposals } from "../../table/proposals.js";
import { differences } from "../../table/scene.js";
import { Station } from "../../table/station.js";
import { cameraStep, lastStep, openDoubts } from "../../table/steps.js";
import { unseenCard } from "../../table/unseen-ground.js";
import { Buzzer } from "./buzzer.js";
import { phaseName, ships, sidesAwaited } from "./fleet.js";
import { log, resultCard, rulingCard, scoreCard } from "./news.js";
import { models, waters } from "./scene.js";
import { sheetCard, sheets } from "./sheets.js";
import { terms } from "./terms.js";

const REPORTS_SHOWN = 30;

/** The clock, the camera and the sheets. It shows only what is public, so it can stand where all can see it. */
export function tableScreen(page) {
  const station = new Station(page);
  const buzzer = new Buzzer(page);
  const papers = {
    Terms: () => html`${terms(page)}${buzzer.switch()}${idea("General idea", page.setup.briefing.general)}`,
    Sheets: () => sheets(page.view),
    ...tablePapers(station),
    Replay: () => replayCard(page),
  };
  return () => {
    buzzer.follow();
    return frame(station, {
      masthead: html`<div class="time"><time class="clock">${page.view.time}</time><small>Move ${page.view.turn}</small></div>
        <h1><span>${page.setup.name}</span></h1>`,
      board: station.board.draw((lens) => scene(station, lens)),
      queue: queue(station),
      tools: iconButton("camera", "Read the table", () => readTable(station), { disabled: page.busy }),
      step: nextStep(station),
      papers,
    });
  };
}

const hasModels = ({ view, hasCamera, isPhotographed }) => view.panels.terms.models || hasCamera || isPhotographed;

function scene(station, lens) {
  const { page, selectedId } = station;
  const view = hasModels(station) ? station.view : { ...station.view, chores: [] };
  const wanted = new Set(toSetOut(view).map(({ unit }) => unit));
  const ring = ({ id }) => (id === selectedId && "chosen") || (wanted.has(id) && "wanted");
  const { under, over, obstacles } = differences(view, lens);
  return [waters(page), under, models(view, lens, ring, { obstacles }), over];
}

function queue(station) {
  const { view, selectedId } = station;
  const chosen = ships(view).find(({ id }) => id === selectedId);
  const chores = () => html`${resumeCard(station)}${setOutCard(station)}${unseenCard(station)}${choresCard(station)}`;
  return html`${doubtCards(station)}${movesCard(station)}
    ${view.facts.result ? [resultCard(view), replayCard(station.page)] : clockCard(station)}
    ${given(chosen, () => sheetCard(view, chosen))} ${rulingCard(view, view.facts.ruling)} ${given(hasModels(station), chores)}
    ${deviceProblems(view)} ${scoreCard(view)} ${log(view, view.reports.slice(-REPORTS_SHOWN))}`;
}

function clockCard(station) {
  const { page, view } = station;
  const { timer } = page.status;
  const run = async (running) => (await page.send({ type: "timer", running })) && page.refreshStatus();
  const done = sidesOf(ships(view)).filter((side) => !sidesAwaited(view).includes(side));
  const beginning = view.turn === 1 && view.phase === "consider";
  const goOn = () => station.change({ type: "advance" });
  const opener = (label, drawer) => button(label, () => station.set({ drawer }));
  return html`<section class="card game-clock" aria-label="The clock">
    <h2>${phaseName(view.phase)}</h2>
    ${given(
      timer,
      () => html`<div class="row spread">
        ${countdown(timer)}
        ${button(timer.running ? "Pause" : "Start", () => run(!timer.running), { look: "primary", disabled: page.busy })}
      </div>`,
    )}
    <p>${view.facts.now}.${given(done, () => ` ${listed(done.map(capital))} ${done.length > 1 ? "are" : "is"} done.`)}</p>
    ${given(view.facts.hands_off, () => html`<div class="row">${button("Go on without reading", goOn, { disabled: page.busy })}</div>`)}
    ${given(beginning, () => html`<div class="row">${opener("Seat the captains", "Seats")}${opener("Agree the terms", "Terms")}</div>`)}
  </section>`;
}

function nextStep(station) {
  const { view } = station;
  if (view.facts.result) return lastStep;
  const moving = view.phase.endsWith("half") && hasModels(station);
  const camera = (moving || sureProposals(view).length > 0) && cameraStep(station);
  return camera || { label: "Next phase", detail: openDoubts(view), take: () => station.change({ type: "advance" }) };
}
