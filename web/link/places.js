const PLACES = 4;
const KEPT_FOR_MS = 7000;

/** A browser allows six connections to a host, and a stream holds one. Its pages share four places for streams. */
export class Place {
  #holder = String(Math.random());
  #key = null;

  /** Takes a free place, or renews the one that is held. Says whether this page has one. */
  take() {
    try {
      const keys = Array.from({ length: PLACES }, (_, n) => `stream/${n}`);
      this.#key = keys.find((key) => holderOf(key) === this.#holder) ?? keys.find((key) => !holderOf(key)) ?? null;
      if (this.#key) localStorage.setItem(this.#key, `${Date.now()} ${this.#holder}`);
      return Boolean(this.#key);
    } catch {
      return true; // With storage forbidden, pages cannot know of each other.
    }
  }

  leave() {
    if (this.#key && holderOf(this.#key) === this.#holder) localStorage.removeItem(this.#key);
    this.#key = null;
  }
}

function holderOf(key) {
  const [since, holder] = localStorage.getItem(key)?.split(" ") ?? [];
  return Math.abs(Date.now() - since) < KEPT_FOR_MS ? holder : null;
}
