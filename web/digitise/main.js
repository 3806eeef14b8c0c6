import { admit } from "../bench/entrance.js";
import { freeSteps, masthead, TO_THE_GAMES, tidings } from "../bench/frame.js";
import { keepKey, keptKey, keyInAddress } from "../home/key.js";
import { Api } from "../link/api.js";
import { Store } from "../link/storage.js";
import { given, html } from "../page/lit.js";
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
  return html`${masthead(album?.name ?? "A past game", TO_THE_GAMES, album && freeSteps(page, TABS))}
    <main class="bench digitise">
      ${given(album, () => progress(page))}
      <fieldset ?disabled=${page.working} aria-busy=${page.busy}>${album ? (page.errand ?? TABS[page.tab])() : shelfScreen(page)}</fieldset>
      ${given(album, () => html`<p><a class="way-out" href="/digitise">Other past games</a></p>`)}
    </main>
    ${tidings(page, page.doing)}`;
}

async function enter() {
  await page.listAlbums();
  keepKey(key);
  if (albumId) await page.attempt(() => page.enter(albumId));
}

admit(page, { key, enter, screen });
