import { blockAt, clamp } from "../map/geometry.js";

const CLOSE_MM = 150;
const CLOSEST_MM = 40;
const TAP_SLACK = 0.015; // Of the view's width.

/** What the review page is doing: the part of the map in view, the chosen unit, and what a tap means. */
export class Review {
  /** @type {"choosing" | "placing" | "teaching"} */
  mode = "choosing";
  chosenId = null;
  pictureId = null;
  pieceName = null;
  facingDeg = 0;
  /** A block under a finger: `{unit, x_mm, y_mm}`. */
  carried = null;
  /** An example being outlined: `{picture, at, corners, side, kind}`. */
  lesson = null;
  #middle = [0.5, 0.5];
  #share = 1;

  constructor(page) {
    this.page = page;
  }

  get read() {
    return this.page.album.review;
  }

  get sizeMm() {
    return [this.read.map.width_mm, this.read.map.height_mm];
  }

  get pictures() {
    const { pictures } = this.read.turns[this.read.turn - 1];
    return this.page.album.pictures.filter((one) => pictures.includes(one.id));
  }

  get picture() {
    return this.pictures.find((one) => one.id === this.pictureId) ?? this.pictures.at(-1);
  }

  get chosen() {
    return this.read.positions.find((one) => one.unit === this.chosenId);
  }

  get piece() {
    return this.pieceOf(this.pieceName) ?? this.read.pieces[0];
  }

  /** Left, top, width and height, in millimetres. */
  get view() {
    const half = this.#share / 2;
    const [left, top] = this.#middle.map((share, axis) => (clamp(share, half, 1 - half) - half) * this.sizeMm[axis]);
    return [left, top, ...this.sizeMm.map((side) => side * this.#share)];
  }

  /** Where the keys point, in millimetres. The view keeps it as near its middle as the map's edges allow. */
  get aim() {
    return this.#middle.map((share, axis) => share * this.sizeMm[axis]);
  }

  pieceOf(name) {
    return this.read.pieces.find((one) => one.name === name);
  }

  shares(xyMm) {
    return xyMm.map((mm, axis) => clamp(mm / this.sizeMm[axis], 0, 1));
  }

  set(changes) {
    Object.assign(this, changes);
    this.page.draw();
  }

  zoom(times) {
    this.#share = clamp(this.#share / times, Math.min(1, CLOSEST_MM / this.sizeMm[0]), 1);
    this.page.draw();
  }

  pan(byMm) {
    const [left, top, width, height] = this.view;
    this.#middle = this.shares([left + width / 2 + byMm[0], top + height / 2 + byMm[1]]);
    this.page.draw();
  }

  aimBy(byMm) {
    this.#middle = this.shares(this.aim.map((mm, axis) => mm + byMm[axis]));
    this.page.draw();
  }

  /** Chooses a unit, and looks closely at it in a picture that shows it. */
  visit(position) {
    this.#middle = this.shares([position.x_mm, position.y_mm]);
    this.#share = Math.min(this.#share, CLOSE_MM / this.sizeMm[0]);
    const shows = this.pictures.find((one) => one.name === position.picture);
    this.set({ chosenId: position.unit, mode: "choosing", pictureId: shows?.id ?? this.pictureId });
  }

  correct(correction) {
    return this.page.edit({ edit: "correct", correction: { picture: this.picture.id, ...correction } });
  }

  /** A correction may renumber the units, so the block is found again by its key. */
  async amend(position, changes) {
    await this.correct({ block: position.key, ...changes });
    this.set({ chosenId: this.read.positions.find((one) => one.key === position.key)?.unit, carried: null });
  }

  /** Answers a doubt, and goes on to the next. */
  async settle(position, changes) {
    await this.amend(position, changes);
    const [next] = this.read.positions;
    if (position.doubt && next?.doubt) this.visit(next);
  }

  /** Quick presses add up, since each starts from where the last one left the block. */
  nudge({ key }, [rightMm, downMm], turnDeg = 0) {
    this.page.work(null, () => {
      const now = this.read.positions.find((one) => one.key === key);
      if (!now) return null;
      const at = this.shares([now.x_mm + rightMm, now.y_mm + downMm]);
      this.facingDeg = now.facing_deg + turnDeg;
      const correction = { picture: this.picture.id, block: key, at, facing_deg: this.facingDeg };
      return this.page.post("edits", { edits: [{ edit: "correct", correction }] });
    });
  }

  async place(xyMm, more = {}) {
    await this.correct({ piece: this.piece.name, at: this.shares(xyMm), facing_deg: this.facingDeg, ...more });
    const key = `hand-${this.page.album.corrections - 1}`;
    this.set({ chosenId: this.read.positions.find((one) => one.key === key)?.unit });
  }

  outline(xyMm) {
    const [picture, at] = [this.picture, this.shares(xyMm)];
    this.page.work("Outlining it…", async () => {
      const { corners } = await this.page.post("outline", { picture: picture.id, at });
      this.set({ lesson: { picture, at, corners, side: "red", kind: "infantry" } });
    });
  }

  tap(xyMm) {
    if (this.mode === "placing") this.place(xyMm);
    else if (this.mode === "teaching") this.outline(xyMm);
    else this.set({ chosenId: this.#positionAt(xyMm)?.unit });
  }

  #positionAt([x_mm, y_mm]) {
    const blocks = this.read.positions.map((one) => ({ ...one, size_mm: this.pieceOf(one.piece).size_mm.slice(0, 2) }));
    return blockAt(blocks, { x_mm, y_mm }, TAP_SLACK * this.view[2]);
  }
}
