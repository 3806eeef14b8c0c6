import { tapped } from "../map/picking.js";
import { iconButton, sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { seatName } from "../page/words.js";
import { addresseeList, choiceOf, chosen } from "./addressees.js";

/** The tool that logs a paper note: a tap on its sender, one on its addressee, and one to say so. */
export class PaperNote {
  startsOnCard = true;
  takesTroops = true;
  #desk;
  #from = null;
  #to = "";
  #photo = null;

  constructor(desk) {
    this.#desk = desk;
  }

  /** Troops on the map can be the addressee too. */
  tap(tap) {
    const [block] = tapped(this.#desk.blocks, tap);
    const body = tap.event.target.closest("[data-body]")?.dataset.body;
    if (this.#from && block?.side === this.#from.side) this.#set(this.#from, choiceOf({ unit: body ?? block.id }));
  }

  card() {
    const desk = this.#desk;
    const { commanders } = desk.view;
    const chip = (one, pressed, onTap) => button(html`${sideMark(one.side)}${seatName(one.seat)}`, onTap, { pressed });
    const sender = (one) => chip(one, one.seat === this.#from?.seat, () => this.#set(one, ""));
    const addressees = (from) => {
      const allies = commanders.filter(({ seat, side }) => side === from.side && seat !== from.seat);
      const ally = (one) => chip(one, this.#to === choiceOf(one), () => this.#set(from, choiceOf(one)));
      const list = {
        label: allies.length ? "or" : "To",
        none: "Troops: tap them, or choose…",
        seats: [],
        side: from.side,
      };
      return html`${given(allies, () => html`<div class="row" role="group" aria-label="To">To ${allies.map(ally)}</div>`)}
        ${addresseeList(desk.view, { ...list, value: this.#to, onChange: (choice) => this.#set(from, choice) })}`;
    };
    return html`<section class="card chosen" aria-label="Paper note" data-takes-focus>
      <header><h2>A paper note</h2>${iconButton("close", "Drop it", () => desk.takeUp(null), { look: "bare" })}</header>
      <div class="row" role="group" aria-label="From">From ${commanders.map(sender)}</div>
      ${given(this.#from, addressees)}
      <div class="row">
        ${button(this.#photo ? "Take another photo" : "Add a photo of it", () => document.getElementById("note-photo").click(), { disabled: desk.page.busy })}
        ${given(this.#photo && desk.page.pictures.url(`notes/${this.#photo}`), (url) => html`<img class="thumb" src=${url} alt="The note" />`)}
      </div>
      <input id="note-photo" type="file" accept="image/*" capture="environment" hidden @change=${({ target }) => this.#keep(target.files[0])} />
    </section>`;
  }

  step() {
    if (!this.#to) return { label: this.#from ? "Tap its addressee" : "Tap its sender" };
    return { label: "Log the note", detail: "you will be told when it is due", take: () => this.#log() };
  }

  #set(from, to) {
    [this.#from, this.#to] = [from, to];
    this.#desk.page.draw();
  }

  #keep(file) {
    const { page } = this.#desk;
    if (!file) return;
    page.attempt(async () => {
      this.#photo = (await page.api.upload("notes", file)).photo;
    });
  }

  /** It needs no hold: a note that is handed across the table should arrive at once. */
  async #log() {
    const { seat, unit } = chosen(this.#to);
    const command = { type: "post", from: this.#from.seat, to: seat, unit, paper: true, photo: this.#photo };
    if (await this.#desk.page.send(command)) this.#desk.takeUp(null);
  }
}
