import { Board } from "../map/board.js";
import { centreOf, corners } from "../map/geometry.js";
import { drawLabels } from "../map/labels.js";
import { tapped } from "../map/picking.js";
import { Actions } from "../page/actions.js";
import { button, given, html } from "../page/lit.js";
import { particulars } from "../page/particulars.js";
import { lineage, onMap, standingOf } from "../page/troops.js";
import { seatName } from "../page/words.js";
import { placesOf, sketchButtons, sketchLines, toldSymbols, withPoint } from "../post/sketch.js";
import { allyOver } from "./command.js";
import { knownBlocks, knownLabels, knownSymbols } from "./known-troops.js";
import { PrivateMarks } from "./private-marks.js";

/** The map as one commander knows it. With no `letter` it is only for looking at. */
export class FieldMap {
  #page;
  #letter;
  #board;
  #actions;
  #marks;
  #selectedId = null;
  /** The dispatch whose place and sketch are drawn. */
  #shown = null;
  #pointing = false;

  constructor(page, letter = null) {
    this.#page = page;
    this.#letter = page.setup.rules.umpired ? letter : null;
    this.#actions = new Actions(page, (command) => page.send(command));
    this.#marks = new PrivateMarks(page);
    this.#board = new Board(page, { onTap: (tap) => this.#tap(tap), opening: () => this.#opening() });
  }

  select(unit) {
    [this.#selectedId, this.#shown] = [unit.id, null];
    if (onMap(unit)) this.#board.chart.frame(corners(unit));
  }

  show(report) {
    [this.#selectedId, this.#shown] = [null, report];
    this.#board.chart.frame(placesOf(report));
  }

  /** It stays laid out under the other tabs, and so keeps its place. */
  draw(covered) {
    const { view, setup } = this.#page;
    const selected = [...view.units, ...view.sightings].find((unit) => unit.id === this.#selectedId);
    const { chart } = this.#board;
    chart.follow(`${view.time} ${view.units.length}`);
    const pointing = Boolean(this.#letter?.sketching) || this.#marks.inHand;
    if (pointing && !this.#pointing) chart.invite();
    this.#pointing = pointing;
    chart.element.classList.toggle("pointing", pointing);
    const scene = (lens) => this.#scene(lens);
    // On an open table she moves on the map itself, so nothing may float over it.
    const content = setup.rules.open_table
      ? html`${this.#board.draw(scene)}<div class="orders">${this.#panel(selected)}${given(!selected, hint)}</div>`
      : this.#board.draw(
          scene,
          html`<div class="map-note">${this.#panel(selected)}</div>`,
          this.#letter && this.#marks.tool(),
        );
    return html`<div class="field-map" ?inert=${covered} @keydown=${(event) => this.#escape(event)}>${content}</div>`;
  }

  /** Puts away what floats over the map. A sketch is kept. */
  #escape(event) {
    if (event.key !== "Escape") return;
    if (this.#marks.inHand) this.#marks.putAway();
    else if (this.#letter?.sketching) this.#letter.draw(false);
    else if (this.#selectedId || this.#shown) [this.#selectedId, this.#shown] = [null, null];
    else return;
    event.stopPropagation();
    this.#page.draw();
  }

  #panel(selected) {
    if (this.#marks.inHand) return this.#marks.card();
    if (this.#letter?.sketching) return sketching(this.#letter);
    if (this.#shown) return html`<p><strong>No. ${this.#shown.n}</strong> ${this.#shown.text}</p>`;
    return html`${given(selected, () => this.#about(selected))}${this.#actions.buttons(this.#selectedId)}`;
  }

  #about(unit) {
    const { view, setup } = this.#page;
    const words = view.groups.find(({ units }) => units.includes(unit.id))?.text;
    const ally = given(allyOver(this.#page, unit), (seat) => html`<p class="aside">Under ${seatName(seat)}</p>`);
    const write = (one) => {
      this.#selectedId = null;
      this.#letter.order(one, centreOf(standingOf(view, one)));
    };
    const order = (one) => button(`Order to ${one.name}`, () => write(one));
    const hers = this.#letter && unit.side === setup.side && onMap(unit);
    const orders = () => html`<div class="row">${lineage(view, unit).slice(0, 2).toReversed().map(order)}</div>`;
    return [particulars({ words, ...unit }), ally, given(hers, orders)];
  }

  /** Where she stands, with all that she sees from there. */
  #opening() {
    const { view, setup } = this.#page;
    if (setup.rules.open_table) return [];
    return view.units.filter((unit) => onMap(unit) && !unit.time).flatMap(corners);
  }

  #tap(tap) {
    const letter = this.#letter;
    if (letter?.sketching && !this.#marks.inHand) return letter.change({ sketch: withPoint(letter.sketch, tap.point) });
    if (this.#marks.take(tap) || this.#actions.take(tap, this.#selectedId)) return;
    [this.#selectedId, this.#shown] = [tapped(knownBlocks(this.#page.view), tap)[0]?.id ?? null, null];
    this.#page.draw();
  }

  #scene(lens) {
    const { view, setup } = this.#page;
    const marks = this.#marks.blocks();
    const labels = [...knownLabels(this.#page, lens), ...this.#marks.labels(marks)];
    const enclosed = ({ place, sketch = [], troops }) => [
      toldSymbols(troops, lens),
      sketchLines([...(place ? [[place]] : []), ...sketch], setup.side, lens),
    ];
    return [
      this.#marks.draw(marks, lens),
      knownSymbols(this.#page, lens, this.#selectedId),
      drawLabels(labels, [...knownBlocks(view), ...marks], lens),
      given(this.#shown, enclosed),
      sketchLines(this.#letter?.sketch ?? [], setup.side, lens),
      this.#actions.spots(this.#selectedId, lens),
    ];
  }
}

const hint = () => html`<p class="aside">Tap a piece to see what it can do.</p>`;

const sketching = (letter) =>
  html`<p role="status">${letter.sketch.at(-1)?.length ? "Tap each bend of the way, and its end." : "Tap where the arrow starts."}</p>
    <div class="row">
      ${sketchButtons(letter.sketch, (sketch) => letter.change({ sketch }))}
      ${button("Done", () => letter.draw(false), { look: "primary" })}
    </div>`;
