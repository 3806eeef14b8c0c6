import { fetchSlowly, PART_BYTES, postSlowly } from "../bench/slow-work.js";
import { pause } from "../link/api.js";
import { Page } from "../page/page.js";

const LOOK_EVERY_MS = 800;

/** One album as the server has it, and the requests that change it. They go one at a time, in order. */
export class AlbumPage extends Page {
  shelf = null;
  id = null;
  album = null;
  doing = null;
  /** Draws a screen that takes the tab's place until she is done with it. */
  errand = null;
  #queue = Promise.resolve();
  #sizes = new Map();

  get tab() {
    return this.memory.get(`${this.id}/tab`, this.album.is_read ? "Review" : "Pictures");
  }

  get working() {
    return Boolean(this.album?.job?.running);
  }

  turnTo(tab) {
    this.errand = null;
    this.remember(`${this.id}/tab`, tab);
    scrollTo(0, 0);
  }

  async listAlbums() {
    this.shelf = await this.api.get("home/digitise");
  }

  async enter(id) {
    this.id = id;
    await this.refresh();
    history.replaceState(null, "", `?album=${encodeURIComponent(id)}`);
    this.turnTo(this.tab);
    this.#watch();
  }

  async refresh() {
    const turn = this.memory.get(`${this.id}/turn`, 1);
    this.album = await fetchSlowly(this.api, `${this.#route}?turn=${turn}`);
    this.draw();
  }

  showTurn(turn) {
    return this.work(null, () => this.memory.set(`${this.id}/turn`, turn));
  }

  /** Does `work`, saying meanwhile what is being done, and then shows the album as it stands. */
  work(doing, work) {
    const run = async () => {
      this.doing = doing;
      this.draw();
      try {
        await work();
      } finally {
        if (this.id) await this.refresh();
      }
    };
    return this.attempt(() => {
      const done = this.#queue.then(run);
      this.#queue = done.catch(() => {});
      return done;
    });
  }

  post(step, value) {
    return postSlowly(this.api, `${this.#route}/${step}`, value);
  }

  edit(...edits) {
    return this.work(null, () => this.post("edits", { edits }));
  }

  async start(step) {
    if (await this.work(null, () => this.post(step))) this.#watch();
  }

  /** Has the pictures read, and waits for them in the review. */
  read() {
    this.turnTo("Review");
    return this.start("read");
  }

  /** The server says how much of the file it has, so one that was cut off goes on from there. */
  async upload(file, role, among = "") {
    const terms = { name: file.name, stamp: file.lastModified, size: file.size, role };
    let at = 0;
    do {
      this.doing = `Sending ${file.name}${among}: ${Math.round((100 * at) / (file.size || 1))}%`;
      this.draw();
      const part = file.slice(at, at + PART_BYTES);
      ({ have: at } = await this.post(`files?${new URLSearchParams({ ...terms, at })}`, part));
    } while (at < file.size);
  }

  picture(file) {
    return this.pictures.url(`${this.#route}/${file}`);
  }

  /** A picture with its size in pixels, or null until it has come. */
  photo(file) {
    const picture = this.picture(file);
    if (picture && !this.#sizes.has(picture)) {
      this.#sizes.set(picture, null);
      const image = Object.assign(new Image(), { src: picture });
      image.onload = () => {
        this.#sizes.set(picture, [image.naturalWidth, image.naturalHeight]);
        this.draw();
      };
    }
    const sizePx = this.#sizes.get(picture);
    return sizePx ? { picture, sizePx } : null;
  }

  get #route() {
    return `home/digitise/${encodeURIComponent(this.id)}`;
  }

  async #watch() {
    while (this.working) {
      await pause(LOOK_EVERY_MS);
      this.stale = await this.refresh().then(
        () => false,
        () => true,
      );
      this.draw();
    }
  }
}
