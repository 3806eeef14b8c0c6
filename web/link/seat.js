import { joinPage, waitingPage } from "../page/join.js";
import { html, render } from "../page/lit.js";
import { notices } from "../page/notices.js";
import { Page } from "../page/page.js";
import { Api, pause } from "./api.js";
import { gamePages } from "./game-pages.js";
import { Store } from "./storage.js";
import { Stream } from "./stream.js";
import { claimToken, couldBeKey } from "./token.js";

const RETRY_AFTER_MS = 1500;
const STATUS_EVERY_MS = { timed: 1000, untimed: 3000 };
const TOKEN_TAIL = 6;

/** Signs the tab in. Gives its page, or null once it has told the user how to join. */
export async function signIn() {
  const token = claimToken();
  const setup = couldBeKey(token) && (await fetchSetup(new Api(token)));
  if (!setup) {
    render(joinPage(Boolean(token)), document.body);
    return null;
  }
  // Labels on the map are measured, which takes their own typeface.
  await document.fonts.load('700 1em "EB Garamond"').catch(() => {});
  // Each game has its own tokens, so one game's drafts never turn up in the next.
  const memory = new Store("localStorage", token.slice(-TOKEN_TAIL));
  return new Page(new Api(token), setup, memory);
}

/** Keeps the tab showing `screenFor(page)()` of its seat's latest view. */
export async function followSeat(screenFor) {
  const page = await signIn();
  if (!page) return;
  document.title = `${page.setup.title} · ${page.setup.name}`;
  page.game = await gamePages(page.setup.rules);
  const screen = screenFor(page);
  page.paint = () => {
    if (page.evicted) render(joinPage(true), document.body);
    else render(page.view ? html`${screen()}${notices(page)}` : waitingPage(), document.body);
  };
  new Stream(page.api, { onView: (text) => page.receive(text), onLost: (failure) => page.lose(failure) }).start();
  if (page.setup.role !== "player" || !page.setup.rules.umpired) watchStatus(page);
}

async function fetchSetup(api) {
  for (;;) {
    try {
      return await api.get("setup");
    } catch (failure) {
      if (failure.unauthorised) return null;
      render(waitingPage(failure.message), document.body);
      await pause(RETRY_AFTER_MS);
    }
  }
}

async function watchStatus(page) {
  while (!page.evicted) {
    if (!document.hidden && !page.stale) await page.refreshStatus();
    await pause(page.status.timer || !page.view ? STATUS_EVERY_MS.timed : STATUS_EVERY_MS.untimed);
  }
}
