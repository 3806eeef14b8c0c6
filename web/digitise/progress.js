import { button, given, html, nothing, withCode } from "../page/lit.js";
import { count } from "../page/words.js";

/** The work in hand, or else the one step that the album is waiting for. */
export function progress(page) {
  const { job } = page.album;
  if (page.errand) return nothing;
  if (!job?.running) {
    return html`${given(job?.problem, (problem) => html`<p class="card trouble" role="alert">${withCode(problem)}</p>`)}${next(page)}`;
  }
  return html`<section class="card step" aria-label="Progress">
    <label>${job.doing}: ${Math.round(100 * job.share)}% <progress value=${job.share}></progress></label>
    ${button("Stop", () => page.work(null, () => page.post("stop")))}
  </section>`;
}

function next(page) {
  const { to_gather, is_read, is_written, pictures, review } = page.album;
  const step = (words, label, act) =>
    html`<section class="card step" aria-label="Next step">
      <p>${words}</p>${button(label, act, { look: "primary", disabled: page.busy && Boolean(page.doing) })}
    </section>`;
  if (to_gather) return step("Some files are still to be gone through.", "Go on", () => page.start("gather"));
  if (!pictures.some((one) => !one.dropped)) return nothing;
  if (!is_read) {
    const read = () => page.read();
    if (review) return step("Your changes need a new reading. Your corrections are kept.", "Read again", read);
    if (page.tab === "Pictures")
      return step("Check the order of the turns.", "On to the map", () => page.turnTo("Map"));
    return step("Give what you know. The rest can be added later.", "Read the pictures", read);
  }
  if (!review.turns.length) return nothing;
  if (is_written) {
    return page.tab === "Record"
      ? html`<section class="card step" aria-label="Next step"><p>The game is saved.</p></section>`
      : step("The game is saved.", "Replay or play on", () => page.turnTo("Record"));
  }
  if (["Pictures", "Map"].includes(page.tab)) {
    return step("The pictures are read.", "On to the review", () => page.turnTo("Review"));
  }
  return step(leftToDo(page.album), "Save the game", () => save(page));
}

function leftToDo({ review, kit_name, examples, corrections }) {
  if (!(kit_name || examples.length || corrections)) return "The record has no pieces yet. Add them before you save.";
  const doubtful = review.turns.filter(({ doubts }) => doubts).length;
  const words = doubtful ? `${count(doubtful, "turn has", "turns have")} doubtful pieces.` : "No piece is doubtful.";
  return `${words} Check each turn, and then save.`;
}

/** If play has gone on in the game, the server leaves it be and saves a copy, which the page then turns to. */
export const save = (page) =>
  page.work("Saving the game…", async () => {
    const { id } = await page.post("save");
    if (id === page.id) return;
    await page.enter(id);
    page.complain("Play had gone on in that game, so it is left as it was. This is a corrected copy.");
  });
