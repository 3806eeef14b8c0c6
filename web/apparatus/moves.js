import { button, given, html } from "../page/lit.js";
import { count } from "../page/words.js";
import { pegsAfterTap } from "./holes.js";

export const threeFigures = (value) =>
  value.toLocaleString("en-GB", value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

export const reads = (tracks, { hole, value }) => (tracks.table[hole] ? threeFigures(value) : "off the board");

const wayInWords = (holes) => `${count(Math.abs(holes), "hole")} ${holes < 0 ? "back" : "on"}`;

/** What the peg should do now. */
export function advice(tracks, { pegging, doubtful, value }) {
  const { moves, move, state, to_go } = pegging;
  if (move === null) return "The light is out. Choose a move to show it.";
  const [wanted, last] = [reads(tracks, moves[move]), move === moves.length - 1];
  if (state === "off-the-board")
    return last
      ? `The peg leaves the board, which counts as ${moves[move].value}.`
      : "This move is off the board. Go on.";
  if (doubtful.includes("table")) return `There is no reading. One peg belongs in ${wanted}.`;
  if (state === "unread") return `Put the peg in ${wanted}.`;
  if (state === "misplaced") return `The peg is misplaced, in ${value}. It belongs ${wayInWords(to_go)}, in ${wanted}.`;
  if (state === "to-move") return `Move the peg ${wayInWords(to_go)}, to ${wanted}.`;
  return `The peg is right, in ${wanted}.`;
}

/** The advice, and the buttons that step through the moves. */
export function stepper(tracks, board, change) {
  const { moves, move, state } = board.pegging;
  const by = (step) =>
    change(({ firing_board: { pegging: now } }) => {
      const to = now && (now.move ?? -1) + step;
      return now?.moves[to] ? { move: to } : {};
    });
  const pegIt = () =>
    change(({ firing_board: { pegs, pegging: now } }) => {
      const to = now?.state !== "placed" && tracks.table[now?.moves[now.move]?.hole];
      return to ? { pegs: pegsAfterTap(pegs, tracks.table, to.hole) } : {};
    });
  const canPeg = ["unread", "to-move", "misplaced"].includes(state);
  return html`<p class="advice" role="status" data-state=${state}>
      ${given(move !== null, () => html`<small>${move + 1} of ${moves.length}: ${moves[move].label}</small>`)}
      ${advice(tracks, board)}
    </p>
    <div class="row spread">
      <div class="segments" role="group" aria-label="Step through the moves">
        ${button("Back", () => by(-1), { disabled: !move })}${button("Next", () => by(1), { disabled: move === moves.length - 1 })}
      </div>
      ${given(!board.real, () => button("Peg it for me", pegIt, { disabled: !canPeg }))}
      ${given(board.real, () => button("Light out", () => change(() => ({ move: null })), { disabled: move === null }))}
    </div>`;
}

/** Each move of the peg, beside the exact product so far. */
export function movesTable(tracks, { moves, move: shown }, change) {
  const row = (move, n) =>
    html`<tr aria-current=${n === shown ? "step" : "false"}>
      <th scope="row">${button(move.label, () => change(() => ({ move: n })), { look: "bare" })}</th>
      <td>${given(move.factor !== null, () => `×${threeFigures(move.factor)}`)}</td>
      <td>${given(move.steps !== null, () => `${move.steps < 0 ? "−" : "+"}${Math.abs(move.steps)}`)}</td>
      <td>${tracks.table[move.hole] ? threeFigures(move.value) : "off"}</td>
      <td>${threeFigures(move.exact)}</td>
    </tr>`;
  return html`<table class="peg-moves" aria-label="Moves of the peg">
    <thead><tr>${["Move", "Factor", "Holes", "Board", "Exact"].map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${moves.map(row)}</tbody>
  </table>`;
}
