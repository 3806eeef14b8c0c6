import { pause } from "./api.js";
import { Place } from "./places.js";

const SILENCE_MS = 7000; // Three heartbeats missed.
const RECONNECT_AFTER_MS = 1000;
const ASK_EVERY_MS = 1000;

/** A seat's views as they come. A hidden page gives its stream up, and one that finds no place for a stream asks. */
export class Stream {
  #api;
  #listener;
  #connection = null;
  #timer;
  #place = new Place();

  /** @param {{onView: (text: string) => void, onLost: (failure?: Error) => void}} listener */
  constructor(api, listener) {
    this.#api = api;
    this.#listener = listener;
  }

  start() {
    document.addEventListener("visibilitychange", () => this.#reopen());
    addEventListener("pagehide", () => this.#place.leave());
    addEventListener("online", () => this.#reopen());
    addEventListener("pageshow", (event) => event.persisted && this.#reopen());
    this.#open();
  }

  #reopen() {
    this.#close();
    this.#open();
  }

  #close(failure) {
    clearTimeout(this.#timer);
    this.#connection?.abort();
    this.#connection = null;
    this.#place.leave();
    this.#listener.onLost(failure);
  }

  async #open() {
    if (document.hidden) return;
    const connection = new AbortController();
    this.#connection = connection;
    const failure = await this.#listen(connection.signal).catch((error) => error);
    if (connection.signal.aborted) return;
    this.#close(failure);
    if (!failure?.unauthorised) this.#timer = setTimeout(() => this.#open(), RECONNECT_AFTER_MS);
  }

  async #listen(signal) {
    this.#expectHeartbeat();
    while (!signal.aborted && !this.#place.take()) {
      const answer = await this.#api.open("view", { signal });
      this.#listener.onView(await answer.text());
      this.#expectHeartbeat();
      await pause(ASK_EVERY_MS);
    }
    const response = await this.#api.open("stream?gzip", { signal, cache: "no-store" });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done && !signal.aborted; chunk = await reader.read()) {
      this.#expectHeartbeat();
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      const newest = lines.findLast((line) => line.startsWith("data:"));
      if (newest) this.#listener.onView(newest.slice("data:".length));
      if (!this.#place.take()) return; // Two pages took one place at the same moment.
    }
  }

  // A phone wakes with a dead connection that reports no error.
  #expectHeartbeat() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reopen(), SILENCE_MS);
  }
}
