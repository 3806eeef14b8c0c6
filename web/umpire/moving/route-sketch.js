import { centreOf } from "../../map/geometry.js";
import { lengthMm, routeLine } from "../../map/routes.js";
import { numberIn } from "../../page/forms.js";
import { iconButton } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { measureOf } from "../../page/measure.js";
import { onMap, standingOf } from "../../page/troops.js";
import { capital, distanceInWords, spoken } from "../../page/words.js";

/** The tool that gives the selected troops a route: a tap for each point, and a pace. */
export class RouteSketch {
  #desk;
  #points = [];
  #named = null;
  #typed = "";

  constructor(desk) {
    this.#desk = desk;
  }

  get #troops() {
    return this.#desk.chosen.filter(onMap);
  }

  get #way() {
    return [centreOf(this.#troops), ...this.#points];
  }

  /** Those that all the troops can keep. */
  get #paces() {
    const each = this.#troops.map(({ paces }) => paces).filter((paces) => paces.length);
    return (each[0] ?? []).filter((pace) => each.every((paces) => paces.includes(pace)));
  }

  get #measure() {
    return measureOf(this.#desk.page.setup);
  }

  get #pace() {
    return this.#typed ? this.#measure.toPaces(numberIn(this.#typed)) : (this.#named ?? this.#paces[0]);
  }

  tap({ point }) {
    this.#draw([...this.#points, point]);
  }

  scene(lens) {
    return given(this.#troops[0], ({ side }) => routeLine(this.#way, side, lens));
  }

  card() {
    const desk = this.#desk;
    const choose = (named, typed) => {
      [this.#named, this.#typed] = [named, typed];
      desk.page.draw();
    };
    const pace = (name) => button(capital(spoken(name)), () => choose(name, ""), { pressed: name === this.#pace });
    const rate = `${this.#measure.name} a minute`;
    return html`<section class="card chosen" aria-label="Route">
      <header>
        <h2>Route of ${desk.chosenName}</h2>
        ${iconButton("close", "Drop the route", () => desk.takeUp(null), { look: "bare" })}
      </header>
      <div class="row">
        <div class="segments" role="group" aria-label="Pace">${this.#paces.map(pace)}</div>
        <input type="text" class="rate" inputmode="decimal" aria-label=${capital(rate)} placeholder=${rate}
          .value=${this.#typed} @input=${({ target }) => choose(null, target.value.trim())} />
        ${iconButton("undo", "Take back the last point", () => this.#draw(this.#points.slice(0, -1)), { disabled: this.#points.length === 0 })}
      </div>
    </section>`;
  }

  step() {
    if (this.#points.length === 0) return { label: "Tap the way on the map", detail: "each bend, and then the end" };
    if (!this.#pace) return { label: `Give the ${this.#measure.name} a minute` };
    const detail = distanceInWords(this.#desk.page.setup, lengthMm(this.#way));
    return { label: "Give the route", detail, take: () => this.#give() };
  }

  #draw(points) {
    this.#points = points;
    this.#desk.page.draw();
  }

  /** Troops that are not one body each get the route, moved over by as much as they stand from the middle. */
  async #give() {
    const desk = this.#desk;
    const [middle] = this.#way;
    const order = (branch) => {
      const own = centreOf(standingOf(desk.view, branch));
      const points = this.#points.map(({ x_mm, y_mm }) => [
        x_mm + own.x_mm - middle.x_mm,
        y_mm + own.y_mm - middle.y_mm,
      ]);
      return { type: "route", unit: branch.id, points, pace: this.#pace };
    };
    const standing = desk.branches.filter((branch) => standingOf(desk.view, branch).length);
    if (await desk.change(...standing.map(order))) desk.select([]);
  }
}
