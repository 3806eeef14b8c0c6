import { CRS, Map as LeafletMap } from "../vendor/leaflet/dist/leaflet-src.esm.js";
import { Crosshair } from "./crosshair.js";
import { Sheets } from "./sheets.js";

const ZOOMS = { minZoom: -5, maxZoom: 3.5, zoomSnap: 0, zoomDelta: 0.75, wheelPxPerZoomLevel: 90 };
const CLOSEST_FRAMING_ZOOM = 1.3;
// The tools lie over the right edge.
const TROOPS_PADDING_PX = { paddingTopLeft: [32, 36], paddingBottomRight: [64, 36] };
const CROSSHAIR_PADDING_PX = { paddingTopLeft: [24, 64], paddingBottomRight: [64, 64] };
const SHEET_PADDING_PX = { padding: [10, 10] };

/**
 * A map to pan, pinch and turn, in map millimetres. A scene is a function of the `lens`, so that lettering stays
 * upright and of one size.
 */
export class Chart {
  element = document.createElement("div");
  #map;
  #sheets;
  #drawing = { pictureUrl: undefined, scene: () => null };
  #opening;
  #detail;
  #widthPx = 0;
  #fittedHeightPx = 0;
  #showingSheet = false;
  /** True until the user picks a part of the map for himself. */
  #following = true;
  #followed;

  /**
   * `opening()` gives the points to show at first; with none, the whole sheet is shown. `detail(lens)` overlays the
   * picture. `keys` are the crosshair's options.
   */
  constructor(size, { onTap, opening = () => [], turnDeg = 0, detail = () => null, keys }) {
    this.#detail = detail;
    this.#opening = opening;
    this.element.className = "chart";
    this.element.setAttribute("role", "application");
    this.element.setAttribute("aria-label", "Map");
    const off = {
      zoomControl: false,
      attributionControl: false,
      doubleClickZoom: false,
      boxZoom: false,
      keyboard: false,
    };
    this.#map = new LeafletMap(this.element, { crs: CRS.Simple, trackResize: false, ...ZOOMS, ...off });
    this.#map.setView([0, 0], 0);
    this.#sheets = new Sheets(this.#map, size, turnDeg);
    this.crosshair = new Crosshair(this, { ...keys, onTap });
    this.#map.on("moveend", () => this.#paint());
    this.#map.on("click", ({ originalEvent: event }) =>
      onTap({ point: this.pointAt(event), mmPerPx: this.lens.mmPerPx, event }),
    );
    this.#map.on("dragstart zoomanim", () => {
      this.#following = false;
    });
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  get lens() {
    const { min, max } = this.#map.getPixelBounds();
    const windowPx = { left: min.x, top: min.y, right: max.x, bottom: max.y };
    return { mmPerPx: 2 ** -this.#map.getZoom(), turnDeg: this.#sheets.turnDeg, windowPx };
  }

  draw(pictureUrl, scene) {
    this.#drawing = { pictureUrl, scene };
    this.#paint();
    return this.element;
  }

  /** Where a pointer is, to a tenth of a millimetre. */
  pointAt(event) {
    return this.#sheets.pointOf(this.#map.mouseEventToLatLng(event));
  }

  /** Where a point is on the screen, as a pointer's event would have it. */
  pixelOf(point) {
    return this.#sheets.pixelOf(point);
  }

  get middle() {
    return this.#sheets.pointOf(this.#map.getCenter());
  }

  holds(point) {
    return this.#sheets.hold(point);
  }

  shows(point) {
    return this.#map.getBounds().contains(this.#sheets.latLngOf(point));
  }

  bringIntoView(point) {
    this.#map.panInside(this.#sheets.latLngOf(point), { ...CROSSHAIR_PADDING_PX, animate: false });
  }

  /** Takes a keyboard's focus, for a tool that wants a point next. It waits for the drawing that may uncover the map. */
  invite() {
    if (document.activeElement?.matches(":focus-visible")) requestAnimationFrame(() => this.element.focus());
  }

  /** Lets the map be dragged or not, since a finger on a block must move the block alone. */
  allowPanning(allowed) {
    this.#map.dragging[allowed ? "enable" : "disable"]();
  }

  zoom(steps, about) {
    const zoom = this.#map.getZoom() + steps * ZOOMS.zoomDelta;
    this.#following = false;
    if (about) this.#map.setZoomAround(this.#sheets.latLngOf(about), zoom, { animate: false });
    else this.#map.setZoom(zoom);
  }

  turn() {
    this.#sheets.turn();
    this.#fit(this.#showingSheet ? [] : this.#opening());
  }

  /** Shows the whole sheet and the opening by turns. */
  reframe() {
    this.#following = this.#showingSheet;
    this.#fit(this.#showingSheet ? this.#opening() : []);
  }

  frame(points) {
    this.#following = false;
    this.#fit(points);
  }

  /** Frames the opening afresh whenever `key` changes, so that troops do not march out of the picture. */
  follow(key) {
    if (this.#widthPx > 0 && this.#following && key !== this.#followed) this.#fit(this.#opening());
    this.#followed = key;
  }

  /** From now on the two show the same ground. */
  mirror(other) {
    let copying = false;
    const copy = (from, to) => () => {
      if (copying) return;
      copying = true;
      to.#following = from.#following;
      to.#map.setView(from.#map.getCenter(), from.#map.getZoom(), { reset: true });
      copying = false;
    };
    this.#map.on("moveend", copy(this, other));
    other.#map.on("moveend", copy(other, this));
  }

  #fit(points) {
    this.#showingSheet = points.length === 0;
    this.#fittedHeightPx = this.element.clientHeight;
    const bounds = this.#sheets.boundsOf(this.#showingSheet ? this.#sheets.corners() : points);
    const padding = this.#showingSheet ? SHEET_PADDING_PX : TROOPS_PADDING_PX;
    this.#map.fitBounds(bounds, { ...padding, maxZoom: CLOSEST_FRAMING_ZOOM, animate: false });
    this.#paint();
  }

  #resize() {
    if (this.element.clientWidth === 0 || this.element.clientHeight === 0) return;
    this.#map.invalidateSize({ animate: false });
    // A phone's queue or keyboard changes only the height, and the map should then stay as it is, unless it was
    // framed for the strip that they left.
    const { clientWidth, clientHeight } = this.element;
    const reshaped = clientWidth !== this.#widthPx || clientHeight > 2 * this.#fittedHeightPx;
    this.#widthPx = clientWidth;
    if (reshaped && this.#following) this.#fit(this.#opening());
  }

  #paint() {
    if (this.#widthPx === 0) return;
    const { pictureUrl, scene } = this.#drawing;
    this.#sheets.paint(pictureUrl, this.#detail(this.lens), scene(this.lens));
    this.crosshair.draw();
  }
}
