import { button, given, html } from "../page/lit.js";
import { cornerEditor, wholeView } from "../teach/corners.js";
import { GUESSED_CORNERS } from "../teach/photo.js";

const MAPS_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

export function matchPoints(page, picture) {
  const given = picture.matches.length === MAPS_CORNERS.length;
  page.turnTo("Pictures");
  page.matching = {
    picture,
    photo: given ? picture.matches.map((one) => one.photo) : GUESSED_CORNERS,
    map: given ? picture.matches.map((one) => one.map) : MAPS_CORNERS,
  };
}

export function pointsScreen(page) {
  const { matching } = page;
  const { picture } = matching;
  const editor = (which, file) => {
    const photo = page.photo(file);
    const move = (points) => {
      matching[which] = points;
      page.draw();
    };
    return photo ? cornerEditor(photo, matching[which], move, wholeView(photo), `the ${which}`) : html`<p>Loading…</p>`;
  };
  const keep = async (matches) => {
    if (!(await page.edit({ edit: "mark", picture: picture.id, matches }))) return;
    page.turnTo("Pictures");
    page.start("read");
  };
  const matches = () => matching.photo.map((photo, n) => ({ photo, map: matching.map[n] }));
  return html`<section class="card" aria-label="Matching points">
    <h2>Match four points in ${picture.name}</h2>
    <p>Drag the rings until each number is on the same place in both pictures: the map's corners, or crossroads far apart.</p>
    <div class="pair">${editor("photo", `previews/${picture.id}.jpg`)}${editor("map", page.album.review.map.page)}</div>
    <div class="row">
      ${button("Use these points", () => keep(matches()), { look: "primary" })}
      ${given(picture.matches, () => button("Forget the points", () => keep([])))}
      ${button("Cancel", () => page.turnTo("Pictures"))}
    </div>
  </section>`;
}
