import { button, html } from "../../page/lit.js";
import { entry } from "./fields.js";

/** A salvo by the rules of 1940: an arrow on the chart, and a written range. */
export class Estimate {
  #page;
  #written = { yards: "", step_yards: 100 };

  constructor(page) {
    this.#page = page;
  }

  /** `fire(command)` gives the order. */
  draw(arrow, fire) {
    const write = (key) => (value) => {
      this.#written[key] = value;
      this.#page.draw();
    };
    const field = (name, key) => entry(name, this.#written[key], write(key));
    const give = () =>
      this.#written.yards === ""
        ? this.#page.complain("Write the range that you estimate, in yards.")
        : fire({ type: "estimate", bearing_deg: arrow.end.facing_deg, ...this.#written });
    return html`<p class="aside">Tap the chart to lay the arrow, and estimate the range from her middle.</p>
      ${arrow.sliders()}
      <div class="row">
        ${field("Range, yards", "yards")}${field("Between shells", "step_yards")}
        ${button("Fire", give, { look: "primary", disabled: this.#page.busy })}
      </div>`;
  }
}
