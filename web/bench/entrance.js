import { Failure } from "../link/api.js";
import { couldBeKey } from "../link/token.js";
import { gamesLink, titlePage } from "../page/join.js";
import { button, html, render, withCode } from "../page/lit.js";

export const NOT_ADMITTED = [401, 403];

/** Shows `screen` once `enter`, the page's first request, has succeeded, or else says why not. */
export async function admit(page, { key, forWhom = "the table's owner", enter, screen }) {
  const say = (body) => render(titlePage(body), document.body);
  say(html`<p role="status">Signing in…</p>`);
  try {
    if (!couldBeKey(key)) throw new Failure("", NOT_ADMITTED[0]);
    await enter();
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    const again = () => admit(page, { key, forWhom, enter, screen });
    if (NOT_ADMITTED.includes(failure.status)) {
      say(html`<p role="alert">This page is for ${forWhom}. Sign in at the list of games.</p>${gamesLink()}`);
    } else {
      say(html`<p role="alert">${withCode(failure.message)}</p>${button("Try again", again)}${gamesLink()}`);
    }
    return;
  }
  page.paint = () => render(screen(), document.body);
  page.draw();
}
