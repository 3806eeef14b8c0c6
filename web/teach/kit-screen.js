import { cornerEditor } from "../bench/corners.js";
import { asOptions, choiceField, form, numberField, remarks, submit, textField } from "../bench/fields.js";
import { onEscape } from "../bench/frame.js";
import { button, given, html, repeat } from "../page/lit.js";
import { count } from "../page/words.js";
import { PAPERS_MM } from "./kit-lesson.js";
import { numberedPhoto, pointingPhoto } from "./numbered-photo.js";
import { cornerCheck, photoButtons } from "./photo.js";
import { pieceCard } from "./piece-card.js";

const MEASURED = "measured";

export function kitScreen(lesson) {
  const stages = { corners: cornerStage, pointing: pointingStage, outlining: outliningStage };
  return (stages[lesson.stage] ?? (lesson.photo || lesson.pieces.length ? namingStage : photoStage))(lesson);
}

const photoStage = (lesson) =>
  html`<section class="card">
    <h2>Photograph your pieces</h2>
    <ol class="steps">
      <li>Take a sheet of plain paper. If any piece is white or grey at its edge, use a colour that none of them has.</li>
      <li>Lay two or three of each type on it, a finger apart, with their fronts away from you.</li>
      <li>Photograph the whole sheet from above, in soft light, without flash.</li>
    </ol>
    ${photoButtons((file) => lesson.take(file))}
  </section>`;

const cornerStage = (lesson) =>
  form(
    () => lesson.find(),
    html`<section class="card">
      <h2>Check the sheet's corners</h2>
      ${cornerCheck(lesson)}
      <div class="asking">
        ${choiceField("Paper", lesson.paper, [...asOptions(Object.keys(PAPERS_MM)), [MEASURED, "another size"]], (paper) => lesson.set({ paper }))}
        ${given(
          lesson.paper === MEASURED,
          () => html`${numberField("Long side, mm", lesson.longMm, (longMm) => lesson.set({ longMm }))}
            ${numberField("Short side, mm", lesson.shortMm, (shortMm) => lesson.set({ shortMm }))}`,
        )}
      </div>
      <div class="row">${submit("Find the pieces")}${button("Cancel", () => lesson.set({ stage: "photo", photo: null }))}</div>
    </section>`,
  );

const namingStage = (lesson) =>
  html`${given(
    lesson.photo,
    () => html`<section class="card">
      <h2>${count(lesson.marks.length, "piece")} found in this photo</h2>
      ${remarks(lesson.remarks)} ${numberedPhoto(lesson)}
      <div class="row">
        ${button("Outline one by hand", () => lesson.set({ stage: "pointing" }))}
        ${button("Back to the corners", () => lesson.measureAgain())}
      </div>
    </section>`,
  )}
  ${form(
    () => lesson.save(),
    html`${given(
      lesson.pieces,
      () => html`<h2 class="rubric">Name one of each</h2>
        <p>Side and kind are guesses, so check them. Turn each until its front is at the top.</p>`,
    )}
      <div class="pieces">${repeat(
        lesson.pieces,
        (piece) => piece.key,
        (piece) => pieceCard(lesson, piece),
      )}</div>
      <section class="card">
        <h2>More pieces?</h2>
        ${photoButtons((file) => lesson.take(file), "")}
      </section>
      ${given(
        lesson.pieces,
        () => html`<section class="card">
          ${textField("Name of the kit", lesson.name, (name) => lesson.set({ name }))}
          <div class="row">${submit("Save the kit")}</div>
        </section>`,
      )}`,
  )}`;

const pointingStage = (lesson) =>
  html`<section class="card" @keydown=${onEscape(() => lesson.set({ stage: "naming" }))}>
    <h2>Tap the block</h2>
    <p>Choose one that is plain to see, near the middle of the photo.</p>
    ${pointingPhoto(lesson)}
    <div class="row">${button("Cancel", () => lesson.set({ stage: "naming" }))}</div>
  </section>`;

const outliningStage = (lesson) =>
  html`<section class="card" @keydown=${onEscape(() => lesson.set({ stage: "naming" }))}>
    <h2>Outline its top</h2>
    <p>Drag the rings to the corners of its top face. Leave out its sides and its shadow.</p>
    ${cornerEditor(lesson.photo, lesson.outline, (outline) => lesson.set({ outline }), lesson.closeView)}
    <div class="row">
      ${button("Add this piece", () => lesson.find(lesson.outline), { look: "primary" })}
      ${button("Cancel", () => lesson.set({ stage: "naming" }))}
    </div>
  </section>`;
