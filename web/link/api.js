const RETRY_AFTER_MS = [300, 700, 1500, 2500];
const ANSWER_WITHIN_MS = 10_000;
const PICTURE_READ_WITHIN_MS = 180_000;
const TOO_MANY_REQUESTS = 429;
const NO_ANSWER = "The game's computer did not answer. Check that you are on its network, and try again.";

/** Why a request came to nothing, in words for the user. `status` is 0 if there was no answer. */
export class Failure extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }

  get passing() {
    return this.status === 0 || this.status === TOO_MANY_REQUESTS;
  }

  get unauthorised() {
    return this.status === 401;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Plain HTTP has no crypto.randomUUID.
const freshId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The routes under /api/, as one seat. */
export class Api {
  #token;
  #unanswered = null;

  constructor(token) {
    this.#token = token;
  }

  async open(path, options) {
    const headers = { Authorization: `Bearer ${this.#token}`, ...options.headers };
    const response = await fetch(`/api/${path}`, { ...options, headers }).catch(noAnswer);
    if (response.ok) return response;
    const said = await response.json().catch(() => ({}));
    throw new Failure(said.error ?? `The game's computer answered with error ${response.status}.`, response.status);
  }

  get(path) {
    return this.#json(path, {}, ANSWER_WITHIN_MS);
  }

  post(path, value) {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
    return this.#json(path, options, ANSWER_WITHIN_MS);
  }

  upload(path, file) {
    return this.#json(path, { method: "POST", body: file }, PICTURE_READ_WITHIN_MS);
  }

  /** Has a photo read, or with none the cameras. */
  read(photo) {
    return this.upload(photo ? "frames" : "camera/read", photo);
  }

  async blob(path) {
    return (await this.open(path, {})).blob().catch(noAnswer);
  }

  /** A command that got no answer may yet have been carried out, so it keeps its id if the user gives it again. */
  async command(command) {
    const text = JSON.stringify(command);
    const id = this.#unanswered?.text === text ? this.#unanswered.id : freshId();
    try {
      await persist(() => this.post("commands", { ...command, id }));
      if (this.#unanswered?.id === id) this.#unanswered = null;
    } catch (failure) {
      if (failure.passing) this.#unanswered = { text, id };
      throw failure;
    }
  }

  async #json(path, options, withinMs) {
    const response = await this.open(path, { ...options, signal: AbortSignal.timeout(withinMs) });
    return response.json().catch(noAnswer);
  }
}

function noAnswer() {
  throw new Failure(NO_ANSWER);
}

async function persist(request) {
  for (const delayMs of RETRY_AFTER_MS) {
    try {
      return await request();
    } catch (failure) {
      if (!failure.passing) throw failure;
      await pause(delayMs);
    }
  }
  return request();
}
