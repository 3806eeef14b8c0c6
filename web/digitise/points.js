import { cornerEditor, GUESSED_CORNERS, wholeView } from "../bench/corners.js";
import { onEscape } from "../bench/frame.js";
import { button, given, html } from "../page/lit.js";

const MAPS_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** For a photo that does not find its place on the map. */
export function matchPoints(page, picture) {
  const { id, name, matches } = picture;
  const kept = matches.length === MAPS_CORNERS.length;
  const points = {
    photo: kept ? matches.map((one) => one.photo) : GUESSED_CORNERS,
    map: kept ? matches.map((one) => one.map) : MAPS_CORNERS,
  };
  const keep = (given) => finish(page, { edit: "mark", picture: id, matches: given });
  const pairs = () => points.photo.map((photo, n) => ({ photo, map: points.map[n] }));
  page.errand = () =>
    html`<section class="card" aria-label="Matching points" data-takes-focus @keydown=${onEscape(() => leave(page))}>
      <h2>Match four points in ${name}</h2>
      <p>Drag the rings until each number is on the same place in both pictures: the map's corners, or crossroads far apart.</p>
      <div class="pair">
        ${editor(page, points, "photo", `previews/${id}.jpg`)}${editor(page, points, "map", page.album.review.map.page)}
      </div>
      ${answers(page, "Use these points", () => keep(pairs()), kept && (() => keep([])))}
    </section>`;
  page.draw();
}

/** With no scan, for a map whose edges are not found. */
export function markCorners(page, { id, name }) {
  const { outline } = page.album;
  const points = { photo: outline?.picture === id ? outline.corners : GUESSED_CORNERS };
  const keep = (given) => finish(page, { edit: "describe", outline: given });
  page.errand = () =>
    html`<section class="card narrow" aria-label="The map's corners" data-takes-focus @keydown=${onEscape(() => leave(page))}>
      <h2>Mark the map's corners in ${name}</h2>
      <p>Drag 1 to the map's top left corner, and the others clockwise from it. Pictures are cropped to these.</p>
      ${editor(page, points, "photo", `previews/${id}.jpg`)}
      ${answers(page, "Use these corners", () => keep({ picture: id, corners: points.photo }), outline && (() => keep(null)))}
    </section>`;
  page.draw();
}

function editor(page, points, which, file) {
  const photo = page.photo(file);
  const move = (moved) => {
    points[which] = moved;
    page.draw();
  };
  return photo ? cornerEditor(photo, points[which], move, wholeView(photo), `the ${which}`) : html`<p>Loading…</p>`;
}

const answers = (page, label, use, forget) =>
  html`<div class="row">
    ${button(label, use, { look: "primary" })}
    ${given(forget, () => button("Do without them", forget))}
    ${button("Cancel", () => leave(page))}
  </div>`;

const leave = (page) => page.turnTo(page.tab);

/** Before the first reading she may still have a width and a kit to give, so it waits for her word. */
async function finish(page, edit) {
  if (!(await page.edit(edit))) return;
  if (page.album.review || page.album.job?.step === "read") page.read();
  else leave(page);
}
