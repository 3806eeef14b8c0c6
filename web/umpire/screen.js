import { fireArrows } from "../fights/arrows.js";
import { drawLabels, troopLabels } from "../map/labels.js";
import { stackCounts, tape } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { iconButton } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { onTop } from "../page/troops.js";
import { couriers, orderLabels, orderLines } from "../post/layers.js";
import { PaperNote } from "../post/paper-note.js";
import { readTable } from "../table/camera.js";
import { toSetOut } from "../table/chores.js";
import { frame } from "../table/frame.js";
import { differences } from "../table/scene.js";
import { Desk } from "./desk.js";
import { listenForKeys } from "./keys.js";
import { masthead } from "./masthead.js";
import { routeLines } from "./moving/marches.js";
import { nextStep } from "./next-step.js";
import { papersOf } from "./papers/papers.js";
import { queue } from "./queue.js";
import { herViews } from "./releasing/her-view.js";
import { holdOnceAnswered } from "./releasing/release.js";
import { gap } from "./selecting/selection-card.js";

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

function scene(desk, lens) {
  const { view, selection } = desk;
  const blocks = desk.hand.carry(desk.blocks);
  const { units, targets } = view.pending ?? selection;
  const wanted = new Set(toSetOut(view).map(({ unit }) => unit));
  const ring = ({ id }) =>
    (units.includes(id) && "chosen") || (targets.includes(id) && "target") || (wanted.has(id) && "wanted");
  // Where nothing has a block, there is nothing to tell apart.
  const someHaveBlocks = blocks.some(({ on_table }) => on_table);
  const { under, over, obstacles } = differences(view, lens);
  // A stack's top block is drawn last, and a ringed one over its neighbours.
  const bottomFirst = blocks.toSorted((a, b) => onTop(a) - onTop(b) || Boolean(ring(a)) - Boolean(ring(b)));
  return [
    desk.pen.shapes(),
    under,
    orderLines(view, lens),
    routeLines(view, blocks, lens),
    fireArrows(desk, lens),
    bottomFirst.map((unit) => symbol(unit, lens, { ring: ring(unit), pale: someHaveBlocks && !unit.on_table })),
    drawLabels([...troopLabels(view, blocks, lens), ...orderLabels(view)], [...blocks, ...obstacles], lens),
    stackCounts(blocks, lens),
    couriers(view, lens),
    over,
    desk.page.game.layers?.(desk, lens),
    given(gap(desk), ({ ends, text }) => tape(ends, text, lens)),
    desk.actions.spots(desk.selectedId, lens),
    desk.hand.knob(lens),
    desk.tool?.scene?.(lens),
  ];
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
