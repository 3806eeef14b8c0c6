import { apartMm, least } from "../map/geometry.js";
import { upright } from "../map/marks.js";
import { symbol } from "../map/symbols.js";
import { iconButton } from "../page/icons.js";
import { button, given, html, live, svg } from "../page/lit.js";
import { capital } from "../page/words.js";

const KINDS = ["note", "troops", "infantry", "cavalry", "artillery"];
const FINGER_PX = 22;
const TURN_DEG = 45;

/** Her own notes and guessed enemy blocks. While one is open, a tap on the map moves it. */
export class PrivateMarks {
  #page;
  #placing = false;
  #open = null;

  constructor(page) {
    this.#page = page;
  }

  get inHand() {
    return this.#placing || this.#open !== null;
  }

  get #all() {
    const others = this.#page.view.marks.filter(({ n }) => n !== this.#open?.n);
    return this.#open ? [...others, this.#open] : others;
  }

  get #enemy() {
    const { view, setup } = this.#page;
    const seen = [...view.units, ...view.sightings].find(({ side }) => side !== setup.side && side !== "neutral");
    return seen?.side ?? (setup.side === "red" ? "blue" : "red");
  }

  tool() {
    return iconButton("flag", "Private mark", () => this.#set(null, !this.inHand), { pressed: this.inHand });
  }

  putAway() {
    this.#set(null);
  }

  /** Whether the tap was meant for a mark. */
  take({ point, mmPerPx }) {
    const nearest = least(this.#page.view.marks, (mark) => apartMm(mark, point));
    if (this.inHand) this.#set({ kind: "note", text: "", facing_deg: 0, ...this.#open, ...point });
    else if (nearest && apartMm(nearest, point) < FINGER_PX * mmPerPx) this.#set(nearest);
    return this.inHand;
  }

  blocks() {
    return this.#all.map((mark) => ({ ...mark, side: this.#enemy, size_mm: mark.kind === "note" ? [3, 3] : [12, 10] }));
  }

  labels(blocks) {
    const words = ({ kind, text }) => text || (kind === "note" ? "" : `${kind}?`);
    return blocks.filter(words).map((block) => ({ text: words(block), blocks: [block], look: "private" }));
  }

  draw(blocks, lens) {
    const flag = (mark) =>
      svg`<path class="private-mark" d="M0 0V-20h13l-4 5l4 5H0" transform=${upright(mark, lens)} />`;
    const sign = (mark) => (mark.kind === "note" ? flag(mark) : symbol(mark, lens, { look: "ghost" }));
    return blocks.map((mark) => svg`<g data-stop><title>Your mark</title>${sign(mark)}</g>`);
  }

  card() {
    const [page, mark] = [this.#page, this.#open];
    if (!mark) return html`<p role="status">Tap where the mark goes. No other player sees it.</p>`;
    const change = (fields) => this.#set({ ...this.#open, ...fields });
    const give = async (command) => (await page.send(command)) && this.#set(null);
    const kind = (one) =>
      html`<option value=${one} .selected=${one === mark.kind}>${one === "note" ? "A note" : `${capital(one)}, as I guess`}</option>`;
    const turn = () => change({ facing_deg: (mark.facing_deg + TURN_DEG) % 360 });
    return html`<div class="row unbroken">
        <select aria-label="Kind of mark" @change=${({ target }) => change({ kind: target.value })}>${KINDS.map(kind)}</select>
        ${given(mark.kind !== "note", () => iconButton("turn", "Turn the block", turn))}
      </div>
      <input type="text" maxlength="200" aria-label="Words on the mark" placeholder="Words, if you like" .value=${live(mark.text)}
        @input=${({ target }) => change({ text: target.value })} />
      <div class="row">
        ${button("Keep", () => give({ type: "mark", ...this.#open }), { look: "primary", disabled: page.busy })}
        ${given(mark.n, (n) => button("Rub out", () => give({ type: "unmark", n }), { disabled: page.busy }))}
        ${button("Cancel", () => this.putAway())}
      </div>`;
  }

  #set(mark, placing = false) {
    [this.#open, this.#placing] = [mark, placing];
    this.#page.draw();
  }
}
