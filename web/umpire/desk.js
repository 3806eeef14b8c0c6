import { Paste } from "../forces/paste.js";
import { centreOf } from "../map/geometry.js";
import { Hand } from "../map/hand.js";
import { tapped } from "../map/picking.js";
import { bodyById, branchesOf, membersOf, namesOf, onMap, onTop, standingOf, unitsById } from "../page/troops.js";
import { seatName } from "../page/words.js";
import { Station } from "../table/station.js";
import { Contacts } from "./contacts.js";
import { marches } from "./marches.js";
import { MarchingTime } from "./marching-time.js";
import { NewsEdits } from "./news-edits.js";
import { RulingDraft } from "./ruling-draft.js";
import { Selection } from "./selection.js";
import { SettingOut } from "./setting-out.js";
import { TerrainPen } from "./terrain-pen.js";

/** The umpire's page: what he has selected, drafted and opened, and how he changes the game. */
export class Desk extends Station {
  selection = new Selection();
  /** The body that he selected by name. Its troops alone would not tell it from one that holds nothing else. */
  #bodyId = null;
  /** The ruling that he is drawing up, if any. */
  draft = null;
  /** The faces tapped on the keypad for the question that it names. */
  keyed = { question: null, faces: [] };
  /** What takes his taps on the map, if anything. It has `tap` and `step`, and may have `card`, `note` and `scene`. */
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
    this.hand = new Hand(this.board.chart, {
      standing: () => this.blocks,
      selected: () => (this.#handIsFree && this.selection.targets.length === 0 ? this.chosen.filter(onMap) : []),
      // A finger that lands on a block by chance should pan the map, so it moves only what is selected.
      loose: (event) => (this.#handIsFree && event.pointerType === "mouse" ? this.blocks.filter(onTop) : []),
      onChange: () => page.draw(),
      onDrop: (blocks) => this.#drop(blocks),
    });
  }

  get chosen() {
    return unitsById(this.view, this.selection.units);
  }

  get targets() {
    return unitsById(this.view, this.selection.targets);
  }

  /** The selection as the highest units and bodies that make it up. */
  get branches() {
    const named = bodyById(this.view, this.#bodyId);
    return named ? [named] : branchesOf(this.view, this.chosen);
  }

  /** The body that is selected, if the selection is just one. */
  get body() {
    const { branches } = this;
    return branches.length === 1 ? bodyById(this.view, branches[0].id) : undefined;
  }

  get chosenName() {
    return this.body?.name ?? namesOf(this.view, this.chosen);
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

  get #handIsFree() {
    return !this.board.measuring && !this.tool && !this.draft;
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

  tappedBlocks(tap) {
    return tapped(this.blocks, tap);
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
    const before = new Set(everyone().map(({ id }) => id));
    if (!(await this.change(command))) return false;
    const raised = everyone().find(({ id }) => !before.has(id));
    if (raised && command.type === "add") this.setOut([raised.id]);
    else if (raised) this.selectBranch(raised);
    return true;
  }

  takeUp(tool) {
    this.set({ tool, draft: null, drawer: null, clockOpen: false, queueRaised: false });
    this.rewindQueue();
    if (tool) this.board.chart.invite();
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

  pick(blocks, event) {
    const ids = blocks.map(({ id }) => id);
    const selection = this.selection.after(ids, event.shiftKey);
    const justThese = selection.targets.length === 0 && selection.units.join() === ids.join();
    const labelled = justThese ? event.target.closest("[data-body]")?.dataset.body : null;
    this.#adopt(selection, selection.units === this.selection.units ? this.#bodyId : labelled);
  }

  /** Selects a unit or a body. */
  selectBranch(one) {
    const body = bodyById(this.view, one?.id);
    if (!body) return this.select(one ? [one] : []);
    const standing = standingOf(this.view, body);
    const troops = standing.length ? standing : membersOf(this.view, body);
    this.#adopt(new Selection(troops.map(({ id }) => id)), body.id);
  }

  select(units, targets = []) {
    const ids = (some) => some.map(({ id }) => id);
    this.#adopt(new Selection(ids(units), ids(targets)));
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
    this.set({ clockOpen: false });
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

  #adopt(selection, bodyId = null) {
    this.#bodyId = bodyId;
    const selectedId = selection.units.length === 1 ? selection.units[0] : null;
    this.set({ selection, selectedId, tool: null, draft: null, queueRaised: false });
    this.rewindQueue();
  }

  /** One command for all the blocks, so that one undo takes them back. */
  #drop(blocks) {
    const units = blocks.map(({ id }) => id);
    const before = unitsById(this.view, units);
    const [from, to] = [centreOf(before), centreOf(blocks)];
    const turn_deg = blocks[0].facing_deg - before[0].facing_deg;
    return this.move({ type: "shift", units, dx_mm: to.x_mm - from.x_mm, dy_mm: to.y_mm - from.y_mm, turn_deg });
  }
}
