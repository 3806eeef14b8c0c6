import { button, given, html, live } from "../../page/lit.js";
import { seatName } from "../../page/words.js";
import { idea } from "../../player/briefing.js";
import { reopenBriefing } from "./briefing-card.js";

const LONGEST_BRIEFING = 50_000;

/** Every briefing, to read or to write. */
export function briefings(desk) {
  const { name, briefing, briefings: special } = desk.page.setup;
  const own = (text) => [idea("Your own", text), button("Step through it", () => reopenBriefing(desk))];
  return html`<h2 class="game-title">${name}</h2>
    ${writable(desk, "General idea", undefined, briefing.general)}
    ${desk.view.commanders.map(({ seat, title }) => writable(desk, title || seatName(seat), seat, special[seat]))}
    ${given(briefing.special, own)}`;
}

/** A draft is kept through sleep and reload, until it is saved or dropped. */
function writable(desk, title, seat, text) {
  const { page } = desk;
  const key = `briefing-draft/${seat ?? ""}`;
  const draft = page.memory.get(key, null);
  const keep = (words) => page.remember(key, words);
  const save = async () => (await desk.change({ type: "brief", seat, text: draft })) && keep(null);
  const reading = () => [idea(title, text || "Nothing is written yet."), button("Write", () => keep(text ?? ""))];
  const writing = () => html`<h2 class="rubric">${title}</h2>
    <textarea rows="8" maxlength=${LONGEST_BRIEFING} aria-label="Text of the briefing" .value=${live(draft)}
      @input=${({ target }) => keep(target.value)}></textarea>
    <div class="row">
      ${button("Save", save, { look: "primary", disabled: page.busy })} ${button("Cancel", () => keep(null))}
      <span class="aside">It goes out at the release.</span>
    </div>`;
  return html`<section class="brief" aria-label=${title}>${draft === null ? reading() : writing()}</section>`;
}
