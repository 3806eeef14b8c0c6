import { newSeat, seatControls } from "../fog/seat-keeping.js";
import { joinHelp } from "../home/join-help.js";
import { keptKey } from "../home/key.js";
import { Api } from "../link/api.js";
import { sideMark } from "../page/icons.js";
import { gamesLink } from "../page/join.js";
import { button, given, html } from "../page/lit.js";
import { seatName } from "../page/words.js";

const ON_THE_LIST = "The players’ codes are on the list of games, which asks for the owner’s key.";
const AN_UMPIRES = "Whoever scans this code sees every secret of the game, and can change it.";
const TAKEN = "Somebody is playing this seat. Whoever scans its code sees that side’s secrets, and can act for it.";

/**
 * The seats' QR codes. Whoever scans one holds that seat, so they are shown one at a time. The `table` seat may know
 * no secret, and so no player's code: it shows them only in a browser that holds the owner's key.
 */
export class Seating {
  #page;
  #chosen = null;
  #shown = null;
  #warning = null;

  constructor(page) {
    this.#page = page;
  }

  hide() {
    this.#chosen = null;
    this.#shown = null;
  }

  draw(more = null) {
    const { seats, seat: own, role } = this.#page.setup;
    const keeps = role === "umpire";
    const knowsAll = keeps || keptKey() !== null;
    const offered = knowsAll ? seats : seats.filter(({ seat }) => seat === own);
    const show = (seat) => this.#show(seat);
    const choose = ({ seat, side }) =>
      button(html`${sideMark(side)}${seatName(seat)}`, () => show(seat), { pressed: this.#chosen === seat });
    const chosen = seats.find(({ seat }) => seat === this.#chosen);
    return html`${given(!knowsAll, () => html`<p>${ON_THE_LIST}</p>${gamesLink()}`)}
      <p class="aside">Choose a seat, and let its holder alone scan the code.</p>
      <div class="row">${offered.map(choose)}</div>
      ${given(this.#shown, (shown) => (this.#warning ? this.#warn() : code(shown)))}
      ${given(keeps && chosen, () => seatControls(this.#page, chosen, show))}
      <ul class="lines">${(this.#page.status.seats ?? []).map(presence)}</ul>
      ${given(keeps, () => newSeat(this.#page, show))} ${more} ${joinHelp()} ${given(knowsAll, gamesLink)}`;
  }

  #show(seat) {
    const { api, setup } = this.#page;
    this.hide();
    this.#chosen = seat;
    this.#page.attempt(async () => {
      const asOwner = setup.role !== "umpire" && seat !== setup.seat;
      const links = await (asOwner ? new Api(keptKey()).get("home/seats") : api.get("seats"));
      const present = asOwner ? (await api.get("status")).seats : [];
      if (seat !== this.#chosen) return;
      this.#shown = links.find((one) => one.seat === seat);
      const umpires = setup.seats.some((one) => one.seat === seat && one.role === "umpire");
      const taken = present.some((one) => one.seat === seat && one.connected);
      this.#warning = umpires ? AN_UMPIRES : taken ? TAKEN : null;
    });
  }

  #warn() {
    const accept = () => {
      this.#warning = null;
      this.#page.draw();
    };
    return html`<section class="card urgent">
      <p>${this.#warning}</p>
      <div class="row">${button("Nobody is looking: show it", accept)}</div>
    </section>`;
  }
}

const presence = ({ seat, connected }) =>
  html`<li><span>${seatName(seat)}</span><span class="aside">${connected ? "connected" : "not connected"}</span></li>`;

const code = ({ title, qr, url }) =>
  html`<figure class="qr">
    <img src=${qr} alt="QR code for ${title}" />
    <figcaption><strong>${title}</strong><a href=${url} target="_blank" rel="noreferrer">${url}</a></figcaption>
  </figure>`;
