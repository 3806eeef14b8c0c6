import { html } from "../../page/lit.js";
import { bodyById, unitsById } from "../../page/troops.js";

/** The tool that puts off-map units and bodies on the map, one tap each. */
export class SettingOut {
  #desk;
  #ids;

  constructor(desk, ids) {
    this.#desk = desk;
    this.#ids = ids;
  }

  get #next() {
    const { view } = this.#desk;
    return bodyById(view, this.#ids[0]) ?? unitsById(view, this.#ids)[0];
  }

  note() {
    return html`<p class="map-note" role="status">Tap the map where ${this.#next?.name} stands.</p>`;
  }

  step() {
    const detail = `${this.#ids.length} still off the map`;
    return { label: "Stop setting out", detail, take: () => this.#desk.takeUp(null) };
  }

  async tap({ point }) {
    const desk = this.#desk;
    const [id, ...rest] = this.#ids;
    if (desk.page.busy || !(await desk.move({ type: "place", unit: id, ...point }))) return;
    if (rest.length) desk.takeUp(new SettingOut(desk, rest));
    else desk.selectBranch(this.#next);
  }
}
