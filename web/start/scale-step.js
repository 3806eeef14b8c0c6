import { asOptions, choiceField } from "../bench/fields.js";
import { Chart } from "../map/chart.js";
import { tape } from "../map/marks.js";
import { button, given, html, live } from "../page/lit.js";
import { figure } from "../page/words.js";
import { makeMap } from "./map-step.js";
import { METRES, measures, rounded, SCREEN_SCALE } from "./measures.js";
import { chartAndCards } from "./parts.js";

const ANY_WIDTH_MM = 1000;
const ALL = "all";

/** The map as the players will see it, to be measured and approved. */
export class ScaleStep {
  #page;
  #chart;
  #sheet;
  #charted = null;

  constructor(page) {
    this.#page = page;
  }

  draw() {
    const { plan } = this.#page;
    if (this.#charted !== plan.map.picture) this.#chartAfresh(plan.map);
    const ends = plan.points.map(([x, y]) => ({ x_mm: x * this.#sheet.width_mm, y_mm: y * this.#sheet.height_mm }));
    const length = ends.length === 2 && plan.distance && `${plan.distance} ${plan.unit}`;
    const scene = (lens) => given(ends, () => tape([ends[0], ends.at(-1)], length, lens));
    const measured = measures(plan);
    const approve = () => this.#page.set({ approved: true, step: "Blocks" });
    return chartAndCards({
      chart: this.#chart,
      map: this.#chart.draw(this.#page.picture(plan.map.picture), scene),
      cards: html`${this.#sizeCard(measured)}${this.#pictureCard()}`,
      foot: html`<p class="warning">The players will see exactly this picture. Check that it shows no troops or notes.</p>
        ${button(measured.wanting ?? "Approve it for the players", approve, { look: "primary", disabled: Boolean(measured.wanting) })}`,
    });
  }

  #chartAfresh({ picture, size_px }) {
    this.#charted = picture;
    this.#sheet = { width_mm: ANY_WIDTH_MM, height_mm: (ANY_WIDTH_MM * size_px[1]) / size_px[0] };
    this.#chart = new Chart(this.#sheet, { onTap: ({ point }) => this.#mark(point) });
  }

  /** A third tap moves the nearer end, so that one end can be set again after zooming in. */
  #mark({ x_mm, y_mm }) {
    const { points } = this.#page.plan;
    const point = [x_mm / this.#sheet.width_mm, y_mm / this.#sheet.height_mm];
    const away = ([x, y]) => Math.hypot(x - point[0], y - point[1]);
    const farther = points.toSorted((a, b) => away(b) - away(a)).slice(0, 1);
    this.#page.set({ points: [...farther, point] });
  }

  #sizeCard({ wanting, width_mm, height_mm, scale }) {
    const { plan } = this.#page;
    const field = (label, key, placeholder, mode = "decimal") =>
      html`<label class="asked"><span>${label}</span>
        <input type="text" inputmode=${mode} autocomplete="off" placeholder=${placeholder} .value=${live(plan[key])}
          @input=${({ target }) => this.#page.set({ [key]: target.value })} />
      </label>`;
    const units = choiceField("In", plan.unit, asOptions(Object.keys(METRES)), (unit) => this.#page.set({ unit }));
    const prompts = [
      "For the scale, tap both ends of the scale bar, or two places whose distance you know.",
      "Tap the other end.",
    ];
    const roundTo = (round) =>
      button(`Make it 1 : ${figure(round)}`, () => this.#page.set({ scale: String(round), points: [], distance: "" }));
    const ground = (mm) => figure(Math.round((mm * scale) / 10_000) / 100);
    return html`<section class="card" aria-label="Size and scale">
      <h2>Size and scale</h2>
      ${field("Printed width of the whole map, mm", "width", plan.points.length === 2 ? "not printed" : "such as 841")}
      ${given(prompts[plan.points.length], (prompt) => html`<p>${prompt}</p>`)}
      <div class="asking">
        ${given(plan.points.length === 2, () => html`${field("Distance between them", "distance", "")}${units}`)}
        ${given(!(plan.points.length === 2 && plan.distance.trim()), () => field("Or the scale, 1 to", "scale", "such as 8000"))}
      </div>
      ${given(
        !wanting,
        () => html`<p role="status">
          <strong>1 : ${figure(scale)}</strong>. The map is ${figure(Math.round(width_mm))} × ${figure(Math.round(height_mm))} mm,
          and the ground ${ground(width_mm)} × ${ground(height_mm)} km.
        </p>
        ${given(plan.points.length === 2 && rounded(scale), roundTo)}
        ${given(!plan.width.trim(), () => html`<p class="remark">With no printed width it is taken at 1 : ${figure(SCREEN_SCALE)}, for play on screens. A camera needs the true width.</p>`)}`,
      )}
    </section>`;
  }

  #pictureCard() {
    const page = this.#page;
    const { map, source, points, distance, scale } = page.plan;
    const remake = (changes, kept) =>
      page.work("Making the map…", () => makeMap(page, source.route, { ...source.request, ...changes }, kept));
    const turn = () => {
      const { height_mm } = measures({ ...page.plan, points: [], scale: "1" });
      const width = height_mm ? String(Math.round(height_mm * 10) / 10) : "";
      const turned = points.map(([x, y]) => [1 - y, x]);
      remake({ turns: ((source.request.turns ?? 0) + 1) % 4 }, { width, scale, distance, points: turned });
    };
    const numbers = Array.from({ length: map.sheets ?? 1 }, (_, n) => String(n + 1));
    const { only } = source.request;
    const sheets = () => html`<div class="asking">
      ${choiceField("Sheets", String(only ?? ALL), [[ALL, `all ${map.sheets}`], ...numbers.map((n) => [n, `only sheet ${n}`])], (n) => remake({ only: n === ALL ? null : Number(n) }))}
      ${given(!only, () => choiceField("In each row", String(map.across), asOptions(numbers), (n) => remake({ across: Number(n) })))}
    </div>`;
    return html`<section class="card" aria-label="The picture">
      ${given(numbers.length > 1, sheets)}
      <div class="row">${button("Turn it", turn)}${button("Back to the picture", () => page.set({ step: "Map" }))}</div>
    </section>`;
  }
}
