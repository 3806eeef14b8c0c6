import { postSlowly } from "../bench/slow-work.js";
import { button, given, html } from "../page/lit.js";
import { seatName } from "../page/words.js";
import { exportButtons } from "./downloads.js";
import { turnName } from "./screen.js";

const WHICH_FORMAT = "The replay is one file that opens with no network. CSV, GeoJSON and JSON hold every position.";

/** The tab that saves the record and branches it. `base` is where the game's routes lie. */
export class Keeping {
  #replay;
  #base;
  #may;
  #seat;
  #branched = null;

  constructor(replay, base, may) {
    this.#replay = replay;
    this.#base = base;
    this.#may = may;
    this.#seat = replay.record.seat;
  }

  draw() {
    const replay = this.#replay;
    const archive = this.#may.archive || this.#seat !== null;
    return html`<section class="card" aria-label="Export">
        <h2>Save the record</h2>
        ${replay.record.seat ? html`<p class="aside">The whole game opens when every side agrees, on its own page.</p>` : this.#whose()}
        <div class="row">${exportButtons(replay, { base: this.#base, seat: this.#seat, archive })}</div>
        <p class="aside">${WHICH_FORMAT}${given(archive && !this.#seat, () => " The archive moves the game to another table.")}</p>
        ${given(replay.busy, () => html`<p class="remark" role="status">One moment…</p>`)}
      </section>
      ${given(this.#may.branch, () => this.#branchCard())}`;
  }

  #whose() {
    const choose = ({ target }) => {
      this.#seat = target.value || null;
      this.#replay.draw();
    };
    const option = (seat) =>
      html`<option value=${seat} ?selected=${seat === this.#seat}>As ${seatName(seat)} knew it</option>`;
    return html`<select aria-label="Whose record" @change=${choose}>
      <option value="">The whole game</option>${this.#replay.commanders.map(option)}
    </select>`;
  }

  #branchCard() {
    const { entry, busy } = this.#replay;
    const mayPlay = this.#may.judge || this.#base !== "";
    return html`<section class="card" aria-label="Branch">
      <h2>Branch from ${turnName(entry).toLowerCase()}</h2>
      <p>A new game goes on from here, with new links for its seats. This one stays as it is.</p>
      <div class="row">
        ${button("Keep a branch for later", () => this.#keep(), { disabled: busy })}
        ${given(mayPlay, () => button("Play a branch now", () => this.#play(), { disabled: busy }))}
      </div>
      ${given(mayPlay, () => html`<p class="aside">Playing it now closes the game on the table.</p>`)}
      ${given(this.#branched, (id) => html`<p class="remark" role="status">It is in <a href="/games">the list of games</a>, as ${id}.</p>`)}
    </section>`;
  }

  #post(route) {
    return postSlowly(this.#replay.api, route, { turn: this.#replay.entry.turn });
  }

  #keep() {
    return this.#replay.attempt(async () => {
      this.#branched = (await this.#post(`${this.#base}branch`)).id;
    });
  }

  #play() {
    return this.#replay.attempt(async () => {
      const made = await this.#post(this.#base ? `${this.#base}branch` : "home/branch");
      const { token } = this.#base ? await this.#post(`home/games/${encodeURIComponent(made.id)}/open`) : made;
      location.assign(`/#${token}`);
    });
  }
}
