import { saveFile } from "../../link/saving.js";
import { button, checkbox, html, svg } from "../../page/lit.js";
import { boardPicture, scenarioText } from "./saving.js";
import { GROUNDS, PLAIN } from "./signs.js";
import { squareForm } from "./square-form.js";

const MADE_IN_PLAY = ["new-bridge", "ruin", "burning-town"];
const BRUSHES = [
  ["plain", ["Plain", PLAIN[0], PLAIN[0], ""]],
  ...Object.entries(GROUNDS).filter(([kind]) => !MADE_IN_PLAY.includes(kind)),
];

export const swatch = ([, ground, ink, figure]) =>
  html`<svg class="swatch" viewBox="-15 -15 30 30" aria-hidden="true">
    ${svg`<rect x="-15" y="-15" width="30" height="30" fill=${ground} /><path fill=${ink} d="M0 0${figure}" />`}
  </svg>`;

/** The table paints the ground, a square or a rectangle at a time. Each stroke is a step that can be undone. */
export class Editor {
  open = false;
  #mover;
  #brush = "forest";
  #byRectangles = false;

  constructor(mover) {
    this.#mover = mover;
  }

  toggle() {
    this.open = !this.open;
    this.#mover.choose();
  }

  pick(square) {
    const first = this.#mover.target;
    if (this.#byRectangles && !first) this.#mover.set({ target: square });
    else this.#paint(first ? `${first}-${square}` : square);
  }

  card() {
    const mover = this.#mover;
    const change = (work) => {
      work();
      mover.choose();
    };
    const brush = ([kind, look]) =>
      button(html`${swatch(look)}${look[0]}`, () => change(() => (this.#brush = kind)), {
        pressed: kind === this.#brush,
      });
    const hint = this.#byRectangles
      ? `Tap ${mover.target ? "the opposite" : "one"} corner.`
      : "Tap a square to paint it.";
    return html`<section class="card" aria-label="Editor">
        <h2>Edit the board</h2>
        <div class="brushes" role="group" aria-label="Ground to paint">${BRUSHES.map(brush)}</div>
        ${checkbox("Paint rectangles", this.#byRectangles, (on) => change(() => (this.#byRectangles = on)))}
        <p class="aside" role="status">${hint}</p>
        ${squareForm("Paint", (corners) => this.#paint(corners.join("-")))}
      </section>
      <section class="card" aria-label="Keep the board">
        <p class="aside">To print this board, read it with a camera or play on it again, save both files in one folder, and make a game of the scenario.</p>
        <div class="row">
          ${button("Save the scenario", () => saveFile(new Blob([scenarioText(mover)]), "scenario.toml"))}
          ${button("Save the picture", async () => saveFile(await boardPicture(mover.position), "board.png"))}
        </div>
      </section>`;
  }

  #paint(squares) {
    this.#mover.choose();
    return this.#mover.page.send({ type: "paint", kind: this.#brush, squares });
  }
}
