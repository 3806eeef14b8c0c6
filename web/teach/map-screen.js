import { form, numberField, remarks, submit, textField } from "../bench/fields.js";
import { button, html } from "../page/lit.js";
import { figure } from "../page/words.js";
import { cornerCheck, photoButtons } from "./photo.js";

export const mapScreen = (lesson) => (lesson.made ? approvalStage : lesson.photo ? cornerStage : photoStage)(lesson);

const photoStage = (lesson) =>
  html`<section class="card">
    <h2>Photograph the empty table</h2>
    <ol class="steps">
      <li>Clear the map of pieces and notes, and smooth it flat.</li>
      <li>Photograph it from above, with all four corners in view and no glare.</li>
      <li>Measure its width.</li>
    </ol>
    ${photoButtons((file) => lesson.take(file))}
  </section>`;

const cornerStage = (lesson) =>
  form(
    () => lesson.straighten(),
    html`<section class="card">
      <h2>Check the map's corners</h2>
      ${cornerCheck(lesson)}
      <div class="asking">
        ${numberField("Width, as it lies here, mm", lesson.widthMm, (widthMm) => lesson.set({ widthMm }))}
        ${numberField("Height, mm", lesson.heightMm, (heightMm) => lesson.set({ heightMm }), { required: false, placeholder: "worked out" })}
      </div>
      <div class="row">${submit("Straighten it")}${button("Cancel", () => lesson.set({ photo: null }))}</div>
    </section>`,
  );

const approvalStage = (lesson) =>
  form(
    () => lesson.approve(),
    html`<section class="card">
      <h2>Is this the players' map?</h2>
      <p class="warning">They will see exactly this picture. Check that it shows no troops, notes or other secrets.</p>
      <img class="photo" src=${lesson.made.picture} alt="The straightened map" />
      <div class="row spread">
        <p class="aside">${figure(lesson.made.width_mm)} × ${figure(lesson.made.height_mm)} mm</p>
        <div class="row">${button("Turn it", () => lesson.turn())}${button("Back to the corners", () => lesson.set({ made: null }))}</div>
      </div>
      ${remarks(lesson.made.remarks)}
      ${textField("Name of the map", lesson.name, (name) => lesson.set({ name }))}
      <div class="row">${submit("Approve it for the players")}</div>
    </section>`,
  );
