import { SimulatedPegboard } from "../apparatus/simulated-pegboard.js";
import { Chart } from "../map/chart.js";
import { boxAround, corners, sizeOf } from "../map/geometry.js";
import { Hand } from "../map/hand.js";
import { tapped } from "../map/picking.js";
import { halo, placing } from "../map/symbols.js";
import { mapTools } from "../map/tools.js";
import { button, given, html, repeat, svg } from "../page/lit.js";
import { count } from "../page/words.js";

const ROOM_MM = 20;
const invitation = (umpired) =>
  `Drag a block. The camera reads it; then press the green button on the ${umpired ? "umpire" : "table"}’s page.`;

/** The wooden table of the demo. What is done here reaches the game only through the simulated camera and tray. */
export class SimulatedTable {
  #page;
  #chart;
  #hand;
  #pegboard;
  #state = null;
  #asked = 0;
  #selectedId = null;

  constructor(page) {
    this.#page = page;
    this.#pegboard = new SimulatedPegboard(page);
    this.#chart = new Chart(page.setup.map, {
      onTap: (tap) => this.#select(tapped(this.#state.blocks, tap)[0]),
      opening: () => this.#opening(),
    });
    this.#hand = new Hand(this.#chart, {
      standing: () => this.#state.blocks,
      selected: () => this.#state.blocks.filter(({ id }) => id === this.#selectedId),
      loose: () => this.#state.blocks,
      onChange: () => page.draw(),
      onDrop: ([block]) => this.#move(block),
    });
  }

  async refresh() {
    const asked = ++this.#asked;
    const state = await this.#page.api.get("demo").catch((failure) => this.#page.complain(failure.message));
    if (!state || asked !== this.#asked || JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    this.#page.draw();
  }

  draw() {
    if (!this.#state) return null;
    const { playing, finished, caption, wanted, turn } = this.#state;
    const { umpired } = this.#page.setup.rules;
    this.#chart.follow(turn);
    const play = () => {
      this.#select(null);
      this.#ask({ type: "play", playing: !playing });
    };
    const tray = () =>
      button(`Throw ${wanted ? count(wanted, "die", "dice") : "a die"}`, () => this.#ask({ type: "throw" }), {
        look: wanted ? "wanted" : "",
      });
    return html`<header>
        <h1 class="rubric">The table</h1>
        <div class="row">
          ${button(playing ? "Pause" : "Let it play itself", play, { look: "primary", disabled: finished })}
          ${given(umpired, tray)}
          ${button("Do the chores", () => this.#ask({ type: "chores" }))}
        </div>
        <p role="status">${caption || invitation(umpired)}</p>
      </header>
      <div class="board ${playing ? "playing" : ""}">
        ${this.#chart.draw(this.#page.pictures.url("map"), (lens) => this.#scene(lens))}
        <div class="tools">${mapTools(this.#chart)}</div>
        ${this.#pegboard.draw()}
      </div>`;
  }

  /** The whole sheet would leave the blocks too small to take hold of. */
  #opening() {
    const points = this.#state.blocks.flatMap(corners);
    const { left, top, right, bottom } = boxAround(points);
    const room = [
      { x_mm: left, y_mm: top - ROOM_MM },
      { x_mm: right, y_mm: bottom + ROOM_MM },
    ];
    return points.length ? room : [];
  }

  #scene(lens) {
    return [
      repeat(
        this.#hand.carry(this.#state.blocks),
        ({ id }) => id,
        (block) => this.#block(block, lens),
      ),
      this.#hand.knob(lens),
    ];
  }

  #block(block, lens) {
    const [width, depth] = sizeOf(block);
    const face = (url) =>
      svg`<image href=${url} x=${-width / 2} y=${-depth / 2} width=${width} height=${depth} preserveAspectRatio="none" />`;
    const slab = (look) => svg`<rect class=${look} x=${-width / 2} y=${-depth / 2} width=${width} height=${depth} />`;
    return svg`<g class="cast" transform="translate(0.9 1.3) ${placing(block)}">${slab("shadow")}</g>
      <g class="wooden" data-side=${block.side} data-block=${block.id} transform=${placing(block)}>
        <title>${block.name}</title>
        ${given(block.id === this.#selectedId, () => halo(block, "chosen", lens))} ${slab("slab")}
        ${given(this.#page.pictures.url(`demo/faces/${encodeURIComponent(block.piece)}`), face)}
      </g>`;
  }

  #select(block) {
    this.#selectedId = block?.id ?? null;
    this.#page.draw();
  }

  #move({ id, x_mm, y_mm, facing_deg }) {
    this.#select({ id });
    return this.#ask({ type: "move", id, x_mm, y_mm, facing_deg });
  }

  #ask(request) {
    return this.#page.attempt(async () => {
      await this.#page.api.post("demo", request);
      await this.refresh();
    });
  }
}
