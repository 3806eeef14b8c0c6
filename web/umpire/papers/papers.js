import { boards } from "../../apparatus/boards.js";
import { clubTables } from "../../fights/club-tables.js";
import { rulingsLog } from "../../fights/results.js";
import { knowledgeSwitch } from "../../fog/knowledge.js";
import { CONTENTS } from "../../page/drawer.js";
import { gamesLink } from "../../page/join.js";
import { button, given, html } from "../../page/lit.js";
import { postBag } from "../../post/post-bag.js";
import { replayCard } from "../../replay/way-in.js";
import { cameraSetup } from "../../table/camera-setup.js";
import { deviceList } from "../../table/devices.js";
import { briefings } from "../briefing/briefings.js";
import { correspondence } from "../briefing/letters.js";
import { sourceSwitch } from "../ruling/dice.js";
import { changeList } from "./changes.js";
import { contents } from "./contents.js";
import { roster } from "./roster.js";

/** The drawer's tabs. */
export function papersOf(desk) {
  const tabs = {
    Roster: () => roster(desk),
    Rules: () => rules(desk),
    Tables: () => clubTables(desk),
    Rulings: () => [changeList(desk.view), rulingsLog(desk.view)],
    Post: () => postBag(desk),
    Notes: () => correspondence(desk),
    Briefings: () => briefings(desk),
    Boards: () => boards(desk),
    Camera: () => cameraSetup(desk),
    Devices: () => html`<h2 class="rubric">Dice come from</h2>${sourceSwitch(desk)}${deviceList(desk.view, desk.page)}`,
    Seats: () => desk.seating.draw(knowledgeSwitch(desk)),
    Replay: () => ending(desk.page),
  };
  return () => {
    const { papers, paperNotes } = desk.page.game;
    const own = papers?.(desk) ?? {};
    const notes = Object.fromEntries(Object.keys(own).map((title) => [title, paperNotes?.[title]]));
    return { [CONTENTS]: () => contents(notes, (drawer) => desk.set({ drawer })), ...tabs, ...own };
  };
}

const ending = (page) =>
  html`<p>To end the game, open its replay to the players. The game stays in the list, and you can still play on.</p>
    ${given(page.view.held, () => html`<p class="remark">This turn is still held. Release it first, so that the players hear how it ended.</p>`)}
    ${replayCard(page)} ${gamesLink()}`;

function rules(desk) {
  const { procedures, rules: book } = desk.page.setup;
  const disabled = Boolean(desk.view.pending);
  return html`<h2 class="rubric">${book.title}</h2>
    <p class="aside">With troops selected, the map fills in what it can. With none, you give the figures.</p>
    <div class="row">${procedures.map((one) => button(one.title, () => desk.drawUp(one), { disabled }))}</div>`;
}
