import { arrow, query } from "../../map/marks.js";
import { iconButton } from "../../page/icons.js";
import { button, given, html, repeat } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { idea } from "../../player/briefing.js";
import { replayCard } from "../../replay/way-in.js";
import { crop, readTable } from "../../table/camera.js";
import { choresCard, setOutCard } from "../../table/chores.js";
import { clearedAway, clearedCard, resumeCard } from "../../table/clearing.js";
import { deviceProblems } from "../../table/devices.js";
import { emptySeatsCard } from "../../table/empty-seats.js";
import { frame } from "../../table/frame.js";
import { tablePapers } from "../../table/papers.js";
import { isChore, sureProposals } from "../../table/proposals.js";
import { Station } from "../../table/station.js";
import { lastStep } from "../../table/steps.js";
import { choiceCard, choiceInSight, orderStep } from "./choice.js";
import { Editor } from "./editor.js";
import { key } from "./key.js";
import { Mover } from "./mover.js";
import { squareKeys, squareOf, startOnASquare } from "./pointing.js";
import { recordCard, wholeRecord } from "./record.js";
import { scene, wholeBoard } from "./scene.js";
import { lookCard, situationCard, stateOfPlay } from "./situation.js";

class BoardStation extends Station {
  mover = new Mover(this.page);
  editor = new Editor(this.mover);

  opening() {
    return wholeBoard(this.page.setup.map);
  }

  tap(tap) {
    const square = squareOf(tap, this.mover.position.grid, this.board.chart);
    if (square) (this.editor.open ? this.editor : this.mover).pick(square);
  }
}

/** It reads the real board, and can give either side's moves, so that two can play at one screen. */
export function tableScreen(page) {
  const station = new BoardStation(page, squareKeys(page));
  const { mover, editor } = station;
  startOnASquare(station.board.chart, mover);
  addEventListener("keydown", ({ key }) => key === "Escape" && page.view && mover.back());
  const papers = {
    Briefing: () => idea("General idea", page.setup.briefing.general),
    Record: () => html`${wholeRecord(page)}${replayCard(page)}`,
    Key: () => key("red"),
    ...tablePapers(station),
  };
  const showTheChoice = choiceInSight(mover);
  return () => {
    mover.keepUp();
    showTheChoice();
    return frame(station, {
      masthead: html`<h1><span>${page.setup.name}</span></h1>${stateOfPlay(page.view)}`,
      board: station.board.draw((lens) => [scene(mover, lens), page.view.proposals.map((one) => proposed(one, lens))]),
      queue: editor.open ? editor.card() : queue(station),
      tools: iconButton("camera", "Read the board", () => readTable(station), { disabled: page.busy }),
      step: editor.open
        ? { label: "Finish editing", take: () => editor.toggle() }
        : (orderStep(mover) ?? nextStep(station)),
      papers,
      phased: false,
    });
  };
}

const proposed = ({ from, to, doubtful, kind }, lens) => [
  given(from && to && kind !== "chore", () => arrow(from, to, doubtful ? "doubtful" : "proposed", lens)),
  given(doubtful && (to ?? from), (place) => query(place, lens)),
];

const isUnbegun = ({ facts }) => !facts["last move"] && !facts["this turn"];

/** A game for four can be played by two, with no generals. */
function movers({ page, view }) {
  const generals = String(view.panels.options.generals ?? "")
    .toLowerCase()
    .split(/[\s,]+/);
  return page.setup.seats.filter(({ seat, role }) => role === "player" && !generals.includes(seat));
}

function queue(station) {
  const { view, mover } = station;
  const cleared = clearedAway(view);
  const asked = view.proposals.filter((one) => !cleared.includes(one) && (one.doubtful || !isChore(one)));
  return html`${given(isUnbegun(view), () => emptySeatsCard(station, movers(station)))}${resumeCard(station)}${given(cleared, () => clearedCard(station, cleared))}
    ${repeat(
      asked,
      ({ id }) => id,
      (one) => readingCard(station, one),
    )}
    ${given(!mover.chosen, () => situationCard(mover))}${mover.settingUp ? screenCard() : choiceCard(mover)}
    ${given(station.isPhotographed, () => html`${setOutCard(station)}${choresCard(station)}`)}${deviceProblems(view)}
    ${recordCard(view)}${given(!mover.settingUp, () => html`${lookCard(mover)}${keeperCard(station)}`)}`;
}

/** The engine gives a reading the remark "illegal" if it would refuse it. */
function readingCard(station, proposal) {
  const { text, doubt, remark } = proposal;
  const disabled = station.page.busy;
  return html`<section class="card doubt" aria-label=${remark ? "Illegal move" : doubt ? "Camera doubt" : "Move read"}>
    ${crop(station, proposal)}
    <div><h2>${text}</h2><p class=${remark ? "warning" : "aside"}>${doubt ?? "The camera has read this, and it is legal."}</p></div>
    <div class="row">
      ${given(doubt && !remark, () => button("Accept it", () => station.confirm([proposal]), { disabled }))}
      ${given(remark, () => button("Read the board again", () => readTable(station), { disabled }))}
      ${given(!station.mover.settingUp, () => button("The camera is wrong", () => station.dismiss([proposal]), { disabled }))}
    </div>
  </section>`;
}

const screenCard = () =>
  html`<section class="card" aria-label="The screen">
    <h2>The screen is up</h2>
    <p>Each side sets up on its own page, and play begins when both have finished. Or set up the tablets behind a real screen, lift it, and read the board.</p>
    <p class="aside">With no phones, each side in turn opens the link under its QR code, and sets up in that tab.</p>
  </section>`;

function keeperCard({ view, page, editor }) {
  return html`<section class="card" aria-label="Keeping the table">
    <div class="row">
      ${button("Edit the board", () => editor.toggle())}
      ${given(isUnbegun(view), () => button("Set up behind a screen", () => page.send({ type: "screen" }), { disabled: page.busy }))}
      ${given(!view.facts.winner, () => button(`End ${capital(view.phase)}’s turn`, () => page.send({ type: "advance" }), { disabled: page.busy }))}
    </div>
  </section>`;
}

function nextStep(station) {
  const { view, hasCamera } = station;
  const sure = sureProposals(view);
  if (sure.length)
    return {
      label: sure.every(isChore) ? "Tick off the tablets" : "Confirm the move",
      take: () => station.confirm(sure),
    };
  if (view.facts.winner) return lastStep;
  if (view.facts["this turn"])
    return { label: `End ${capital(view.phase)}’s turn`, take: () => station.change({ type: "advance" }) };
  return { label: "Read the board", detail: hasCamera ? null : "with a photo", take: () => readTable(station) };
}
