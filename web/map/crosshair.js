import { ARROWS } from "../page/arrow-keys.js";
import { given, html, render } from "../page/lit.js";
import { toTenths, turned } from "./geometry.js";
import { elementAt, LABELS, nameAt, nextStop, PIECES } from "./stops.js";

const STEP_PX = { plain: 20, fine: 2 };
const ZOOMS = { "+": 1, "=": 1, "-": -1 };
const JUMPS = { n: PIECES, l: LABELS };

/**
 * The keyboard's finger on a chart. Enter taps where it stands, and Space starts what a finger would drag.
 * A drag is a grip: `{hint, move(point), key(event), end(kept)}`, whose `key` says whether it took the key.
 */
export class Crosshair {
  #chart;
  #options;
  #layer = document.createElement("div");
  #graspers = [];
  #grip = null;
  #point = null;
  #shown = false;

  /** A board of squares gives `stepMm`, and `describe(point)` to name a square. */
  constructor(chart, options) {
    this.#chart = chart;
    this.#options = options;
    const { element } = chart;
    this.#layer.className = "keyboard";
    element.append(this.#layer);
    element.tabIndex = 0;
    element.addEventListener("keydown", (event) => event.target === element && this.#hear(event));
    element.addEventListener("focus", () => element.matches(":focus-visible") && this.#show());
    element.addEventListener("blur", () => this.#hide());
    element.addEventListener("pointerdown", () => this.#hide(), { capture: true });
  }

  /** `grasp(point, finish)` gives a grip, or nothing if it has no use for Space just now. `finish()` ends the grip. */
  onGrasp(grasp) {
    this.#graspers.push(grasp);
  }

  moveTo(point) {
    this.#point = toTenths(point);
    if (this.#shown) this.#chart.bringIntoView(point);
    this.#grip?.move(this.#point);
    this.draw();
  }

  draw() {
    if (!this.#shown || !this.#chart.element.querySelector(".paper")) return render(null, this.#layer);
    const pixel = this.#chart.pixelOf(this.#point);
    const { left, top } = this.#chart.element.getBoundingClientRect();
    const name = this.#options.describe?.(this.#point) ?? nameAt(this.#chart.element, pixel);
    const hint = this.#grip?.hint ?? this.#hint();
    this.#layer.style.setProperty("--at", `${pixel.clientX - left}px, ${pixel.clientY - top}px`);
    render(
      html`<span class="crosshair"></span>
        <p class="keys" aria-live="polite">${given(name, () => html`<strong>${name}</strong>`)} <span>${hint}</span></p>`,
      this.#layer,
    );
  }

  #hint() {
    const hints = [
      this.#options.stepMm ? "Arrows move." : "Arrows move (with Shift, finely).",
      "Enter taps. N: next piece.",
      this.#chart.element.querySelector(LABELS) && "L: next label.",
      "+ and − zoom.",
      this.#graspers.length > 0 && "Space starts a drag.",
    ];
    return hints.filter(Boolean).join(" ");
  }

  #show() {
    this.#shown = true;
    this.moveTo(this.#point && this.#chart.shows(this.#point) ? this.#point : this.#chart.middle);
  }

  #hide() {
    this.#shown = false;
    this.#letGo(false);
  }

  #hear(event) {
    const act = !(event.ctrlKey || event.metaKey || event.altKey) && this.#meaning(event);
    if (!act && !this.#grip?.key(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!this.#shown) this.#show();
    if (act) act();
    this.draw();
  }

  #meaning(event) {
    const { key, shiftKey } = event;
    if (key in ARROWS) return () => this.#step(ARROWS[key], shiftKey);
    if (key in ZOOMS) return () => this.#chart.zoom(ZOOMS[key], this.#point);
    if (this.#grip) return [" ", "Escape"].includes(key) && (() => this.#letGo(key === " "));
    if (key.toLowerCase() in JUMPS) return () => this.#jump(JUMPS[key.toLowerCase()], shiftKey ? -1 : 1);
    return { Enter: () => this.#tap(shiftKey), " ": () => this.#grasp() || this.#tap(shiftKey) }[key];
  }

  #step([right, down], fine) {
    const { mmPerPx, turnDeg } = this.#chart.lens;
    const stepMm = this.#options.stepMm ?? STEP_PX[fine ? "fine" : "plain"] * mmPerPx;
    const by = turned({ x_mm: right * stepMm, y_mm: down * stepMm }, -turnDeg);
    const to = { x_mm: this.#point.x_mm + by.x_mm, y_mm: this.#point.y_mm + by.y_mm };
    if (this.#chart.holds(to) || !this.#chart.holds(this.#point)) this.moveTo(to);
  }

  #jump(selector, way) {
    const stop = nextStop(this.#chart.element, selector, this.#chart.pixelOf(this.#point), way);
    if (!stop) return;
    // A label is always in view, and would move from under the crosshair if the map did.
    if (selector === LABELS) this.#point = this.#chart.pointAt(stop);
    else this.moveTo(this.#chart.pointAt(stop));
  }

  #tap(shiftKey) {
    const target = elementAt(this.#chart.element, this.#chart.pixelOf(this.#point));
    this.#options.onTap({ point: this.#point, mmPerPx: this.#chart.lens.mmPerPx, event: { target, shiftKey } });
  }

  #grasp() {
    for (const grasp of this.#graspers) this.#grip ??= grasp(this.#point, () => this.#letGo(true)) ?? null;
    return this.#grip;
  }

  #letGo(kept) {
    const grip = this.#grip;
    this.#grip = null;
    grip?.end(kept);
    this.draw();
  }
}
