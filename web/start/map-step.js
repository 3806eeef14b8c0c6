import { cornerAdvice, cornerEditor, GUESSED_CORNERS } from "../bench/corners.js";
import { fileButton, SCANS } from "../bench/file-button.js";
import { button, given, html } from "../page/lit.js";
import { photoButtons, sheetOfPaper } from "./parts.js";

export const mapStep = (page) => sheetOfPaper(page.plan.photo ? cornersCard(page) : sourceCards(page));

/** Has the map made, or made again with `request` changed. What was measured on the last one goes with it. */
export async function makeMap(page, route, request, kept = {}) {
  const map = await page.post(`start/${route}`, request);
  const [width, scale] = [map.width_mm, map.scale].map((value) => (value ? String(Math.round(value * 10) / 10) : ""));
  const measures = { width, scale, points: [], distance: "", ...kept };
  page.set({ map, source: { route, request }, approved: false, step: "Scale", ...measures });
}

function sourceCards(page) {
  const findCorners = async (id) => {
    const { picture, size_px, corners } = await page.post("start/corners", { photo: id });
    page.set({ photo: { id, picture, sizePx: size_px, corners: corners ?? GUESSED_CORNERS, found: corners !== null } });
  };
  const scans = (chosen) =>
    page.work("Reading the map…", async () => {
      const files = [];
      for (const file of chosen) files.push({ id: await page.upload(file), name: file.name.slice(-200) });
      await makeMap(page, "sheets", { files });
    });
  const reuse = ({ id, name }) =>
    button(name, () => page.work("Fetching the map…", () => makeMap(page, "kept", { id })));
  return html`<section class="card">
      <h2>Your map, from a scan or a PDF</h2>
      <p>The sharpest map for the players. For a map in sheets, choose them all: they are joined edge to edge.</p>
      <div class="row">
        ${fileButton("Choose a scan or PDF", `${SCANS},.pdf`, scans, { multiple: true, look: "primary" })}
      </div>
    </section>
    <section class="card">
      <h2>Or from a photograph</h2>
      <p>Clear the map of blocks and notes. Photograph it from above, with all four corners in view and no glare.</p>
      <div class="row">${photoButtons(page, "Photograph the empty map", "Looking for the corners…", findCorners)}</div>
    </section>
    ${given(
      page.choices.maps,
      (maps) => html`<section class="card" aria-label="Earlier maps">
        <h2>Or a map that you have used</h2><div class="row">${maps.map(reuse)}</div>
      </section>`,
    )}`;
}

function cornersCard(page) {
  const { photo } = page.plan;
  const straighten = () =>
    page.work("Straightening the map…", () => makeMap(page, "straighten", { photo: photo.id, corners: photo.corners }));
  const move = (corners) => page.set({ photo: { ...photo, corners } });
  return html`<section class="card">
    <h2>Check the map's corners</h2>
    ${cornerAdvice(photo)}
    ${given(page.picture(photo.picture), (picture) => cornerEditor({ ...photo, picture }, photo.corners, move))}
    <div class="row">
      ${button("Straighten it", straighten, { look: "primary" })}
      ${button("Use another picture", () => page.set({ photo: null }))}
    </div>
  </section>`;
}
