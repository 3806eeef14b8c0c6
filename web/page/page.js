import { Failure } from "../link/api.js";
import { Pictures } from "../link/pictures.js";
import { keepFocus } from "./focus.js";

keepFocus();

const GRACE_MS = 1200; // A reconnection quicker than this is not worth a notice.

/** What every screen is drawn from: the seat's setup and latest view, and how its requests are faring. */
export class Page {
  view = null;
  /** Whether it is another seat's page, which the umpire looks at. */
  borrowed = false;
  /** The rule set's own parts of the pages. */
  game = {};
  status = { timer: null, seats: [] };
  stale = false;
  evicted = false;
  problem = null;
  paint = () => {};
  #working = 0;
  #streamed = 0;
  #viewText = "";
  #drawing = false;
  #grace = null;
  #edition = null;
  #fetchingSetup = null;

  constructor(api, setup, memory) {
    this.api = api;
    this.setup = setup;
    this.memory = memory;
    this.pictures = new Pictures(api, () => this.draw());
    const dismiss = (event) => {
      if (event.key !== "Escape" || !this.problem) return;
      event.stopImmediatePropagation();
      this.complain(null);
    };
    addEventListener("keydown", dismiss, { capture: true });
  }

  get busy() {
    return this.#working > 0;
  }

  /** Paints once, when the code now running has made all its changes. */
  draw() {
    if (this.#drawing) return;
    this.#drawing = true;
    queueMicrotask(() => {
      this.#drawing = false;
      this.paint();
    });
  }

  /** Keeps something through a reload. */
  remember(key, value) {
    this.memory.set(key, value);
    this.draw();
  }

  sideOf(seat) {
    return this.setup.seats.find((one) => one.seat === seat)?.side ?? null;
  }

  receive(text) {
    clearTimeout(this.#grace);
    this.#grace = null;
    this.stale = false;
    this.#streamed += 1;
    this.#adopt(JSON.parse(text));
  }

  lose(failure) {
    this.evicted ||= Boolean(failure?.unauthorised);
    this.#grace ??= setTimeout(() => {
      this.stale = true;
      this.draw();
    }, GRACE_MS);
    this.draw();
  }

  complain(problem) {
    this.problem = problem;
    this.draw();
  }

  /** Runs `work`, and says whether it succeeded. If it did not, the user is told why. */
  async attempt(work) {
    this.#working += 1;
    this.complain(null);
    try {
      await work();
      return true;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      this.problem = failure.message;
      return false;
    } finally {
      this.#working -= 1;
      this.draw();
    }
  }

  /** Gives commands in order, and stays busy until the view shows them, so a second tap cannot repeat them. */
  send(...commands) {
    return this.attempt(async () => {
      for (const command of commands) await this.api.command(command);
      await this.refresh();
    });
  }

  /** Fetches the view without waiting for the stream. If that fails, the stream will bring it. */
  async refresh() {
    const streamed = this.#streamed;
    const view = await this.api.get("view").catch(() => null);
    if (!view) return;
    // The stream spoke meanwhile, and either may be the newer.
    if (streamed !== this.#streamed && JSON.stringify(view) !== this.#viewText) await this.refresh();
    else await this.#adopt(view);
  }

  async refreshStatus() {
    const status = await this.api.get("status").catch(() => this.status);
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.draw();
  }

  fetchSetup() {
    return this.api.get("setup");
  }

  #adopt(view) {
    const text = JSON.stringify(view);
    if (text !== this.#viewText) this.view = view;
    this.#viewText = text;
    this.draw();
    if (view.edition !== this.#edition) this.#fetchingSetup = this.#renewSetup(view.edition);
    return this.#fetchingSetup;
  }

  /** The first view brings a fetch too, since the set-up may have changed after the page signed in. */
  async #renewSetup(edition) {
    this.#edition = edition;
    const setup = await this.fetchSetup().catch(() => null);
    if (edition !== this.#edition) return;
    if (setup) this.setup = setup;
    else this.#edition = null;
    this.draw();
  }
}
