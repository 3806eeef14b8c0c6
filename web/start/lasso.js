import { apartMm } from "../map/geometry.js";
import { keyedStroke } from "../map/stroke.js";
import { given, svg } from "../page/lit.js";

const DRAG_BEYOND_PX = 8;

/** A ring drawn on a chart with one finger, the mouse or the keys. Two fingers still pinch and move the map. */
export class Lasso {
  #chart;
  #owner;
  #points = [];
  #drawn = false;
  #gesture = null;
  #armed = true;

  /** `onRing(holds)` gets a test of whether a point lies in the ring. */
  constructor(chart, owner) {
    this.#chart = chart;
    this.#owner = owner;
    this.arm(true);
    const first = { capture: true };
    chart.element.addEventListener("pointerdown", (event) => this.#begin(event), first);
    chart.element.addEventListener("click", (event) => this.#drawn && event.stopImmediatePropagation(), first);
    chart.crosshair.onGrasp((start) => this.#byKeys(start));
  }

  get armed() {
    return this.#armed;
  }

  /** While it is not armed, a drag moves the map. */
  arm(armed) {
    this.#armed = armed;
    this.#chart.allowPanning(!armed);
    this.#owner.onChange();
  }

  draw() {
    const points = this.#points.map(({ x_mm, y_mm }) => `${x_mm},${y_mm}`);
    return given(this.#drawn && points, () => svg`<polygon class="lasso" points=${points.join(" ")} />`);
  }

  #byKeys(start) {
    const onChange = (points) => {
      [this.#points, this.#drawn] = [points, true];
      this.#owner.onChange();
    };
    return keyedStroke(start, { onChange, onEnd: (ring) => this.#close(ring) });
  }

  #begin(event) {
    this.#end();
    this.#drawn = false;
    if (!this.#armed || !event.isPrimary || event.button !== 0) return;
    this.#points = [this.#chart.pointAt(event)];
    this.#gesture = new AbortController();
    const on = (type, listener) => addEventListener(type, listener, { signal: this.#gesture.signal });
    on("pointermove", (move) => {
      const point = this.#chart.pointAt(move);
      this.#drawn ||= apartMm(point, this.#points[0]) > DRAG_BEYOND_PX * this.#chart.lens.mmPerPx;
      this.#points.push(point);
      this.#owner.onChange();
    });
    on("pointerup", () => this.#close(this.#drawn ? this.#points : []));
    on("pointercancel", () => this.#end());
  }

  #close(ring) {
    this.#end();
    if (ring.length) this.#owner.onRing((point) => holds(ring, point));
  }

  #end() {
    this.#gesture?.abort();
    this.#points = [];
    this.#owner.onChange();
  }
}

/** By its winding number, so that a ring which goes round twice still holds its troops. */
function holds(ring, { x_mm: x, y_mm: y }) {
  let winding = 0;
  ring.forEach((a, n) => {
    const b = ring[(n + 1) % ring.length];
    const side = (b.x_mm - a.x_mm) * (y - a.y_mm) - (x - a.x_mm) * (b.y_mm - a.y_mm);
    if (a.y_mm <= y && b.y_mm > y && side > 0) winding += 1;
    if (a.y_mm > y && b.y_mm <= y && side < 0) winding -= 1;
  });
  return winding !== 0;
}
