import { button, given, html } from "../../page/lit.js";
import { capital, count, figure } from "../../page/words.js";
import { entry, menu, oneOf } from "./fields.js";
import { called, unitOf, whole } from "./fleet.js";
import { targetPicture } from "./target.js";

const PLACES = { above: "above the line", waterline: "on or below the line", gun: "on a gun position" };
const HITS = ["forward", "amidships", "aft"].flatMap((section) =>
  Object.keys(PLACES).map((place) => ({ section, place })),
);
const hitInWords = ({ section, place }) => `${capital(section)}, ${PLACES[place]}`;

/** A ship's salvos, in whichever way the players have agreed to shoot. */
export class Guns {
  targetId = null;
  #page;
  #calibre = null;
  #puncture = null;
  #hits = [];
  #dice = "";
  #estimate = { yards: "", step_yards: 100 };

  constructor(page) {
    this.#page = page;
  }

  battery(ship) {
    const batteries = this.#page.view.panels.batteries[ship?.id] ?? [];
    return batteries.find(({ calibre }) => calibre === this.#calibre) ?? batteries[0];
  }

  /** How the chosen target lies, or else the nearest that can be fired at. */
  lay(ship) {
    const targets = this.battery(ship)?.targets ?? [];
    return targets.find(({ id }) => id === this.targetId) ?? targets.find(({ refusal }) => !refusal) ?? targets[0];
  }

  /** `arrow` is the plot of a firing arrow, by the rules of 1940. */
  draw(ship, arrow) {
    const { view } = this.#page;
    const [battery, lay] = [this.battery(ship), this.lay(ship)];
    const batteries = view.panels.batteries[ship.id].map(({ calibre, guns, left }) => [
      calibre,
      `${guns} (${left} left)`,
    ]);
    const targets = battery.targets.map(({ id, yards }) => [
      id,
      `${called(view, unitOf(view, id))}, ${whole(yards)} yards`,
    ]);
    const aimAt = (id) => this.#change(() => Object.assign(this, { targetId: id }));
    return html`${oneOf("Guns", batteries, battery.calibre, (calibre) => this.#choose(calibre))}
      ${given(arrow, () => this.#byEstimate(ship, battery, arrow))}
      ${given(lay, () => menu("Target", targets, lay.id, aimAt))}
      ${given(lay, () => (lay.refusal ? html`<p class="remark">${lay.refusal}</p>` : this.#shoot(ship, battery, lay)))}`;
  }

  #choose(calibre) {
    this.#change(() => {
      this.#calibre = calibre;
    });
  }

  #change(edit) {
    edit();
    this.#page.draw();
  }

  #shoot(ship, { calibre }, lay) {
    const { view, busy } = this.#page;
    const fire = async (fields) => {
      if (this.#page.busy) return;
      if (!(await this.#page.send({ type: "salvo", unit: ship.id, target: lay.id, calibre, ...fields }))) return;
      [this.#puncture, this.#hits, this.#dice] = [null, [], ""];
      this.#page.draw();
    };
    const picture = (options) => targetPicture(view, unitOf(view, lay.id), lay.view, { veiled: lay.blind, ...options });
    const way = { screen: this.#onScreen, dice: this.#byDice, pistol: this.#byPistol }[view.panels.terms.gunnery];
    return html`${way.call(this, { picture, fire, lay, busy })}
      ${given(lay.blind, () => html`<p class="remark">She is hidden, and a friend calls the fall of shot.</p>`)}`;
  }

  #onScreen({ picture, fire, busy }) {
    return html`${picture({ onPoint: fire, swaying: true })}
      <div class="row spread">
        <p class="aside">Tap the target to fire there.</p>
        ${button("Fire at her middle", () => fire({}), { disabled: busy })}
      </div>`;
  }

  #byDice({ picture, fire, busy }) {
    const faces = () => [...String(this.#dice).replace(/[\s,]/g, "")].map(Number);
    const keep = (text) => {
      this.#dice = text;
      this.#page.draw();
    };
    return html`${picture()}
      <div class="row">
        ${entry("Four dice, or leave blank", this.#dice, keep, { numeric: false })}
        ${button("Fire", () => fire(faces().length ? { dice: faces() } : {}), { look: "primary", disabled: busy })}
      </div>`;
  }

  #byPistol({ picture, fire, lay, busy }) {
    const mark = (point) => {
      this.#puncture = point;
      this.#page.draw();
    };
    const angle =
      lay.view === "broadside" ? `, turned ${Math.round(Math.abs(90 - lay.off_the_bow_deg))}° from square` : "";
    const add = (hit) => this.#change(() => hit && this.#hits.push(hit));
    const options = [[null, "Choose where"], ...HITS.map((hit) => [hit, hitInWords(hit)])];
    return html`<p>Shoot at her ${lay.view}${angle}, from <strong>${figure(Math.round(lay.feet * 10) / 10)} feet</strong>. Then tap the puncture.</p>
      ${picture({ onPoint: mark, cursor: this.#puncture })}
      <div class="row">
        ${button("Enter the puncture", () => fire(this.#puncture), { look: "primary", disabled: busy || !this.#puncture })}
        ${button("A clean miss", () => fire({ miss: true }), { disabled: busy })}
      </div>
      <details>
        <summary>Enter each hit instead</summary>
        ${menu("Add a hit", options, null, add, this.#hits.length >= lay.shells)}
        <ul>${this.#hits.map((hit) => html`<li>${hitInWords(hit)}</li>`)}</ul>
        <div class="row">
          ${button(`Enter ${count(this.#hits.length, "hit")}`, () => fire({ hits: this.#hits }), { disabled: busy })}
          ${button("Clear", () => this.#change(() => this.#hits.splice(0)))}
        </div>
      </details>`;
  }

  #byEstimate(ship, { calibre }, arrow) {
    const field = (name, key) =>
      entry(name, this.#estimate[key], (value) => this.#change(() => Object.assign(this.#estimate, { [key]: value })));
    const fire = () => {
      if (this.#estimate.yards === "") return this.#page.complain("Write the range that you estimate, in yards.");
      return this.#page.send({
        type: "estimate",
        unit: ship.id,
        calibre,
        bearing_deg: arrow.end.facing_deg,
        ...this.#estimate,
      });
    };
    return html`<p class="aside">Tap the chart to lay the arrow, and estimate the range from her middle.</p>
      ${arrow.sliders()}
      <div class="row">
        ${field("Range, yards", "yards")}${field("Between shells", "step_yards")}
        ${button("Fire", fire, { look: "primary", disabled: this.#page.busy })}
      </div>`;
  }
}
