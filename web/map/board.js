import { iconButton } from "../page/icons.js";
import { given, html } from "../page/lit.js";
import { distanceInWords } from "../page/words.js";
import { Chart } from "./chart.js";
import { apartMm } from "./geometry.js";
import { Ground } from "./ground.js";
import { tape } from "./marks.js";
import { mapTools } from "./tools.js";

/** A seat's chart with its tools: zoom, quarter turns, and dividers that take the taps while they are out. */
export class Board {
  #page;
  #dividers = null;

  constructor(page, { onTap, opening, keys }) {
    this.#page = page;
    const ground = new Ground(page);
    this.chart = new Chart(page.setup.map, {
      detail: (lens) => ground.draw(lens),
      opening,
      keys,
      turnDeg: page.memory.get("turn-deg", 0),
      onTap: (tap) => (this.#dividers ? this.#measure(tap.point) : onTap(tap)),
    });
    this.chart.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.measuring || event.defaultPrevented) return;
      event.stopPropagation();
      this.#setDividers(null);
    });
  }

  get measuring() {
    return this.#dividers !== null;
  }

  /** `scene(lens)` is what stands on the map, `note` a template that floats over its foot, and `tools` any more buttons. */
  draw(scene, note, tools) {
    return html`<div class="board">
      ${this.chart.draw(this.#page.pictures.url("map"), (lens) => [scene(lens), this.#tape(lens)])}
      <div class="tools">
        ${mapTools(this.chart)}
        ${iconButton("turn", "Turn the map", () => this.#turn())}
        ${iconButton("ruler", "Measure", () => this.#setDividers(this.measuring ? null : []), { pressed: this.measuring })}
        ${tools}
      </div>
      ${this.measuring ? html`<p class="map-note" role="status">${this.#length() ?? "Tap two points to measure."}${this.#minutes()}</p>` : note}
    </div>`;
  }

  #turn() {
    this.chart.turn();
    this.#page.remember("turn-deg", this.chart.lens.turnDeg);
  }

  #measure(point) {
    this.#setDividers(this.#dividers.length === 1 ? [...this.#dividers, point] : [point]);
  }

  #setDividers(points) {
    if (points && !this.#dividers) this.chart.invite();
    this.#dividers = points;
    this.#page.draw();
  }

  #length() {
    return this.#dividers.length === 2 ? distanceInWords(this.#page.setup, apartMm(...this.#dividers)) : null;
  }

  /** Over level, open ground. */
  #minutes() {
    const lengthMm = this.#dividers.length === 2 && apartMm(...this.#dividers);
    const each = ({ name, mm_a_minute }) => `${name} ${Math.max(1, Math.round(lengthMm / mm_a_minute))} min`;
    return given(
      lengthMm && this.#page.setup.rules.rates,
      (rates) => html` <small>${rates.map(each).join(" · ")}</small>`,
    );
  }

  #tape(lens) {
    return given(this.#dividers, (points) => tape([points[0], points.at(-1)], this.#length(), lens));
  }
}
