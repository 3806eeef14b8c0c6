import { Board } from "../map/board.js";
import { corners, sheetCorners } from "../map/geometry.js";
import { tapped } from "../map/picking.js";
import { Actions } from "../page/actions.js";
import { idsOf, onMap } from "../page/troops.js";
import { toSetOut } from "./chores.js";
import { isChore, sureProposals } from "./proposals.js";
import { Seating } from "./seating.js";

const ANOTHER_DAY_AFTER_MS = 6 * 60 * 60 * 1000;

/** The page of whoever runs the camera and the clock: what is open on it, and what it can ask of the game. */
export class Station {
  /** The title of the open drawer, if any. */
  drawer = null;
  /** Whether the queue has most of a phone's screen. */
  queueRaised = false;
  reading = false;
  /** The unit that each new block is said to be, by proposal. */
  identities = {};
  /** The body that he has said some blocks are not, until he says whose they are. */
  deniedBody = null;
  selectedId = null;

  /** `keys` are the options of the map's crosshair. */
  constructor(page, keys) {
    this.page = page;
    this.seating = new Seating(page);
    this.actions = new Actions(page, (command) => this.change(command));
    this.board = new Board(page, {
      onTap: (tap) => this.tap(tap),
      opening: () => this.opening(),
      keys,
    });
  }

  get view() {
    return this.page.view;
  }

  get blocks() {
    return this.view.units.filter(onMap);
  }

  get hasCamera() {
    return this.view.devices.some((device) => device.kind === "camera" && device.connected);
  }

  /** Whether pictures are how this game is played. The server forgets them when it stops. */
  get isPhotographed() {
    return this.view.picture !== null || this.page.memory.get("photographed", false);
  }

  get onScreens() {
    return Boolean(this.view.attrs?.on_screens);
  }

  /** Whether the game was last played from this page so long ago that the table may have been cleared. */
  get resuming() {
    return Date.now() - this.page.memory.get("played-at", Date.now()) > ANOTHER_DAY_AFTER_MS;
  }

  /** Whether the table has been read, or played by hand, since the clock last moved. */
  get tableIsKnown() {
    return this.onScreens || this.page.memory.get("table-known-at") === this.moment;
  }

  get moment() {
    return `${this.view.turn} ${this.view.phase}`;
  }

  /** The points that the map shows at first, clear of its tools. */
  opening() {
    const { rules, map } = this.page.setup;
    return rules.open_table ? sheetCorners(map) : this.blocks.flatMap(corners);
  }

  set(changes) {
    if ("drawer" in changes) this.seating.hide();
    Object.assign(this, changes);
    this.page.draw();
  }

  /** Brings the head of the queue back into sight, for a card that has just been put there. */
  rewindQueue() {
    document.querySelector(".cards").scrollTo(0, 0);
  }

  tap(tap) {
    if (!this.actions.take(tap, this.selectedId)) this.pick(tapped(this.blocks, tap), tap.event);
  }

  pick(blocks) {
    this.set({ selectedId: blocks[0]?.id ?? null });
  }

  select(units) {
    this.pick(units);
  }

  change(...commands) {
    this.notePlay();
    return this.page.send(...commands);
  }

  notePlay() {
    this.page.remember("played-at", Date.now());
  }

  /** Says that the table is bare. Unless the game goes on `screens`, every block is then to be set out. */
  async clearTable(screens) {
    if (!(await this.page.send({ type: "clear-table", screens }))) return;
    this.notePlay();
    this.forgetTable();
    this.set({ drawer: null });
    this.rewindQueue();
  }

  forgetTable() {
    this.page.remember("table-known-at", null);
  }

  noteTableKnown() {
    this.page.remember("table-known-at", this.moment);
  }

  /** Has a photo read, or with none the cameras. Chores that it shows done are ticked off, as they change no game. */
  async read(photo) {
    const settingOut = toSetOut(this.view).length > 0;
    this.set({ reading: true });
    await this.page.attempt(async () => {
      await this.page.api.read(photo);
      this.page.remember("photographed", true);
      await this.page.refresh();
      const done = sureProposals(this.view).filter(isChore);
      if (done.length) {
        await this.page.api.command({ type: "confirm", proposals: idsOf(done) });
        await this.page.refresh();
      }
      // A picture of the blocks as they were left is not yet one of this turn's moves.
      if (!settingOut) this.noteTableKnown();
      this.rewindQueue();
    });
    this.set({ reading: false });
  }

  dismiss(proposals) {
    this.deniedBody = null;
    return this.page.send({ type: "dismiss", proposals: idsOf(proposals) });
  }

  /** Accepts the proposals, and then gives any further `commands`. */
  async confirm(proposals, ...commands) {
    this.deniedBody = null;
    const named = proposals.filter(({ id }) => this.identities[id]).map(({ id }) => [id, this.identities[id]]);
    const command = { type: "confirm", proposals: idsOf(proposals), units: Object.fromEntries(named) };
    if (proposals.every(isChore) && commands.length === 0) await this.page.send(command);
    else if (await this.change(command, ...commands)) this.noteTableKnown();
  }
}
