import { settledField } from "../bench/fields.js";
import { fileButton, PHOTOS } from "../bench/file-button.js";
import { button, checkbox, given, html, nothing, repeat } from "../page/lit.js";
import { minuteOf, timeOf } from "../page/time-of-day.js";
import { count } from "../page/words.js";
import { markCorners, matchPoints } from "./points.js";

const ACCEPTED = `${PHOTOS},video/*,.mkv,.mts`;
const DRAGGED = "application/x-picture";

export function contactSheet(page) {
  const { pictures, skipped, arranged } = page.album;
  const turns = turnNumbers(pictures);
  const add = async (files) => {
    const sent = await page.work("Sending…", async () => {
      for (const [n, file] of files.entries()) await page.upload(file, "picture", ` (${n + 1} of ${files.length})`);
    });
    if (sent) page.start("gather");
  };
  const summary = `${count(turns.size, "picture")} in ${count(Math.max(0, ...turns.values()), "turn")}`;
  return html`<section class="row spread" aria-label="Adding pictures">
      <h2>${pictures.length ? summary : "Add the photographs of the game, or a video of it"}</h2>
      <div class="row">
        ${given(arranged || pictures.some((one) => one.taken), () => button("Order by date", () => page.edit({ edit: "rearrange" })))}
        ${fileButton("Add photos or a video", ACCEPTED, add, { multiple: true, look: pictures.length ? "" : "primary" })}
      </div>
    </section>
    ${given(
      Object.entries(skipped),
      (all) => html`<section class="card trouble" aria-label="Skipped files">
        ${all.map(([name, why]) => html`<p><b>Skipped ${name}.</b> ${why}</p>`)}
        ${button("Dismiss", () => page.edit({ edit: "without", what: "skipped" }))}
      </section>`,
    )}
    <div class="sheet-of-pictures">${repeat(
      pictures,
      (one) => one.id,
      (one, n) => print(page, one, n, turns.get(one.id)),
    )}</div>`;
}

/** A picture that is dropped or cannot be read makes no turn. */
function turnNumbers(pictures) {
  const turns = new Map();
  let [turn, counted] = [0, false];
  for (const one of pictures) {
    counted &&= one.joins;
    if (one.dropped || one.problem) continue;
    if (!counted) turn += 1;
    counted = true;
    turns.set(one.id, turn);
  }
  return turns;
}

function print(page, one, n, turn) {
  const mark = (changes) => page.edit({ edit: "mark", picture: one.id, ...changes });
  const move = (picture, to) => page.edit({ edit: "move", picture, to });
  const drop = (event) => {
    event.preventDefault();
    const picture = event.dataTransfer.getData(DRAGGED);
    if (picture) move(picture, n);
  };
  const heading = turn ? `Turn ${turn}` : one.dropped ? "Dropped" : "Not read";
  const look = `${one.dropped ? "dropped" : ""} ${one.problem && !one.dropped ? "trouble" : ""}`;
  return html`<section class="card print ${look}" aria-label=${one.name}
    @dragover=${(event) => event.preventDefault()} @drop=${drop}>
    <h3>${heading} <span class="aside">${one.name}</span></h3>
    <img src=${page.picture(`thumbnails/${one.id}.jpg`) ?? nothing} alt=""
      @dragstart=${(event) => event.dataTransfer.setData(DRAGGED, one.id)} />
    ${given(!one.dropped && one.problem, (problem) => html`<p class="remark">${problem}</p>`)}
    ${given(!one.dropped && one.needs_points, () => button("Match four points", () => matchPoints(page, one), { look: "primary" }))}
    <div class="row">
      ${button("Earlier", () => move(one.id, n - 1), { disabled: n === 0 })}
      ${button("Later", () => move(one.id, n + 1), { disabled: n === page.album.pictures.length - 1 })}
      ${button(one.dropped ? "Keep" : "Drop", () => mark({ dropped: !one.dropped }))}
    </div>
    ${given(n, () => checkbox("Same turn as the one before", one.joins, (joins) => mark({ joins })))}
    <details>
      <summary>Date and more${given(one.taken, (taken) => html`<span class="aside">${taken.replace("T", " ")}</span>`)}</summary>
      ${settledField("Taken", one.taken?.slice(0, 16), (taken) => mark({ taken: taken || null }), { type: "datetime-local" })}
      ${settledField("Time of day in the game", one.minute === null ? "" : timeOf(one.minute), (time) => mark({ minute: time ? minuteOf(time.slice(0, 5)) : null }), { type: "time" })}
      ${checkbox("Look for no pieces in it", one.by_hand, (by_hand) => mark({ by_hand }))}
      ${given(page.album.review && !one.needs_points, () => button("Match four points", () => matchPoints(page, one)))}
      ${given(!page.album.map_name, () => button("Mark the map's corners", () => markCorners(page, one)))}
    </details>
  </section>`;
}
