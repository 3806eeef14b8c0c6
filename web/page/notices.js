import { iconButton } from "./icons.js";
import { given, html, withCode } from "./lit.js";

/** What a restore lost. It stays until this browser dismisses it. */
function warning(page) {
  const text = page.view?.warning;
  if (!text || page.memory.get("warning") === text) return null;
  const dismiss = () => {
    page.memory.set("warning", text);
    page.draw();
  };
  return html`<div class="notice problem" role="alert"><p>${withCode(text)}</p>${iconButton("close", "Dismiss", dismiss)}</div>`;
}

export const notices = (page) =>
  html`<div class="notices">
    ${given(page.stale, () => html`<p class="notice stale" role="status">This page is out of date. Reconnecting…</p>`)}
    ${warning(page)}
    ${given(
      page.problem,
      (problem) => html`<div class="notice problem" role="alert">
        <p>${withCode(problem)}</p>
        ${iconButton("close", "Dismiss", () => page.complain(null))}
      </div>`,
    )}
  </div>`;
