import { Position } from "./position.js";
import { ARMS, armOf } from "./signs.js";
import { listed, rectangle } from "./squares.js";

/** What a seat has picked on the board, and the sending of its moves. */
export class Mover {
  /** The square of the chosen piece, or of the first corner of a corps. */
  chosen = null;
  corner = null;
  wantsCorner = false;
  target = null;
  /** The front that the piece is to have after its march. */
  front = null;
  /** The id of the chosen piece in reserve. */
  reserve = null;
  #moment = null;

  constructor(page) {
    this.page = page;
  }

  get view() {
    return this.page.view;
  }

  get position() {
    return Position.of(this.view);
  }

  get side() {
    return this.page.setup.side ?? this.view.phase;
  }

  get settingUp() {
    return Boolean(this.view.facts["setting up"]);
  }

  /** Whether this side has said that its army is set up. */
  get deployed() {
    return this.view.units.some(({ attrs }) => attrs.deployed);
  }

  get mayMove() {
    return Boolean(this.view.panels.moves);
  }

  get piece() {
    return this.position.pieces.get(this.chosen);
  }

  get corps() {
    return this.corner ? rectangle(this.chosen, this.corner) : null;
  }

  /** What the chosen piece may do. */
  get moves() {
    return (!this.corner && this.position.moves[this.chosen]) || {};
  }

  get destinations() {
    if (this.reserve) return listed(this.view.panels.gates);
    if (!this.chosen || this.view.facts["has marched"] || (this.corner && this.view.panels.must_fight)) return [];
    return this.corner ? this.position.corpsMarches(this.chosen, this.corps) : this.position.marches(this.chosen);
  }

  /** The chosen piece or corps, as the record writes it. */
  get subject() {
    if (this.corner) return `Corps ${this.chosen}-${this.corner}`;
    return this.piece ? `${ARMS[armOf(this.piece)][1]} ${this.chosen}` : "Reserve";
  }

  set(changes) {
    Object.assign(this, changes);
    this.page.draw();
  }

  choose(chosen = null, more = {}) {
    this.set({ chosen, corner: null, wantsCorner: false, target: null, front: null, reserve: null, ...more });
  }

  /** Drops the choice when the turn has passed or been taken back. */
  keepUp() {
    const moment = `${this.view.turn} ${this.view.phase} ${this.settingUp}`;
    const stale = moment !== this.#moment || (this.chosen && !this.piece);
    this.#moment = moment;
    if (stale && (this.chosen || this.reserve)) this.choose();
  }

  /** Steps back from the target to the piece, and from the piece to nothing. */
  back() {
    if (this.target && (this.chosen || this.reserve)) this.set({ target: null, front: null });
    else this.choose();
  }

  /** One square, or two corners of a corps. Unlike a tap, a slip of the keys cannot be seen on the board. */
  type([first, last]) {
    const { grid, pieces } = this.position;
    const outside = [first, last].find((one) => one && !grid.holds(one));
    const wantsAPiece = last || !(this.reserve || this.piece?.side === this.side);
    this.page.complain(null);
    if (outside)
      this.page.complain(`${outside} is off the board, which runs from 1:1 to ${grid.columns}:${grid.rows}.`);
    else if (wantsAPiece && !pieces.has(first))
      this.page.complain(`No piece stands on ${first}. Name a piece’s square first.`);
    else if (last && last !== first && !this.settingUp) this.choose(first, { corner: last });
    else this.pick(first);
  }

  pick(square) {
    const there = this.position.pieces.get(square);
    const ours = this.reserve || this.piece?.side === this.side;
    if (this.wantsCorner) this.choose(this.chosen, { corner: square === this.chosen ? null : square });
    else if (this.settingUp && ours && !there) this.deploy(square);
    else if (square === this.chosen) this.choose();
    else if (ours && this.mayMove && (there?.side !== this.side || this.destinations.includes(square)))
      this.set({ target: square });
    else this.choose(there ? square : null);
  }

  async deploy(to, front) {
    const unit = this.reserve ?? this.piece.id;
    if (await this.page.send({ type: "deploy", unit, to, front })) this.choose(front ? to : null);
  }

  /** A general sends it as a plan, and the table enters it for the side to move. */
  async give(move, words) {
    const { page } = this;
    const command = page.setup.role === "table" ? { type: "enter", move } : move;
    const next = move.to ?? this.chosen;
    if (!(await page.send(this.view.panels.general ? { type: "plan", text: words } : command))) return;
    this.choose(this.mayMove && !this.corner && this.position.pieces.has(next) ? next : null);
  }
}
