import { Paste } from "../forces/paste.js";
import { idsOf } from "../page/troops.js";
import { seatName } from "../page/words.js";
import { Contacts } from "./moving/contacts.js";
import { handOf } from "./moving/dragging.js";
import { marches } from "./moving/marches.js";
import { MarchingTime } from "./moving/marching-time.js";
import { SettingOut } from "./moving/setting-out.js";
import { TerrainPen } from "./moving/terrain-pen.js";
import { NewsEdits } from "./releasing/news-edits.js";
import { RulingDraft } from "./ruling/ruling-draft.js";
import { Choosing } from "./selecting/choosing.js";
import { Selection } from "./selecting/selection.js";

/** The umpire's page: what he has in hand and open, and how he changes the game. */
export class Desk extends Choosing {
  /** The ruling that he is drawing up, if any. */
  draft = null;
  /** The faces tapped on the keypad for the question that it names. */
  keyed = { question: null, faces: [] };
  /**
   * What takes his taps on the map, if anything. It has `tap` and `step`, and may have `card`, `note`, `scene`,
   * `startsOnCard` and, if its taps are for troops and not for points, `takesTroops`.
   */
  tool = null;
  /** Whether the turn's length is on offer. */
  clockOpen = false;
  /** The seat whose view he is looking at. */
  lookingAt = null;
  /** Whether he has released only so that a side can answer the pending ruling. */
  askingSide = false;

  constructor(page) {
    super(page);
    this.edits = new NewsEdits(page);
    this.marchingTime = new MarchingTime(page);
    this.contacts = new Contacts(this);
    this.pen = new TerrainPen(this);
    this.paste = new Paste(page, {
      add: (entries) => this.change({ type: "add", ...entries }),
      onAdded: (ids) => this.setOut(ids),
    });
    this.hand = handOf(this);
  }

  /** A camera reads the table unasked, and where routes alone have moved the troops there is nothing to photograph. */
  get tableIsKnown() {
    const { view, hasCamera } = this;
    if (super.tableIsKnown || (hasCamera && view.held && view.picture !== null)) return true;
    return (hasCamera || !this.isPhotographed) && marches(view).length > 0;
  }

  get moment() {
    return String(this.view.turn);
  }

  get undoWords() {
    const { label, author } = this.view.changes.at(-1) ?? {};
    return label && author !== this.page.setup.seat ? `${seatName(author)}'s ${label}` : label;
  }

  /** Nothing that he changes reaches a player before he releases it. An undo is of the change that his button named. */
  change(...commands) {
    const meant = (one) => (one.type === "undo" ? { ...one, step: this.view.changes.at(-1)?.step } : one);
    return super.change({ type: "hold" }, ...commands.map(meant));
  }

  /** Moves troops by hand, after which a table with no camera needs no photo. */
  async move(command) {
    const moved = await this.change(command);
    if (moved && !this.hasCamera) this.noteTableKnown();
    return moved;
  }

  /** Gives a command that makes a unit or body, and then selects that, or has it set out. */
  async raise(command) {
    const everyone = () => [...this.view.bodies, ...this.view.units];
    const before = new Set(idsOf(everyone()));
    if (!(await this.change(command))) return false;
    const raised = everyone().find(({ id }) => !before.has(id));
    if (raised && command.type === "add") this.setOut([raised.id]);
    else if (raised) this.selectBranch(raised);
    return true;
  }

  takeUp(tool) {
    this.set({ tool, draft: null, drawer: null, clockOpen: false, queueRaised: false });
    this.rewindQueue();
    if (tool && !tool.startsOnCard) this.board.chart.invite();
  }

  setOut(ids) {
    this.select([]);
    this.takeUp(ids.length ? new SettingOut(this, ids) : null);
  }

  tap(tap) {
    if (this.clockOpen) this.set({ clockOpen: false });
    else if (this.tool) this.tool.tap(tap);
    else super.tap(tap);
  }

  adopt(selection, bodyId) {
    this.set({ tool: null, draft: null });
    super.adopt(selection, bodyId);
  }

  /** Opens a ruling's card for what is selected. */
  drawUp(procedure) {
    const { units, targets } = procedure.takes === "nothing" ? new Selection() : this.selection;
    this.set({
      draft: new RulingDraft(this.page, procedure, units, targets),
      tool: null,
      drawer: null,
      queueRaised: true,
    });
    this.rewindQueue();
  }

  /** Moves the clock on, and keeps the turn held. Blocks that he has already moved need no second reading. */
  async passTime(command) {
    const known = this.tableIsKnown;
    if (!(await this.change(command))) return false;
    if (known) this.noteTableKnown();
    this.set({ clockOpen: false, queueRaised: false });
    this.rewindQueue();
    return true;
  }

  async throwDie() {
    if (await this.page.send({ type: "throw" })) this.set({ drawer: null });
    this.rewindQueue();
  }

  /** Makes the drafted ruling. With no `dice`, one that needs them is left pending. */
  async rule(dice) {
    if (await this.change({ ...this.draft.command, dice })) this.select([]);
  }
}
