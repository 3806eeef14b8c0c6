import { keepKey, keptKey, keyInAddress } from "../home/key.js";
import { Api } from "../link/api.js";
import { Store } from "../link/storage.js";
import { waitingPage } from "../page/join.js";
import { button, given, html, render } from "../page/lit.js";
import { notices } from "../page/notices.js";
import { AlbumPage } from "./album-page.js";
import { contactSheet } from "./contact-sheet.js";
import { progress } from "./progress.js";
import { recordScreen } from "./record.js";
import { Review } from "./review.js";
import { reviewScreen } from "./review-screen.js";
import { shelfScreen } from "./shelf.js";
import { termsScreen } from "./terms.js";

const albumId = new URLSearchParams(location.search).get("album");
const key = keyInAddress() || keptKey();
const page = new AlbumPage(new Api(key), null, new Store("sessionStorage", "digitise"));
const review = new Review(page);
const TABS = {
  Pictures: () => contactSheet(page),
  Map: () => termsScreen(page),
  Review: () => reviewScreen(review),
  Record: () => recordScreen(page),
};

function screen() {
  const { album } = page;
  const tab = (name) => button(name, () => page.turnTo(name), { pressed: name === page.tab });
  return html`<main class="teach digitise">
      <header class="row spread">
        <h1>${album?.name ?? "A past game"}</h1>
        ${given(album, () => html`<nav class="segments" aria-label="Steps">${Object.keys(TABS).map(tab)}</nav>`)}
      </header>
      ${given(album, () => progress(page))}
      <fieldset ?disabled=${page.working} aria-busy=${page.busy}>${album ? (page.errand ?? TABS[page.tab])() : shelfScreen(page)}</fieldset>
      <footer class="row">
        ${given(album, () => html`<a class="way-out" href="/digitise">Other past games</a>`)}
        <a class="way-out" href="/games">The list of games</a>
      </footer>
    </main>
    ${given(page.busy && page.doing, (doing) => html`<p class="notice toiling" role="status">${doing}</p>`)}
    ${notices(page)}`;
}

const signInPage = () =>
  waitingPage(html`${page.problem ?? ""} The owner comes here from the <a href="/games">list of games</a>.`);

if (key && /^[\w.~-]+$/.test(key)) {
  page.paint = () => render(page.shelf ? screen() : page.problem ? signInPage() : waitingPage(), document.body);
  page.attempt(async () => {
    page.shelf = await page.api.get("home/digitise");
    keepKey(key);
    if (albumId) await page.enter(albumId);
  });
} else {
  render(signInPage(), document.body);
}
