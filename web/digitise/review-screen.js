import { choiceField } from "../bench/fields.js";
import { onEscape } from "../bench/frame.js";
import { iconButton, sideMark } from "../page/icons.js";
import { button, given, html } from "../page/lit.js";
import { count } from "../page/words.js";
import { exampleCard } from "./example-card.js";
import { panes } from "./panes.js";
import { matchPoints } from "./points.js";
import { marks, pieceOptions, positionCard } from "./position-card.js";

const MODES = { choosing: "Choose", placing: "Place by hand", teaching: "Tap an example" };

export function reviewScreen(review) {
  const { page, read } = review;
  if (!read) return html`<p class="empty">Once the pictures are read, each is shown here beside its reading.</p>`;
  if (!read.turns.length) return unread(page);
  if (review.lesson) return exampleCard(review);
  return html`${unread(page)}${turnBar(review)}
    <div class="desk" @keydown=${onEscape(() => review.set({ chosenId: null }))}>
      <div class="glasses">${panes(review)}${tools(review)}</div>
      <aside aria-label="The turn's pieces">
        ${given(review.chosen, (one) => positionCard(review, one))}${positions(review)}${departed(review)}
      </aside>
    </div>`;
}

const unread = (page) =>
  page.album.pictures
    .filter((one) => one.problem && !one.dropped)
    .map(
      (one) => html`<section class="card trouble step" aria-label=${one.name}>
        <p><b>Skipped ${one.name}.</b> ${one.problem}</p>
        ${given(one.needs_points, () => button("Match four points", () => matchPoints(page, one)))}
      </section>`,
    );

function turnBar(review) {
  const { page, read } = review;
  const { turn, turns } = read;
  const options = turns.map(({ doubts }, n) => [
    n + 1,
    `${n + 1} of ${turns.length}${doubts ? `: ${doubts} doubtful` : ""}`,
  ]);
  const pictures = review.pictures.map((one) => [one.id, one.name]);
  return html`<div class="row turns">
    ${button("Previous", () => page.showTurn(turn - 1), { disabled: turn === 1 })}
    ${choiceField("Turn", turn, options, (chosen) => page.showTurn(Number(chosen)))}
    ${button("Next", () => page.showTurn(turn + 1), { disabled: turn === turns.length })}
    ${given(pictures.length > 1, () => choiceField("Picture", review.picture.id, pictures, (pictureId) => review.set({ pictureId })))}
  </div>`;
}

function tools(review) {
  const { page, mode, read } = review;
  const { corrections, width_mm, kit_name, examples } = page.album;
  const notes = [
    mode === "placing" && "Tap the picture where a piece stands. It is carried over until you move it or take it off.",
    mode === "teaching" && "Tap a piece that stands apart, in a picture taken from above. One of each type is enough.",
    !kit_name && !examples.length && "No piece was looked for. Tap an example of each type, or place them by hand.",
    ...read.map.remarks,
    !width_mm && "The map's width is not known, so positions are shares of the map.",
    read.never_bare && "Hatched ground was never seen bare.",
    read.lapsed && `${count(read.lapsed, "correction")} no longer found a piece, after the pictures were changed.`,
  ];
  const modes = Object.entries(MODES).map(([one, label]) =>
    button(label, () => review.set({ mode: one, chosenId: null }), { pressed: one === mode }),
  );
  return html`<div class="implements"><div class="row spread">
      <div class="segments" role="group" aria-label="What a tap does">${modes}</div>
      <div class="row">
        ${iconButton("minus", "Zoom out", () => review.zoom(1 / 2))}${iconButton("plus", "Zoom in", () => review.zoom(2))}
        ${iconButton("fit", "The whole map", () => review.zoom(0))}
        ${iconButton("undo", "Undo the last correction", () => page.edit({ edit: "undo" }), { disabled: !corrections })}
      </div>
    </div>
    ${given(mode === "placing", () => choiceField("Piece to place", review.piece.name, pieceOptions(review), (pieceName) => review.set({ pieceName })))}
    ${notes.filter(Boolean).map((note) => html`<p class="aside">${note}</p>`)}</div>`;
}

function positions(review) {
  const all = review.read.positions;
  const doubts = all.filter((one) => one.doubt).length;
  const visit = (one) => {
    review.visit(one);
    document.querySelector(".desk .photo-pane").scrollIntoView({ block: "nearest" });
    queueMicrotask(() => document.querySelector(".desk .card.chosen")?.focus({ preventScroll: true }));
  };
  const line = (one) => {
    const label = html`${sideMark(review.pieceOf(one.piece).side)}${one.name}
      <span class=${one.doubt ? "aside remark" : "aside"}>${one.doubt ?? marks(one)}</span>`;
    return html`<li>${button(label, () => visit(one), { look: "line" })}</li>`;
  };
  return html`<section class="card" aria-label="Pieces">
    <h2>${count(all.length, "piece")}${doubts ? `, ${doubts} doubtful` : ""}</h2>
    <ul class="lines">${all.map(line)}</ul>
  </section>`;
}

function departed(review) {
  const { before, positions, turn } = review.read;
  const gone = before.filter((one) => one.turn === turn - 1 && !positions.some(({ unit }) => unit === one.unit));
  const restore = ({ x_mm, y_mm, piece, facing_deg, anchor, key }) =>
    review.place([x_mm, y_mm], { piece, facing_deg, was: { picture: anchor, block: key } });
  const line = (one) =>
    html`<li><span>${one.name}</span>${button("Still there", () => restore(one), { look: "bare" })}</li>`;
  return given(
    gone,
    () =>
      html`<section class="card" aria-label="Gone"><h2>Gone since the last turn</h2><ul class="lines">${gone.map(line)}</ul></section>`,
  );
}
