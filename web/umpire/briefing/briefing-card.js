import { iconButton } from "../../page/icons.js";
import { button, given, html, keyed } from "../../page/lit.js";
import { paragraphs } from "../../page/words.js";

const PLACE = "briefing-paragraph";
const CLOSED = "briefing-closed";

/** The umpire's own briefing, a paragraph at a time. It keeps its place through a reload. */
export function briefingCard(desk) {
  const { page } = desk;
  const all = paragraphs(page.setup.briefing.special);
  const at = Math.min(page.memory.get(PLACE, 0), all.length - 1);
  const finish = () => {
    page.remember(PLACE, 0);
    page.remember(CLOSED, true);
  };
  return given(
    !page.memory.get(CLOSED, false) && all,
    () => html`<section class="card lesson" aria-label="Umpire's briefing">
      <header>
        <h2 class="rubric">Briefing ${at + 1} of ${all.length}</h2>
        ${button("Back", () => page.remember(PLACE, at - 1), { look: "bare", disabled: at === 0 })}
        ${at + 1 < all.length ? button("Next", () => page.remember(PLACE, at + 1), { look: "bare" }) : button("Finish", finish, { look: "bare" })}
        ${iconButton("close", "Close the briefing", () => page.remember(CLOSED, true), { look: "bare" })}
      </header>
      ${keyed(at, html`<p>${all[at]}</p>`)}
    </section>`,
  );
}

export function reopenBriefing(desk) {
  desk.page.remember(CLOSED, false);
  desk.set({ drawer: null });
  desk.rewindQueue();
}
