import { boards } from "../apparatus/boards.js";
import { clubTables } from "../fights/club-tables.js";
import { rulingsLog } from "../fights/results.js";
import { knowledgeSwitch } from "../fog/seat-keeping.js";
import { CONTENTS } from "../page/drawer.js";
import { gamesLink } from "../page/join.js";
import { button, html } from "../page/lit.js";
import { postBag } from "../post/post-bag.js";
import { replayCard } from "../replay/way-in.js";
import { cameraSetup } from "../table/camera-setup.js";
import { deviceList } from "../table/devices.js";
import { Seating } from "../table/seating.js";
import { briefings } from "./briefings.js";
import { changeList } from "./changes.js";
import { contents } from "./contents.js";
import { sourceSwitch } from "./dice.js";
import { correspondence } from "./letters.js";
import { roster } from "./roster.js";

/** The drawer's tabs. */
export function papersOf(desk) {
  const seating = new Seating(desk.page);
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
    Seats: () => seating.draw(knowledgeSwitch(desk)),
    Replay: () => ending(desk.page),
  };
  return () => {
    if (desk.drawer !== "Seats") seating.hide();
    const all = { ...tabs, ...desk.page.game.papers?.(desk) };
    return { [CONTENTS]: () => contents(Object.keys(all), (drawer) => desk.set({ drawer })), ...all };
  };
}

const ending = (page) =>
  html`<p>To end the game, open its replay to the players. It stays in the list of games, and can be played on.</p>
    ${replayCard(page)} ${gamesLink()}`;

function rules(desk) {
  const { procedures, rules: book } = desk.page.setup;
  const disabled = Boolean(desk.view.pending);
  return html`<h2 class="rubric">${book.title}</h2>
    <p class="aside">With troops selected, the map fills in what it can. With none, you give the figures.</p>
    <div class="row">${procedures.map((one) => button(one.title, () => desk.drawUp(one), { disabled }))}</div>`;
}
