import { pause } from "../link/api.js";
import { repeat, svg } from "../page/lit.js";
import { boxAround, overlap, turned } from "./geometry.js";

const MOST_KEPT = 48;
// One tile at a time, with a rest after each, leaves a seat's requests and connections free for its commands.
const REST_MS = 50;
const RETRY_AFTER_MS = 3000;
const MOST_DEVICE_PX = 2;
// A level serves until its pixels are this much larger than the screen's.
const COARSEST_SHOWN = 1.4;

/**
 * The tiles of a large scan, laid over the whole map's picture once that is too coarse for the zoom.
 * Leaflet's own tile layer cannot be turned with the sheet, nor send a token.
 */
export class Ground {
  #page;
  #pyramid = null;
  /** By path, the one used longest ago first. */
  #kept = new Map();
  #wanted = [];
  #fetching = false;

  constructor(page) {
    this.#page = page;
    this.#learnPyramid();
  }

  draw(lens) {
    if (!this.#pyramid) return null;
    const { level, box } = this.#inView(lens);
    this.#wanted = level < this.#pyramid.levels ? this.#tilesIn(box, level) : [];
    for (const { path } of this.#wanted) {
      const tile = this.#kept.get(path);
      if (this.#kept.delete(path)) this.#kept.set(path, tile);
    }
    this.#fetchWanted();
    const shown = [...this.#kept.values()].filter((tile) => tile.level >= level && overlap(tile, box));
    shown.sort((a, b) => b.level - a.level || a.path.localeCompare(b.path));
    const mmPerPx = this.#page.setup.map.width_mm / this.#pyramid.width_px;
    const image = ({ url, left, top, right, bottom }) =>
      svg`<image href=${url} x=${left} y=${top} width=${right - left} height=${bottom - top} preserveAspectRatio="none" />`;
    return svg`<g class="tiles" transform="scale(${mmPerPx})">${repeat(shown, ({ path }) => path, image)}</g>`;
  }

  /** The level that suits the zoom, and the window in the scan's pixels. */
  #inView({ mmPerPx, turnDeg, windowPx }) {
    const scanPxPerPx = (mmPerPx * this.#pyramid.width_px) / this.#page.setup.map.width_mm;
    const corner = (x, y) => turned({ x_mm: x * scanPxPerPx, y_mm: y * scanPxPerPx }, -turnDeg);
    const spare = (COARSEST_SHOWN * scanPxPerPx) / Math.min(devicePixelRatio, MOST_DEVICE_PX);
    return {
      level: Math.max(0, Math.floor(Math.log2(spare))),
      box: boxAround([corner(windowPx.left, windowPx.top), corner(windowPx.right, windowPx.bottom)]),
    };
  }

  #tilesIn(box, level) {
    const { width_px, height_px, tile_px, overlap_px } = this.#pyramid;
    const [step, rim] = [tile_px * 2 ** level, overlap_px * 2 ** level];
    const spans = (from, to, length) => {
      const found = [];
      for (let n = Math.max(0, Math.floor(from / step)); n * step < Math.min(to, length); n++) {
        found.push([n, Math.max(0, n * step - rim), Math.min(length, (n + 1) * step + rim)]);
      }
      return found;
    };
    return spans(box.top, box.bottom, height_px).flatMap(([row, top, bottom]) =>
      spans(box.left, box.right, width_px).map(([column, left, right]) => {
        return { path: `map/tiles/${level}/${column}/${row}`, level, left, top, right, bottom };
      }),
    );
  }

  async #learnPyramid() {
    while (!this.#page.evicted) {
      try {
        // It has no time limit, since the first to ask waits while the tiles are cut.
        this.#pyramid = await (await this.#page.api.open("map/tiles", {})).json();
        return this.#page.draw();
      } catch (failure) {
        if (!failure.passing) return;
        await pause(RETRY_AFTER_MS);
      }
    }
  }

  async #fetchWanted() {
    if (this.#fetching) return;
    this.#fetching = true;
    const next = () => !this.#page.evicted && this.#wanted.find(({ path }) => !this.#kept.has(path));
    for (let tile = next(); tile; tile = next()) {
      const blob = await this.#page.api.blob(tile.path).catch(() => null);
      if (blob) this.#keep({ ...tile, url: URL.createObjectURL(blob) });
      await pause(blob ? REST_MS : RETRY_AFTER_MS);
    }
    this.#fetching = false;
  }

  #keep(tile) {
    this.#kept.set(tile.path, tile);
    for (const { path, url } of this.#kept.values()) {
      if (this.#kept.size <= MOST_KEPT) break;
      if (this.#wanted.some((one) => one.path === path)) continue;
      this.#kept.delete(path);
      URL.revokeObjectURL(url);
    }
    this.#page.draw();
  }
}
