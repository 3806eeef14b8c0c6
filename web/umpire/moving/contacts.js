import { corners } from "../../map/geometry.js";
import { button, given, html } from "../../page/lit.js";
import { bodyById, idsOf, standingOf, unitsById } from "../../page/troops.js";

/** Who meets whom on the way in this turn. The server is asked only when something that bears on it has changed. */
export class Contacts {
  #desk;
  #view = null;
  #asked = null;
  #asking = false;
  /** Null if the server did not answer. */
  #found = [];

  constructor(desk) {
    this.#desk = desk;
  }

  card() {
    const { view, board } = this.#desk;
    if (view !== this.#view && !this.#asking) this.#ask(view);
    const find = (ids) => {
      const named = [...unitsById(view, ids), ...ids.flatMap((id) => bodyById(view, id) ?? [])];
      board.chart.frame(named.flatMap((one) => standingOf(view, one)).flatMap(corners));
    };
    const line = ({ time, text, units }) =>
      html`<li>${button(html`<time>${time}</time><span>${text}</span>`, () => find(units), { look: "line" })}</li>`;
    if (this.#found === null) return this.#unanswered();
    return given(
      this.#found,
      (found) => html`<section class="card urgent contacts" aria-label="Contacts on the way">
        <h2 class="rubric">Contacts on the way</h2>
        <ul class="lines">${found.map(line)}</ul>
      </section>`,
    );
  }

  /** An empty queue would say that there is no contact. */
  #unanswered() {
    const again = () => {
      [this.#view, this.#asked] = [null, null];
      this.#desk.page.draw();
    };
    return html`<section class="card trouble">
      <div class="row spread"><p>Contacts on the way are not known.</p>${button("Look again", again)}</div>
    </section>`;
  }

  async #ask(view) {
    const grounds = groundsOf(view);
    // Within a turn the old lines stay until the new come, so that the queue does not jump under his finger.
    if (view.ahead || view.time !== this.#view?.time) this.#found = [];
    this.#view = view;
    if (grounds === this.#asked) return;
    this.#asked = grounds;
    // Once the clock has gone on, the routes speak of a turn that has not begun.
    if (view.ahead) return;
    const { page } = this.#desk;
    this.#asking = true;
    this.#found = await page.api.get("contacts").catch(() => null);
    this.#asking = false;
    if (this.#found === null) this.#asked = null;
    page.draw();
  }
}

const groundsOf = ({ time, ahead, turn_minutes, edition, proposals, units, bodies }) =>
  JSON.stringify([
    [time, ahead, turn_minutes, edition],
    idsOf(proposals),
    units.map(({ x_mm, y_mm, parent, attrs }) => [x_mm, y_mm, parent, attrs.route]),
    bodies.map(({ name, attrs }) => [name, attrs.route]),
  ]);
