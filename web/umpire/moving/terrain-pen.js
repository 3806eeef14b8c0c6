import { followStroke, keyedStroke } from "../../map/stroke.js";
import { AREAS, featureAt, LINES, terrainPath, terrainShapes } from "../../map/terrain.js";
import { button, checkbox, given, html } from "../../page/lit.js";
import { capital } from "../../page/words.js";

const DENSE_WOOD = "dense wood";
const KINDS = [AREAS[0], DENSE_WOOD, ...AREAS.slice(1), ...LINES];
const CONTOUR = "contour";
const RING_GAP = 0.15;
const ERASER_SLACK_PX = 10;
const MOST_POINTS = 2000;
const KEPT_SHOWN = "terrain-shown";

/** A hand that goes round a hill seldom ends just where it began. */
function closed(points) {
  if (points.length < 4) return points;
  const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
  const length = points.slice(1).reduce((sum, point, n) => sum + apart(point, points[n]), 0);
  return apart(points[0], points.at(-1)) <= RING_GAP * length ? [...points.slice(0, -1), points[0]] : points;
}

/** The tool that draws and erases terrain. */
export class TerrainPen {
  #desk;
  #use = "Draw";
  #choice = KINDS[0];
  #name = "";
  #heightM = "10";
  #stroke = [];

  constructor(desk) {
    this.#desk = desk;
    const { chart } = desk.board;
    const ink = { onChange: (points) => this.#show(points), onEnd: (points) => this.#keep(points) };
    const putDown = (event) =>
      this.#drawing && event.isPrimary && event.button === 0 && followStroke(chart, event, ink);
    chart.element.addEventListener("pointerdown", putDown, { capture: true });
    chart.crosshair.onGrasp((point) => (this.#drawing ? keyedStroke(point, ink) : null));
  }

  get #drawing() {
    return this.#desk.tool === this && this.#use === "Draw" && !this.#desk.board.measuring;
  }

  get #kind() {
    return this.#choice === DENSE_WOOD ? "wood" : this.#choice;
  }

  /** The printed map has its own woods, so what the game knows of them is drawn only when he wants it. */
  shapes() {
    const { tool, page } = this.#desk;
    return given(tool === this || page.memory.get(KEPT_SHOWN, false), () => terrainShapes(page.setup.terrain));
  }

  scene() {
    return given(this.#stroke, (points) => terrainPath(this.#kind, [points]));
  }

  note() {
    const how = AREAS.includes(this.#kind) ? "Draw right round" : "Draw along";
    const what = this.#kind === CONTOUR ? "contour, or right round a hill" : this.#choice;
    const words = { Draw: `${how} the ${what}.`, Erase: "Tap what is to go." }[this.#use];
    return given(words, () => html`<p class="map-note idle" role="status">${words}</p>`);
  }

  card() {
    const { page } = this.#desk;
    const take = (use, choice = this.#choice) => {
      [this.#use, this.#choice] = [use, choice];
      page.draw();
    };
    const rename = ({ target }) => {
      this.#name = target.value;
      page.draw();
    };
    const setHeight = ({ target }) => {
      this.#heightM = target.value.trim().replace(",", ".");
    };
    const height = html`<div class="inline"><label class="field"><span>Height in metres</span>
      <input type="text" inputmode="decimal" .value=${this.#heightM} @input=${setHeight} /></label></div>`;
    const name = html`<input type="text" maxlength="200" aria-label="Its name" placeholder="Its name, if it has one" .value=${this.#name} @input=${rename} />`;
    return html`<section class="card chosen" aria-label="Terrain">
      <div class="inline">
        <select aria-label="Kind of terrain" @change=${({ target }) => take("Draw", target.value)}>
          ${KINDS.map((kind) => html`<option value=${kind} .selected=${kind === this.#choice}>${capital(kind)}</option>`)}
        </select>
        <div class="segments">
          ${["Draw", "Erase", "Pan"].map((use) => button(use, () => take(use), { pressed: use === this.#use }))}
        </div>
      </div>
      ${this.#kind === CONTOUR ? height : name}
      ${checkbox("Keep the terrain shown", page.memory.get(KEPT_SHOWN, false), (on) => page.remember(KEPT_SHOWN, on))}
    </section>`;
  }

  step() {
    return { label: "Finish drawing", take: () => this.#desk.takeUp(null) };
  }

  tap({ point, mmPerPx }) {
    const desk = this.#desk;
    // Features go by their numbers, which an erasing that is under way will change.
    if (this.#use !== "Erase" || desk.page.busy) return;
    const n = featureAt(desk.page.setup.terrain, point, ERASER_SLACK_PX * mmPerPx);
    if (n >= 0) desk.change({ type: "erase", n });
  }

  #show(points) {
    const every = Math.ceil(points.length / MOST_POINTS);
    this.#stroke = points.filter((_, n) => n % every === 0).map(({ x_mm, y_mm }) => [x_mm, y_mm]);
    this.#desk.page.draw();
  }

  async #keep(drawn) {
    this.#show(drawn);
    const points = this.#stroke;
    const fields =
      this.#kind === CONTOUR
        ? { points: closed(points), height_m: this.#heightM === "" ? undefined : Number(this.#heightM) }
        : { points, name: this.#name.trim() || undefined, dense: this.#choice === DENSE_WOOD };
    if (points.length > 1 && (await this.#desk.change({ type: "draw", kind: this.#kind, ...fields }))) this.#name = "";
    if (this.#stroke === points) this.#show([]);
  }
}
