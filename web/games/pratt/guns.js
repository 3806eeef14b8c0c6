import { button, given, html } from "../../page/lit.js";
import { capital, count, figure } from "../../page/words.js";
import { Estimate } from "./estimate.js";
import { entry, menu, numberIn, oneOf, sendTyped } from "./fields.js";
import { called, unitOf, whole } from "./fleet.js";
import { targetPicture } from "./target.js";

const PLACES = { above: "above the line", waterline: "on or below the line", gun: "on a gun position" };
const HITS = ["forward", "amidships", "aft"].flatMap((section) =>
  Object.keys(PLACES).map((place) => ({ section, place })),
);
const TYPED = { yards: "Range", step_yards: "Between shells", dice: "Four dice" };
const hitInWords = ({ section, place }) => `${capital(section)}, ${PLACES[place]}`;

/** A ship's salvos, in whichever way the players have agreed to shoot. */
export class Guns {
  targetId = null;
  /** The ruling on her own latest salvo. The view's may be the enemy's, who fires at the same time. */
  latest = null;
  #page;
  #calibre = null;
  /** The cross on the target: the pistol's puncture, or a keyboard's point of aim. */
  #cursor = null;
  #hits = [];
  #dice = "";
  #estimate;

  constructor(page) {
    this.#page = page;
    this.#estimate = new Estimate(page);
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
    const fire = (command) => this.#fire({ unit: ship.id, calibre: battery.calibre, ...command });
    const aimAt = (id) => this.#change(() => Object.assign(this, { targetId: id }));
    return html`${oneOf("Guns", batteries, battery.calibre, (calibre) => this.#change(() => (this.#calibre = calibre)))}
      ${given(arrow, () => this.#estimate.draw(arrow, fire))}
      ${given(lay, () => html`<div class="in-line">${menu("Target", targets, lay.id, aimAt)}</div>`)}
      ${given(lay, () => (lay.refusal ? html`<p class="remark">${lay.refusal}</p>` : this.#shoot(lay, (aim) => fire({ type: "salvo", target: lay.id, ...aim }))))}`;
  }

  #change(edit) {
    edit();
    this.#page.draw();
  }

  async #fire(command) {
    if (this.#page.busy || !(await sendTyped(this.#page, command, TYPED))) return;
    [this.latest, this.#hits, this.#dice] = [this.#page.view.facts.ruling, [], ""];
    if (this.#page.view.panels.terms.gunnery === "pistol") this.#cursor = null;
    this.#page.draw();
  }

  #shoot(lay, fire) {
    const { view, busy } = this.#page;
    const picture = (options) => targetPicture(view, unitOf(view, lay.id), lay.view, { veiled: lay.blind, ...options });
    const way = { screen: this.#onScreen, dice: this.#byDice, pistol: this.#byPistol }[view.panels.terms.gunnery];
    return html`${way.call(this, { picture, fire, lay, busy })}
      ${given(lay.blind, () => html`<p class="remark">She is hidden, and a friend calls the fall of shot.</p>`)}`;
  }

  #mark = (point) => this.#change(() => (this.#cursor = point));

  #onScreen({ picture, fire, busy }) {
    const keys = { cursor: this.#cursor, onNudge: this.#mark, onEnter: () => fire(this.#cursor) };
    const fall = this.latest?.turn === this.#page.view.turn && this.latest.summary.split(": ").at(-1);
    return html`${picture({ onTap: fire, swaying: true, ...keys })}
      <div class="row spread fall">
        <p class="aside">${fall ? `Last salvo: ${fall}` : "Tap the target to fire there."}</p>
        ${button("Fire at her middle", () => fire({}), { disabled: busy })}
      </div>`;
  }

  #byDice({ picture, fire, busy }) {
    const faces = () => [...String(this.#dice).replace(/[\s,]/g, "")].map(numberIn);
    const keep = (text) => this.#change(() => (this.#dice = text));
    return html`${picture()}
      <div class="row">
        ${entry("Four dice, or leave blank", this.#dice, keep, { numeric: false })}
        ${button("Fire", () => fire(faces().length ? { dice: faces() } : {}), { look: "primary", disabled: busy })}
      </div>`;
  }

  #byPistol({ picture, fire, lay, busy }) {
    const enter = () => this.#cursor && fire(this.#cursor);
    const angle =
      lay.view === "broadside" ? `, turned ${Math.round(Math.abs(90 - lay.off_the_bow_deg))}° from square` : "";
    const add = (hit) => this.#change(() => hit && this.#hits.push(hit));
    const options = [[null, "Choose where"], ...HITS.map((hit) => [hit, hitInWords(hit)])];
    return html`<p>Shoot at her ${lay.view}${angle}, from <strong>${figure(Math.round(lay.feet * 10) / 10)} feet</strong>. Then tap the puncture.</p>
      ${picture({ onTap: this.#mark, cursor: this.#cursor, onNudge: this.#mark, onEnter: enter })}
      <div class="row">
        ${button("Enter the puncture", enter, { look: "primary", disabled: busy || !this.#cursor })}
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
}
