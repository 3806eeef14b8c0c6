import { Latest } from "../forces/latest.js";
import { formations, hasPlace, isOffTheMap } from "../forces/tree.js";
import { Chart } from "../map/chart.js";
import { apartMm, bearingDeg, blockAt, least } from "../map/geometry.js";
import { idsOf, sidesOf } from "../page/troops.js";
import { Lasso } from "./lasso.js";
import { measures } from "./measures.js";

const SLACK_PX = 10;
const FRIEND_WITHIN_MM = 80;

/** The forces on the map while they are mustered: what is chosen, and each way of changing them. */
export class Field {
  /** What the top card is about: a `block`'s id, a `formation`'s id, or a `spot` where a block is missing; and the `ring` just drawn. */
  chosen = {};
  /** The pasted formation that the next tap puts on the map, if not the first that waits. */
  placingId = null;
  #earlier = [];

  constructor(page) {
    this.page = page;
    this.sheet = measures(page.plan);
    this.muster = new Latest(page, "home/start/forces");
    this.chart = new Chart(this.sheet, { onTap: (tap) => this.#tap(tap), opening: () => page.plan.blocks });
    this.lasso = new Lasso(this.chart, { onChange: () => page.draw(), onRing: (holds) => this.#ring(holds) });
  }

  /** The plan as the server takes it. A doubtful block is left out until he has said what it is. */
  get request() {
    const { rules, blocks, table, swapped, wishes, onTable } = this.page.plan;
    const sure = blocks.filter(({ doubt }) => !doubt).map(({ doubt, picture, ...block }) => block);
    return {
      ...measures(this.page.plan),
      rules,
      kit: this.page.kit.name,
      blocks: sure,
      table,
      swapped,
      wishes,
      on_table: onTable,
    };
  }

  get blocks() {
    return this.page.plan.blocks.map((block) => this.#shaped(block));
  }

  /** Pasted troops that stand where no block does. */
  get pasted() {
    const { blocks } = this.page.plan;
    const alone = (unit) => !unit.id.startsWith("block-") && !blocks.some((block) => apartMm(block, unit) === 0);
    return (this.muster.answer?.units ?? [])
      .filter((unit) => hasPlace(unit) && alone(unit))
      .map((unit) => this.#shaped(unit));
  }

  get formations() {
    return this.muster.answer ? formations(this.muster.answer) : [];
  }

  get placing() {
    const { wishes } = this.page.plan;
    const waits = (one) => isOffTheMap(one) && wishes[one.id]?.at === undefined;
    return this.formations.find(({ id }) => id === this.placingId) ?? this.formations.find(waits);
  }

  /** Whether its piece has no marks, so that it may stand for any troops. */
  isPlain(block) {
    return this.page.kit.pieces.some(({ name, kind }) => name === block.piece && kind === "plain");
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  choose(chosen, placingId = null) {
    Object.assign(this, { chosen, placingId });
    this.page.draw();
    if (placingId) this.chart.invite();
    document.querySelector(".cards")?.scrollTo(0, 0);
  }

  undo() {
    this.page.set(this.#earlier.pop());
    this.choose({});
  }

  /** `changes` may be a function of the block. With none, those blocks are dropped. */
  mend(ids, changes) {
    const changed = (block) => ({ ...block, ...(typeof changes === "function" ? changes(block) : changes) });
    const mended = (block) => (ids.includes(block.id) ? (changes ? changed(block) : []) : block);
    this.#change({ blocks: this.page.plan.blocks.flatMap(mended) });
  }

  /** It faces as its neighbours do and joins their command, or else faces the middle of the map. */
  add(piece, spot) {
    const { blocks, lastId } = this.page.plan;
    const friends = this.blocks.filter((one) => one.side === piece.side && apartMm(one, spot) < FRIEND_WITHIN_MM);
    const friend = least(friends, (one) => apartMm(one, spot));
    const middle = { x_mm: this.sheet.width_mm / 2, y_mm: this.sheet.height_mm / 2 };
    const facing_deg = friend?.facing_deg ?? Math.round(bearingDeg(spot, middle) + 360) % 360;
    const block = { id: lastId + 1, piece: piece.name, ...spot, facing_deg, ring: friend?.ring };
    this.#change({ blocks: [...blocks, block], lastId: block.id });
    this.choose({ block: block.id });
  }

  wish(id, changes) {
    this.#change({ wishes: this.#wishesWith(id, changes) });
  }

  #wishesWith(id, changes) {
    const { wishes } = this.page.plan;
    return { ...wishes, [id]: { ...wishes[id], ...changes } };
  }

  #change(changes) {
    const { blocks, wishes } = this.page.plan;
    this.#earlier.push({ blocks, wishes });
    this.chosen.ring = null;
    this.page.set(changes);
  }

  #shaped(block) {
    const piece = this.page.kit.pieces.find(({ name }) => name === block.piece);
    return { side: piece?.side, size_mm: piece?.size_mm.slice(0, 2), ...block, kind: block.kind ?? piece?.kind };
  }

  #tap({ point, mmPerPx }) {
    if (!this.chart.holds(point)) return this.choose({});
    const { placing } = this;
    if (placing) {
      this.wish(placing.id, { at: point });
      return this.choose({ formation: placing.id });
    }
    const block = blockAt(this.blocks, point, SLACK_PX * mmPerPx);
    const unit = block ?? blockAt(this.pasted, point, SLACK_PX * mmPerPx);
    const holds = ({ troops }) => troops.some((one) => hasPlace(one) && apartMm(one, unit) === 0);
    this.choose(unit ? { block: block?.id, formation: this.formations.find(holds)?.id } : { spot: point });
  }

  /** Draws the last ring again, round another side's blocks. */
  ringAgain(side) {
    const { holds } = this.chosen.ring;
    this.undo();
    this.#ring(holds, side);
  }

  /** Unless he says, a ring round both sides is about the one that has more blocks in it. */
  #ring(holds, meant) {
    const inside = this.blocks.filter((block) => block.side !== "neutral" && holds(block));
    const sides = sidesOf(inside);
    const side = meant ?? least(sides, (one) => -inside.filter((block) => block.side === one).length);
    if (!side) return this.page.complain("That ring holds no blocks. Draw right round the troops of one command.");
    const ids = idsOf(inside.filter((block) => block.side === side));
    const ring = this.page.plan.lastId + 1;
    const formation = `ring-${ring}-${side}`;
    const blocks = this.page.plan.blocks.map((block) => (ids.includes(block.id) ? { ...block, ring } : block));
    this.#change({ blocks, lastId: ring, wishes: this.#wishesWith(formation, { seat: side }) });
    this.page.complain(null);
    this.choose({ formation, ring: { holds, others: sides.filter((one) => one !== side) } });
  }
}
