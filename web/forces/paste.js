import { button, given, html } from "../page/lit.js";
import { idsOf } from "../page/troops.js";
import { count } from "../page/words.js";
import { Latest } from "./latest.js";
import { tableField, tableProblem, tableRemarks } from "./table-field.js";
import { forcesTree, formations, isOffTheMap } from "./tree.js";

/**
 * Adds forces in play from a spreadsheet. `add({bodies, units})` gives the command and says whether it succeeded.
 * `onAdded(ids)` gets the highest new bodies and units that have no place on the map.
 */
export class Paste {
  #page;
  #owner;
  #read;
  #swapped = false;
  #startsOpen;

  constructor(page, owner) {
    this.#page = page;
    this.#owner = owner;
    this.#read = new Latest(page, "forces");
    this.#startsOpen = this.#text !== "";
  }

  get #text() {
    return this.#page.memory.get("pasted-forces", "");
  }

  draw() {
    return html`<details class="card paste" ?open=${this.#startsOpen}>
      <summary>Paste forces from a spreadsheet</summary>
      ${tableField(this.#page, "forces/text", this.#text, (text) => this.#page.remember("pasted-forces", text))}
      ${given(this.#text.trim(), () => this.#preview())}
    </details>`;
  }

  #preview() {
    const { view } = this.#page;
    // The answer holds free ids and names present bodies, so it is good only for these troops.
    this.#read.ask({ text: this.#text, swapped: this.#swapped }, [view.units.length, view.bodies]);
    const { answer, problem, fresh } = this.#read;
    if (problem) return tableProblem(problem);
    const swap = () => {
      this.#swapped = !this.#swapped;
      this.#page.draw();
    };
    const disabled = !fresh || this.#page.busy;
    return given(
      answer,
      () => html`${tableRemarks(answer, swap)} ${forcesTree(answer)}
        ${button(`Add ${count(answer.units.length, "unit")}`, () => this.#add(answer), { look: "primary", disabled })}`,
    );
  }

  async #add({ bodies, units }) {
    if (!(await this.#owner.add({ bodies, units }))) return;
    this.#page.remember("pasted-forces", "");
    this.#read.answer = null;
    const waiting = formations({ bodies, units }).filter(isOffTheMap);
    this.#owner.onAdded(idsOf(waiting));
  }
}
