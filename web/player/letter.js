import { draft, sendDraft } from "../page/dispatch.js";
import { branchById } from "../page/troops.js";
import { choiceOf, chosen } from "../post/addressees.js";
import { finished } from "../post/sketch.js";

/** The dispatch that she is writing. All of it survives a sleeping phone. */
export class Letter {
  #page;

  constructor(page) {
    this.#page = page;
  }

  get #fields() {
    return { to: "", sketch: [], opens: "", sketching: false, ...this.#page.memory.get("letter", {}) };
  }

  /** Empty for the umpire, whose notes go at once and hold nothing but words. */
  get to() {
    const { seat, unit } = chosen(this.#fields.to);
    const { view } = this.#page;
    const known = seat ? this.allies.some((one) => one.seat === seat) : branchById(view, unit);
    return known ? this.#fields.to : "";
  }

  get allies() {
    const { seats, side, seat } = this.#page.setup;
    return seats.filter((one) => one.side === side && one.seat !== seat);
  }

  get kinds() {
    return this.to ? ["order", "report"] : ["order", "question", "plan"];
  }

  get kind() {
    const kind = this.#page.memory.get("draft-kind", "order");
    return this.kinds.includes(kind) ? kind : "order";
  }

  get sketch() {
    return this.to ? this.#fields.sketch : [];
  }

  get opens() {
    return this.#fields.opens;
  }

  get sketching() {
    return Boolean(this.to) && this.#fields.sketching;
  }

  get isBlank() {
    return !draft(this.#page, "draft") && finished(this.sketch).length === 0;
  }

  change(fields) {
    this.#page.remember("letter", { ...this.#fields, ...fields });
  }

  /** Goes to the map to draw, or back to the words. */
  draw(sketching) {
    this.change({ sketching, sketch: sketching ? this.sketch : finished(this.sketch) });
    this.#page.remember("tab", sketching ? "Map" : "Dispatches");
  }

  /** An order to these troops, whose arrow starts where she believes them to be. */
  order(troops, { x_mm, y_mm }) {
    this.change({ to: choiceOf({ unit: troops.id }), sketch: [[[x_mm, y_mm]]], sketching: true });
    this.#page.remember("draft-kind", "order");
  }

  async send() {
    const { seat, unit } = chosen(this.to);
    const { kind } = this;
    const carried = { type: "dispatch", to: seat, unit, sketch: finished(this.sketch), opens: this.opens || undefined };
    const sent = await sendDraft(this.#page, "draft", { kind, ...(this.to ? carried : { to: ["umpire"] }) });
    if (sent) this.change({ sketch: [], opens: "" });
  }
}
