import { fileButton, PHOTOS } from "../bench/file-button.js";
import { onEscape } from "../bench/frame.js";
import { mapTools } from "../map/tools.js";
import { button, given, html } from "../page/lit.js";

/** A phone offers its camera or its gallery. `use(id)` gets the photo once the server has it. */
export function photoButtons(page, label, doing, use) {
  const upload = ([file]) => page.work(doing, async () => use(await page.upload(file)));
  const snap = () => {
    if (page.choices.game_is_open && !confirm("The open game has the camera. Close that game? Nothing is lost."))
      return;
    page.work(doing, async () => {
      const { id } = await page.post("start/camera");
      page.choices.game_is_open = false;
      await use(id);
    });
  };
  return html`${fileButton(label, PHOTOS, upload, { look: "primary" })}
    ${given(page.choices.camera, () => button("Use the table's camera", snap))}`;
}

export const sheetOfPaper = (body) => html`<main class="leaf"><div class="bench">${body}</div></main>`;

/** A map, with cards beside or below it and one button at the foot. */
export const chartAndCards = ({ chart, map, tools = null, cards, foot, close = () => {} }) =>
  html`<main class="divided" @keydown=${onEscape(close)}>
    <div class="view"><div class="board">${map}<div class="tools">${mapTools(chart)}${tools}</div></div></div>
    <div class="cards">${cards}</div>
    <div class="onward">${foot}</div>
  </main>`;
