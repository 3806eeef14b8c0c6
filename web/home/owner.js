import { NOT_ADMITTED } from "../bench/entrance.js";
import { postSlowly } from "../bench/slow-work.js";
import { Api, Failure, pause } from "../link/api.js";
import { couldBeKey } from "../link/token.js";
import { Page } from "../page/page.js";
import { keepKey, keptKey } from "./key.js";

const REFRESH_EVERY_MS = 3000;
const SLOW_WORK_WITHIN_MS = 300_000;
const WRONG_KEY = "That is not this table's key. Check each letter.";

/** What the owner's page is drawn from. `view` is null until the server has answered. */
export class Owner extends Page {
  key = null;
  /** What is being done or was just done, under the name of the part of the page that says so. */
  news = {};
  /** The one thing that waits for a second tap, or is shown only on request. */
  asked = null;
  off = false;

  constructor() {
    super(null, null, null);
    this.#use(keptKey());
  }

  /** A key is kept only once it has worked, so a wrong link does not sign the owner out. */
  signIn(key) {
    return this.attempt(async () => {
      if (!couldBeKey(key)) throw new Failure(WRONG_KEY);
      await new Api(key).get("home/machine").catch((failure) => {
        throw NOT_ADMITTED.includes(failure.status) ? new Failure(WRONG_KEY) : failure;
      });
      keepKey(key);
      this.#use(key);
      await this.refresh();
    });
  }

  signOut() {
    keepKey(null);
    this.#use(null);
    this.draw();
  }

  ask(what) {
    this.asked = this.asked === what ? null : what;
    this.draw();
    queueMicrotask(() => document.querySelector(".asked-for")?.scrollIntoView({ block: "nearest" }));
  }

  /** Says `doing` in a part of the page while `work` runs, and then whatever that returns. */
  async perform(part, doing, work) {
    this.asked = null;
    this.news = { [part]: doing };
    const worked = await this.attempt(async () => {
      this.news = { [part]: await work() };
    });
    if (!worked) this.news = {};
    await this.refresh();
  }

  post(route, value) {
    return postSlowly(this.api, `home/${route}`, value, AbortSignal.timeout(SLOW_WORK_WITHIN_MS));
  }

  async refresh() {
    const { api } = this;
    if (!api) return;
    try {
      const [list, seats, machine] = await Promise.all(
        ["games", "seats", "machine"].map((route) => api.get(`home/${route}`)),
      );
      if (api !== this.api) return;
      this.off &&= !this.stale; // It went quiet and answers again, so it has been switched on.
      this.view = { ...list, seats, machine };
      this.stale = false;
    } catch (failure) {
      if (api !== this.api) return;
      if (NOT_ADMITTED.includes(failure.status)) this.signOut();
      else this.stale = true;
    }
    this.draw();
  }

  async watch() {
    for (;;) {
      if (!document.hidden) await this.refresh();
      await pause(REFRESH_EVERY_MS);
    }
  }

  #use(key) {
    Object.assign(this, { key, api: key && new Api(key), view: null, stale: false, asked: null, news: {} });
  }
}
