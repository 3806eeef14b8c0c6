import { Board } from "../../map/board.js";
import { tapped } from "../../map/picking.js";
import { icon } from "../../page/icons.js";
import { given, html } from "../../page/lit.js";
import { onMap } from "../../page/troops.js";
import { count, figure } from "../../page/words.js";
import { oneOf, sendTyped } from "./fields.js";
import { called, sheetOf, ships, unitOf } from "./fleet.js";
import { Guns } from "./guns.js";
import { handling } from "./handling.js";
import { newsCard, rulingCard } from "./news.js";
import { Plot } from "./plot.js";
import { models, waters } from "./scene.js";
import { sheetCard } from "./sheets.js";
import { targetPicture } from "./target.js";

/** A captain's chart, and the orders for the ship that she has in hand. */
export class Bridge {
  #page;
  #guns;
  #chosenId = null;
  #plot = null;
  #plotted = "";
  #moment = "";

  constructor(page) {
    this.#page = page;
    this.#guns = new Guns(page);
    this.board = new Board(page, { onTap: (tap) => this.#tap(tap) });
  }

  get #hers() {
    const { view, setup } = this.#page;
    const planes = view.units.filter(
      (unit) => unit.kind === "aircraft" && unit.side === setup.side && [null, setup.seat].includes(unit.seat),
    );
    return [...view.panels.commands.map((id) => unitOf(view, id)), ...planes];
  }

  #awaitsOrders({ id, kind }) {
    const { actions, panels } = this.#page.view;
    const moves = ({ unit, command }) => unit === id && command.type === (kind === "aircraft" ? "fly" : "steam");
    const bears = ({ targets }) => panels.terms.edition === 1940 || targets.some(({ refusal }) => !refusal);
    return actions.some(moves) || Boolean(panels.batteries[id]?.some(bears));
  }

  get #inHand() {
    const hers = this.#hers;
    return hers.find(({ id }) => id === this.#chosenId) ?? hers.find((one) => this.#awaitsOrders(one)) ?? hers[0];
  }

  /** A draft stays while others move, and gives way once the phase, the ship or her state has changed. */
  follow() {
    const { view } = this.#page;
    const moment = `${view.turn} ${view.phase}`;
    const chosen = this.#hers.find(({ id }) => id === this.#chosenId);
    const outOfSalvos =
      view.phase === "fire" && chosen && !view.panels.batteries[chosen.id] && this.#plotted.endsWith("true");
    if (moment !== this.#moment || outOfSalvos) this.#chosenId = null;
    this.#moment = moment;
    const unit = this.#inHand;
    const plotted = `${moment} ${unit?.id} ${unit?.x_mm} ${view.actions.length > 0} ${unit && this.#awaitsOrders(unit)}`;
    if (plotted !== this.#plotted) this.#plot = this.#usualPlot(unit);
    this.#plotted = plotted;
  }

  #usualPlot(unit) {
    const { view } = this.#page;
    if (!unit || view.facts.result || !this.#awaitsOrders(unit)) return null;
    if (view.panels.batteries[unit.id])
      return view.panels.terms.edition === 1940 ? new Plot(this.#page, unit, { type: "estimate" }) : null;
    return new Plot(this.#page, unit, { type: unit.kind === "aircraft" ? "fly" : "steam", unit: unit.id });
  }

  #take(id) {
    this.#chosenId = id;
    this.#page.draw();
  }

  #tap(tap) {
    const { view } = this.#page;
    const [unit] = tapped(view.units.filter(onMap), tap);
    const another = this.#hers.includes(unit) && unit !== this.#inHand;
    if (this.#plot && (!another || this.#plot.reaches(tap.point))) this.#plot.aim(tap.point);
    else if (another) this.#take(unit.id);
    else if (unit && unit.side !== this.#page.setup.side) this.#guns.targetId = unit.id;
    this.#page.draw();
  }

  chart() {
    const [unit, page] = [this.#inHand, this.#page];
    const ring = ({ id }) => (id === unit?.id && "chosen") || (id === this.#guns.lay(unit)?.id && "target") || null;
    return this.board.draw((lens) => [
      waters(page),
      this.#plot?.draw(lens),
      models(page.view, lens, ring, { toolsAtTop: false }),
    ]);
  }

  /** Whether any of her ships has yet to steam or to fire. */
  get busy() {
    return this.#hers.some((one) => this.#awaitsOrders(one));
  }

  /** Whether the ship in hand has a salvo to fire. */
  get firing() {
    const { view } = this.#page;
    return Boolean(view.panels.batteries[this.#inHand?.id]) && !view.facts.result;
  }

  /** Drops a torpedo, mine or flight that is being laid off. */
  cancel() {
    if (this.#plot) this.#replot(this.#usualPlot(this.#inHand));
  }

  /** `more` stands before the ship's sheet. */
  orders(more) {
    const page = this.#page;
    const { view } = page;
    const unit = this.#inHand;
    if (!unit) return html`<p class="empty">You have no ship at sea.</p>${newsCard(page)}${more}`;
    const name = (one) => html`${given(this.busy && !this.#awaitsOrders(one), () => icon("tick"))}${called(view, one)}`;
    const hers = this.#hers.map((one) => [one.id, name(one)]);
    const hit = this.firing ? [] : ships(view).filter((ship) => ship.attrs.holes && ship.side !== unit.side);
    const steps = { replot: (plot) => this.#replot(plot), cancel: () => this.cancel(), give: () => this.#give(unit) };
    return html`${oneOf("Your ships", hers, unit.id, (id) => this.#take(id))}
      ${this.firing ? this.#guns.draw(unit, this.#plot) : handling(page, unit, this.#plot, steps)}
      ${given(view.phase === "fire" || this.firing, () => rulingCard(view, this.#guns.latest))} ${newsCard(page)} ${more}
      ${sheetOf(view, unit) ? sheetCard(view, unit) : rod(unit)}
      ${given(view.phase !== "fire" && !this.firing, () => rulingCard(view, view.facts.ruling))}
      ${hit.map((ship) => html`<figure><figcaption>${called(view, ship)}</figcaption>${targetPicture(view, ship, ship.attrs.holes.view)}</figure>`)}`;
  }

  #replot(plot) {
    [this.#chosenId, this.#plot] = [this.#inHand.id, plot];
    this.#page.draw();
  }

  async #give(unit) {
    const plot = this.#plot;
    if (!(await sendTyped(this.#page, plot.order, { height_ft: "Height" }))) return;
    if (plot.steaming || unit.kind === "aircraft") this.#chosenId = null;
    this.#plotted = "";
    this.#page.draw();
  }
}

const rod = ({ attrs }) =>
  html`<p>It flies at ${figure(attrs.height_ft)} feet, and must be down within ${count(attrs.peg, "move")}.</p>`;
