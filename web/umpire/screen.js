import { iconButton } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { PaperNote } from "../post/paper-note.js";
import { readTable } from "../table/camera.js";
import { frame } from "../table/frame.js";
import { Desk } from "./desk.js";
import { listenForKeys } from "./keys.js";
import { masthead } from "./masthead.js";
import { nextStep } from "./next-step.js";
import { papersOf } from "./papers/papers.js";
import { queue } from "./queue.js";
import { herViews } from "./releasing/her-view.js";
import { holdOnceAnswered } from "./releasing/release.js";
import { scene } from "./scene.js";

export function umpireScreen(page) {
  const desk = new Desk(page);
  const papers = papersOf(desk);
  const herView = herViews(desk);
  const blanked = () => page.memory.get("blanked", false);
  listenForKeys(desk);
  const parts = () => [
    frame(desk, {
      masthead: masthead(desk),
      board: desk.board.draw((lens) => scene(desk, lens), desk.tool?.note?.(), [pencil(desk), paperNote(desk)]),
      queue: queue(desk),
      tools: tools(desk),
      step: nextStep(desk),
      papers: papers(),
      covered: blanked() || Boolean(desk.lookingAt),
    }),
    herView(),
    given(blanked(), () => curtain(page)),
  ];
  return () => {
    holdOnceAnswered(desk);
    desk.board.chart.element.classList.toggle("pointing", Boolean(desk.tool) && !desk.tool.takesTroops);
    return parts();
  };
}

function pencil(desk) {
  const pressed = desk.tool === desk.pen;
  const toggle = () => {
    desk.select([]);
    desk.takeUp(pressed ? null : desk.pen);
  };
  return iconButton("pencil", "Draw terrain", toggle, { pressed });
}

function paperNote(desk) {
  const pressed = desk.tool instanceof PaperNote;
  const toggle = () => {
    desk.select([]);
    desk.takeUp(pressed ? null : new PaperNote(desk));
  };
  return iconButton("letter", "Paper note", toggle, { pressed });
}

function tools(desk) {
  const { page } = desk;
  const disabled = page.busy;
  return html`${given(!desk.onScreens, () => iconButton("camera", "Read the table again", () => readTable(desk), { disabled }))}
    ${given(page.setup.rules.largest_die, () => iconButton("die", "Throw a die", () => desk.throwDie(), { disabled }))}
    ${iconButton("blank", "Blank the screen", () => page.remember("blanked", true))}`;
}

const curtain = (page) =>
  html`<main class="curtain" data-takes-focus>
    <h1>${page.setup.name}</h1>
    ${button("Show the game", () => page.remember("blanked", false))}
  </main>`;
