const RETRY_AFTER_MS = 3000;

/** A route's answer, which is fetched when it is first drawn and again once it is old. */
export class Fetched {
  problem = null;
  #page;
  #path;
  #keepMs;
  #value = null;
  #fresh = false;
  #asked = 0;
  #ageing;

  /** With no `keepMs` an answer never grows old. One that is no longer drawn is no longer fetched. */
  constructor(page, path, keepMs) {
    this.#page = page;
    this.#path = path;
    this.#keepMs = keepMs;
  }

  get value() {
    if (!this.#fresh) this.refresh();
    return this.#value;
  }

  async refresh() {
    const asked = ++this.#asked;
    this.#fresh = true;
    clearTimeout(this.#ageing);
    const answer = await this.#page.api.get(this.#path).then(
      (value) => ({ value }),
      (failure) => ({ value: this.#value, problem: failure.message }),
    );
    if (asked !== this.#asked) return;
    this.#value = answer.value;
    this.problem = answer.problem ?? null;
    const keepMs = this.problem ? RETRY_AFTER_MS : this.#keepMs;
    if (keepMs) this.#ageing = setTimeout(() => this.#age(), keepMs);
    this.#page.draw();
  }

  /** Posts to the same route, and fetches it again. */
  change(request) {
    return this.#page.attempt(async () => {
      await this.#page.api.post(this.#path, request);
      await this.refresh();
    });
  }

  #age() {
    this.#fresh = false;
    this.#page.draw();
  }
}
