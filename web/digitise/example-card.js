import { cornerEditor, inPixels } from "../bench/corners.js";
import { wordField } from "../bench/fields.js";
import { onEscape } from "../bench/frame.js";
import { SIDES, TROOP_KINDS } from "../page/kinds.js";
import { button, html } from "../page/lit.js";

const KINDS = [...TROOP_KINDS, "exchange"];
const CLOSE_VIEW_MM = 70;

/** The piece that she has tapped, close up, to be outlined and named. */
export function exampleCard(review) {
  const { page, lesson } = review;
  const { picture, at, corners, side, kind } = lesson;
  const photo = page.photo(picture.straightened);
  if (!photo) return html`<p>Loading…</p>`;
  const change = (changes) => review.set({ lesson: { ...lesson, ...changes } });
  const span = (CLOSE_VIEW_MM * photo.sizePx[0]) / review.sizeMm[0];
  const view = [...inPixels(photo, at).map((px) => px - span / 2), span, span];
  const cancel = () => review.set({ lesson: null });
  const add = () =>
    page.work("Learning it…", async () => {
      await page.post("examples", { picture: picture.id, corners, side, kind });
      review.set({ lesson: null });
    });
  return html`<section class="card narrow" aria-label="The example" data-takes-focus @keydown=${onEscape(cancel)}>
    <h2>Outline its top</h2>
    <p>Drag the rings to the corners of its top face, without its sides or shadow. Its front runs from 1 to 2.</p>
    ${cornerEditor(photo, corners, (moved) => change({ corners: moved }), view, "the outline")}
    <div class="asking">
      ${wordField("Side", side, SIDES, (word) => change({ side: word }))}
      ${wordField("Kind", kind, KINDS, (word) => change({ kind: word }))}
    </div>
    <div class="row">
      ${button("Look for pieces like it", add, { look: "primary" })}
      ${button("Turn its front", () => change({ corners: [...corners.slice(1), corners[0]] }))}
      ${button("Cancel", cancel)}
    </div>
  </section>`;
}
