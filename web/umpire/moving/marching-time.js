import { idsOf } from "../../page/troops.js";

/** How long the selected troops would take over a distance, by the rule set's own `march`, if that takes a distance. */
export class MarchingTime {
  #page;
  #asked = null;
  #minutes = null;

  constructor(page) {
    this.#page = page;
  }

  /** The minutes, or null until the server has said. */
  over(units, lengthMm) {
    const { procedures, rules } = this.#page.setup;
    if (!procedures.some(({ name, form }) => name === "march" && form.some((field) => field.name === "paces")))
      return null;
    const paces = Math.round(lengthMm * rules.distance.per_mm);
    const command = { type: "rule", procedure: "march", unit: idsOf(units), args: { paces } };
    if (JSON.stringify(command) !== this.#asked) this.#ask(command);
    return this.#minutes;
  }

  async #ask(command) {
    const asked = JSON.stringify(command);
    this.#asked = asked;
    this.#minutes = null;
    const preview = await this.#page.api.post("preview", command).catch(() => null);
    if (asked !== this.#asked) return;
    // A march's result is rounded up to whole moves.
    const { minutes, moves, exact_moves } = preview?.result ?? {};
    this.#minutes = moves && exact_moves ? (minutes * exact_moves) / moves : (minutes ?? null);
    this.#page.draw();
  }
}
