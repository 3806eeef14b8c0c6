import { apartMm, bearingDeg, clamp, shifted } from "../../map/geometry.js";
import { symbol } from "../../map/symbols.js";
import { given, html, svg } from "../../page/lit.js";
import { onMap } from "../../page/troops.js";
import { count, distanceInWords } from "../../page/words.js";
import { slider } from "./fields.js";

const SHORT_OF_THE_LIMIT = 1 - 1e-9;
const ARROW_PX = 60;

/** An order that is being laid off on the chart: a turn from the unit's head, and a distance. */
export class Plot {
  /** `command` is the order but for its point. */
  constructor(page, unit, command) {
    const { helms, mm } = page.view.panels;
    const { width_mm, height_mm } = page.setup.map;
    const helm = helms[unit.id];
    const [turnDeg, leastMm, mostMm] = {
      steam: () => [helm.turn_deg, helm.least_mm, helm.run_mm],
      torpedo: () => [180, mm.torpedo, mm.torpedo],
      estimate: () => [180, 1, 1],
      fly: () => [180, 0, mm.flight],
      "lay-mine": () => [180, 0, command.unit ? mm.mines : Math.hypot(width_mm, height_mm)],
    }[command.type]();
    Object.assign(this, { page, unit, command, helm, limits: { turnDeg, leastMm, mostMm } });
    this.turnDeg = command.type === "torpedo" ? 90 : 0;
    this.runMm = this.steaming ? helm.steady_mm || mostMm : Math.max(leastMm, Math.min(mostMm, mm.flight) / 2);
  }

  get steaming() {
    return this.command.type === "steam";
  }

  get end() {
    return this.#after(this.turnDeg * SHORT_OF_THE_LIMIT, this.runMm);
  }

  get order() {
    const { x_mm, y_mm } = this.end;
    return { ...this.command, x_mm, y_mm };
  }

  #after(turnDeg, runMm) {
    const heading = { ...this.unit, facing_deg: (this.unit.facing_deg + turnDeg + 360) % 360 };
    return { ...heading, ...shifted(heading, runMm) };
  }

  #turnToward(point) {
    return ((bearingDeg(this.unit, point) - this.unit.facing_deg + 900) % 360) - 180;
  }

  reaches(point) {
    const { turnDeg, leastMm, mostMm } = this.limits;
    const runMm = apartMm(this.unit, point);
    return !this.steaming || (Math.abs(this.#turnToward(point)) <= turnDeg && runMm >= leastMm && runMm <= mostMm);
  }

  /** Comes as near to the point as the limits allow. */
  aim(point) {
    const { turnDeg, leastMm, mostMm } = this.limits;
    this.#set({
      turnDeg: clamp(this.#turnToward(point), -turnDeg, turnDeg),
      runMm: clamp(apartMm(this.unit, point), leastMm, mostMm),
    });
  }

  #set(changes) {
    Object.assign(this, changes);
    this.page.draw();
  }

  /** A side sees its own mines, and they are no kinder to it than to the enemy. */
  get crossesOwnMine() {
    const { units, panels } = this.page.view;
    const onTheTrack = (mine) => {
      const aheadMm = apartMm(this.unit, mine) * Math.cos(((this.#turnToward(mine) - this.turnDeg) * Math.PI) / 180);
      return apartMm(this.#after(this.turnDeg, clamp(aheadMm, 0, this.runMm)), mine) <= panels.mm.mine;
    };
    return this.steaming && units.some((one) => one.kind === "mine" && onMap(one) && onTheTrack(one));
  }

  sliders() {
    const { turnDeg, leastMm, mostMm } = this.limits;
    const degrees = Math.round(this.turnDeg);
    const turn = degrees ? `${Math.abs(degrees)}° to ${degrees < 0 ? "port" : "starboard"}` : "dead ahead";
    const run = this.steaming
      ? count(Math.round(this.runMm / this.helm.mm_a_knot), "knot")
      : distanceInWords(this.page.setup, this.runMm);
    const helm = { value: this.turnDeg, min: -turnDeg, max: turnDeg, step: 0.5 };
    const share = { value: (100 * (this.runMm - leastMm)) / (mostMm - leastMm) || 0, min: 0, max: 100, step: 1 };
    const setRun = (percent) => this.#set({ runMm: leastMm + ((mostMm - leastMm) * percent) / 100 });
    return html`${slider(this.steaming ? "Helm" : "Bearing", turn, helm, (value) => this.#set({ turnDeg: value }))}
      ${given(leastMm < mostMm, () => slider(this.steaming ? "Speed" : "Distance", run, share, setRun))}`;
  }

  draw(lens) {
    const { unit, end, command } = this;
    const tip = command.type === "estimate" ? this.#after(this.turnDeg, ARROW_PX * lens.mmPerPx) : end;
    const ghost = { steam: end, fly: { ...end, kind: "aircraft", size_mm: [14 * lens.mmPerPx, 14 * lens.mmPerPx] } };
    return svg`<g data-side=${unit.side}>
      ${given(this.steaming, () => svg`<polygon class="sea-room" points=${this.#seaRoom()} />`)}
      <path class="course" d="M${unit.x_mm} ${unit.y_mm}L${tip.x_mm} ${tip.y_mm}" />
      ${given(ghost[command.type], (one) => symbol(one, lens, { look: "ghost" }))}
      ${given(command.type === "lay-mine", () => svg`<circle class="sea-room" cx=${end.x_mm} cy=${end.y_mm} r=${this.page.view.panels.mm.mine} />`)}
    </g>`;
  }

  #seaRoom() {
    const { turnDeg, leastMm, mostMm } = this.limits;
    const arc = (runMm) => Array.from({ length: 37 }, (_, n) => this.#after(turnDeg * (n / 18 - 1), runMm));
    return [...arc(mostMm), ...arc(leastMm).reverse()].map(({ x_mm, y_mm }) => `${x_mm},${y_mm}`).join(" ");
  }
}
