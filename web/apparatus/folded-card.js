import { given, html } from "../page/lit.js";
import { perPage } from "../page/per-page.js";

const foldOf = perPage(() => ({ open: false }));

/** A board's card in the queue. It stays as he left it from ruling to ruling, and gives way to a new selection. */
export function foldedCard(desk, look, summary, body) {
  const { page, view, draft, tool, chosen, drawer } = desk;
  if (!(draft || view.pending) && (tool || chosen.length > 0)) return null;
  const fold = foldOf(page);
  const toggle = ({ target }) => {
    fold.open = target.open;
    page.draw();
  };
  // The drawer has the same board, and one is enough for a screen reader.
  return html`<details class="card ${look}" ?open=${fold.open} @toggle=${toggle}>
    <summary>${summary(fold.open)}</summary>${given(fold.open && drawer !== "Boards", body)}
  </details>`;
}
