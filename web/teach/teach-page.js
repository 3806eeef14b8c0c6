import { postSlowly } from "../bench/slow-work.js";
import { Page } from "../page/page.js";

const NAME_IS_TAKEN = 409;

/** The page's tab, what the home folder holds, and the way to the steps of teaching. */
export class TeachPage extends Page {
  shelves = null;
  news = null;

  get tab() {
    return this.memory.get("tab", "Pieces");
  }

  get isForTheQuickStart() {
    return this.memory.get("for-the-quick-start", false);
  }

  turnTo(tab, news = null) {
    this.news = news;
    this.remember("tab", tab);
    scrollTo(0, 0);
  }

  async listShelves() {
    this.shelves = await this.api.get("home/teach");
  }

  step(name, request) {
    return postSlowly(this.api, `home/teach/${name}`, request);
  }

  /** Saves a kit or a map. Gives the name under which it is kept, or null if the user spares an older one. */
  async save(shelf, request) {
    const saved = await this.step(shelf, request).catch((failure) => {
      if (failure.status !== NAME_IS_TAKEN) throw failure;
      return confirm(`Replace the older “${request.name}”?`) ? this.step(shelf, { ...request, replace: true }) : null;
    });
    if (!saved) return null;
    await this.listShelves();
    return saved.name;
  }
}
