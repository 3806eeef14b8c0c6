import { given, html } from "../../page/lit.js";
import { capital, seatName } from "../../page/words.js";

/** The latest changes, each with its author. The first is the one that undo takes back. */
export const changeList = ({ changes }) =>
  given(
    changes,
    () => html`<details>
      <summary class="aside">The latest changes, and who made them</summary>
      <ul class="lines">
        ${changes.toReversed().map(({ label, author }) => html`<li><span>${capital(label)}</span><span class="aside">${seatName(author)}</span></li>`)}
      </ul>
    </details>`,
  );
