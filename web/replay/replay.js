import { clamp } from "../map/geometry.js";
import { render } from "../page/lit.js";
import { Page } from "../page/page.js";
import { Pane } from "./pane.js";
import { screen } from "./screen.js";

const TURN_MS = 1200;
const LISTS = ["units", "sightings", "bodies"];

function unpacked(entry, troops) {
  const lists = LISTS.map((key) => [key, entry[key].map((index) => troops[index])]);
  const beliefs = Object.entries(entry.beliefs).map(([seat, belief]) => [seat, unpacked(belief, troops)]);
  return { ...entry, ...Object.fromEntries(lists), beliefs: new Map(beliefs) };
}

/** A record being watched. `pictureUrl(file)` gives a turn's picture, or with no file the map. */
export class Replay extends Page {
  at = 0;
  tab = "Events";
  showPhotograph = false;
  /** The parts that only a server can offer, by their tabs. */
  papers = {};
  wayBack = null;
  #playing = null;

  constructor(record, pictureUrl, api = null) {
    super(api, null, null);
    this.record = record;
    this.pictureUrl = pictureUrl;
    // A digitised game has no opening but its first picture.
    const entries = record.opening.pictures?.length ? record.turns : [record.opening, ...record.turns];
    this.entries = entries.map((entry) => unpacked(entry, record.troops));
    this.commanders = [...this.entries.at(-1).beliefs.keys()];
    this.commander = this.commanders[0];
    this.truth = new Pane(this);
    this.belief = new Pane(this);
    if (this.commander) this.truth.chart.mirror(this.belief.chart);
    this.paint = () => render(screen(this), document.body);
  }

  get entry() {
    return this.entries[this.at];
  }

  get playing() {
    return this.#playing !== null;
  }

  seatOf(name) {
    return this.record.seats.find(({ seat }) => seat === name);
  }

  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  goTo(at) {
    this.pause();
    this.set({ at: clamp(at, 0, this.entries.length - 1) });
  }

  play() {
    const last = this.entries.length - 1;
    this.#playing = setInterval(() => {
      this.set({ at: Math.min(this.at + 1, last) });
      if (this.at === last) this.pause();
    }, TURN_MS);
    this.set({ at: this.at === last ? 0 : this.at });
  }

  pause() {
    clearInterval(this.#playing);
    this.#playing = null;
    this.draw();
  }
}
