import { svg } from "../page/lit.js";
import { keyedCarry, sliding, wheeled } from "./carrying.js";
import {
  apartMm,
  bearingDeg,
  blockAt,
  centreOf,
  corners,
  least,
  nearestOn,
  shifted,
  toTenths,
  turned,
} from "./geometry.js";
import { upright } from "./marks.js";
import { labelled } from "./picking.js";

const DRAG_BEYOND_PX = 5;
const SLACK_PX = { mouse: 3, finger: 14 };
const KNOB_BEYOND_PX = 30;
const KNOB_REACH_PX = 20;
const KNOB_SIDES_DEG = [0, 180, 90, 270];

/**
 * Drags and turns blocks on a chart. `standing()` gives them all, `selected()` those that a finger may move together,
 * and `loose(event)` those that this pointer may take up singly or by a label. `onDrop(blocks)` gets them at their new places, and
 * may be async.
 */
export class Hand {
  #chart;
  #owner;
  #lifted = [];
  #dragged = false;

  constructor(chart, owner) {
    this.#chart = chart;
    this.#owner = owner;
    const first = { capture: true };
    chart.element.addEventListener("pointerdown", (event) => this.#grasp(event), first);
    chart.element.addEventListener("click", (event) => this.#dragged && event.stopImmediatePropagation(), first);
    chart.crosshair.onGrasp((point, finish) => this.#graspByKey(point, finish));
  }

  /** The blocks as they should be drawn, with those in the hand where it has them. */
  carry(blocks) {
    return blocks.map((block) => this.#lifted.find((lifted) => lifted.id === block.id) ?? block);
  }

  /** The knob that turns the selected blocks. */
  knob(lens) {
    const blocks = this.carry(this.#owner.selected());
    if (blocks.length === 0) return null;
    const { foot, knob } = stalk(blocks, this.#clearSideDeg(lens), lens);
    return svg`<path class="stalk" d="M${foot.x_mm} ${foot.y_mm}L${knob.x_mm} ${knob.y_mm}" />
      <g class="knob" transform=${upright(knob, lens)}>
        <title>Drag to turn</title>
        <circle class="reach" r=${KNOB_REACH_PX} /><circle r="9" /><path d="M4.5-4v3h-3M4.2-1.2A4.4 4.4 0 1 0 3.5 2.7" />
      </g>`;
  }

  /** The knob keeps off other blocks, since the next tap is often on the enemy straight ahead. */
  #clearSideDeg(lens) {
    const selected = this.#owner.selected();
    const others = this.#owner.standing().filter((block) => !selected.includes(block));
    const crowding = (sideDeg) => {
      const { knob } = stalk(selected, sideDeg, lens);
      const gapsPx = others.map((block) => apartMm(nearestOn(block, knob), knob) / lens.mmPerPx);
      return -Math.min(KNOB_REACH_PX, ...gapsPx);
    };
    return least(KNOB_SIDES_DEG, crowding);
  }

  #grasp(event) {
    this.#dragged = false;
    if (!event.isPrimary || event.button !== 0 || event.target.closest(".spot")) return;
    const start = this.#chart.pointAt(event);
    const selected = this.#owner.selected();
    if (event.target.closest(".knob")) return this.#follow(event, start, turning(selected, start));
    const named = labelled(selected, event).length ? selected : labelled(this.#owner.loose(event), event);
    if (named.length) return this.#follow(event, start, sliding(named, start));
    const slackMm = SLACK_PX[event.pointerType === "mouse" ? "mouse" : "finger"] * this.#chart.lens.mmPerPx;
    const block = blockAt([...selected, ...this.#owner.loose(event)], start, slackMm);
    if (block) this.#follow(event, start, sliding(selected.includes(block) ? selected : [block], start));
  }

  /** Takes up what is selected, wherever the crosshair is, or else the block under it. */
  #graspByKey(point, finish) {
    const selected = this.#owner.selected();
    const slackMm = SLACK_PX.mouse * this.#chart.lens.mmPerPx;
    const under = blockAt(this.#owner.loose({ pointerType: "mouse" }), point, slackMm);
    const blocks = selected.length ? selected : [under].filter(Boolean);
    if (blocks.length === 0) return null;
    const start = toTenths(centreOf(blocks));
    this.#chart.crosshair.moveTo(start);
    return keyedCarry(blocks, start, {
      onLift: (held) => this.#lift(held),
      onEnd: (moved) => this.#putDown(moved),
      finish,
    });
  }

  async #putDown(moved) {
    const blocks = this.#lifted;
    if (moved) await this.#owner.onDrop(blocks);
    if (this.#lifted === blocks) this.#lift([]);
  }

  #follow({ pointerId }, start, placesAt) {
    const gesture = new AbortController();
    const on = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === pointerId && listener(event), { signal: gesture.signal });
    const end = (dropped) => {
      gesture.abort();
      this.#chart.allowPanning(true);
      this.#putDown(dropped && this.#dragged);
    };
    this.#chart.allowPanning(false);
    on("pointermove", (event) => {
      const point = this.#chart.pointAt(event);
      this.#dragged ||= apartMm(point, start) > DRAG_BEYOND_PX * this.#chart.lens.mmPerPx;
      if (this.#dragged) this.#lift(placesAt(point));
    });
    on("pointerup", () => end(true));
    on("pointercancel", () => end(false));
  }

  #lift(blocks) {
    this.#lifted = blocks;
    this.#owner.onChange();
  }
}

function stalk(blocks, sideDeg, { mmPerPx }) {
  const pivot = { ...centreOf(blocks), facing_deg: blocks[0].facing_deg + sideDeg };
  const outward = (point) => pivot.y_mm - turned(point, -pivot.facing_deg, pivot).y_mm;
  const edgeMm = Math.max(...blocks.flatMap(corners).map(outward));
  return { foot: shifted(pivot, edgeMm), knob: shifted(pivot, edgeMm + KNOB_BEYOND_PX * mmPerPx) };
}

const turning = (blocks, start) => (point) => {
  const pivot = centreOf(blocks);
  return wheeled(blocks, Math.round(bearingDeg(pivot, point) - bearingDeg(pivot, start)));
};
