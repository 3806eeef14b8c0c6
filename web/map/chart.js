import { given, render, svg } from "../page/lit.js";
import { CRS, Map as LeafletMap, latLngBounds, svgOverlay } from "../vendor/leaflet/dist/leaflet-src.esm.js";
import { Crosshair } from "./crosshair.js";
import { boxAround, toTenths, turned } from "./geometry.js";

const MARGIN_MM = 400;
const ZOOMS = { minZoom: -5, maxZoom: 3.5, zoomSnap: 0, zoomDelta: 0.75, wheelPxPerZoomLevel: 90 };
const CLOSEST_FRAMING_ZOOM = 1.3;
// The tools lie over the right edge.
const TROOPS_PADDING_PX = { paddingTopLeft: [32, 36], paddingBottomRight: [64, 36] };
const CROSSHAIR_PADDING_PX = { paddingTopLeft: [24, 64], paddingBottomRight: [64, 64] };
const SHEET_PADDING_PX = { padding: [10, 10] };

/**
 * A map to pan, pinch and turn, in map millimetres. Leaflet moves two SVG sheets, the ground and the marks on it, and
 * lit-html draws them. A scene is a function of the `lens`, so that lettering stays upright and of one size.
 */
export class Chart {
  element = document.createElement("div");
  #map;
  #sheet;
  #turnDeg;
  #ground;
  #marks;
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
  constructor({ width_mm, height_mm }, { onTap, opening = () => [], turnDeg = 0, detail = () => null, keys }) {
    this.#detail = detail;
    this.#sheet = { width_mm, height_mm };
    this.#turnDeg = turnDeg;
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
    this.#ground = this.#addSheet("ground");
    this.#marks = this.#addSheet("marks");
    this.#layOut();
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
    return { mmPerPx: 2 ** -this.#map.getZoom(), turnDeg: this.#turnDeg, windowPx };
  }

  draw(pictureUrl, scene) {
    this.#drawing = { pictureUrl, scene };
    this.#paint();
    return this.element;
  }

  /** Where a pointer is, to a tenth of a millimetre. */
  pointAt(event) {
    return this.#pointOf(this.#map.mouseEventToLatLng(event));
  }

  /** Where a point is on the screen, as a pointer's event would have it. */
  pixelOf({ x_mm, y_mm }) {
    const { x, y } = new DOMPoint(x_mm, y_mm).matrixTransform(this.#marks.sheet.firstElementChild.getScreenCTM());
    return { clientX: x, clientY: y };
  }

  get middle() {
    return this.#pointOf(this.#map.getCenter());
  }

  holds({ x_mm, y_mm }) {
    return x_mm >= 0 && y_mm >= 0 && x_mm <= this.#sheet.width_mm && y_mm <= this.#sheet.height_mm;
  }

  shows(point) {
    return this.#map.getBounds().contains(this.#latLngOf(point));
  }

  bringIntoView(point) {
    this.#map.panInside(this.#latLngOf(point), { ...CROSSHAIR_PADDING_PX, animate: false });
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
    if (about) this.#map.setZoomAround(this.#latLngOf(about), zoom, { animate: false });
    else this.#map.setZoom(zoom);
  }

  turn() {
    this.#turnDeg = (this.#turnDeg + 90) % 360;
    this.#layOut();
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
    const bounds = this.#boundsOf(this.#showingSheet ? this.#corners(0) : points);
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

  #addSheet(className) {
    const sheet = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    sheet.setAttribute("preserveAspectRatio", "none");
    const overlay = svgOverlay(sheet, this.#boundsOf(this.#corners(MARGIN_MM)), { className }).addTo(this.#map);
    return { sheet, overlay };
  }

  #layOut() {
    const bounds = this.#boundsOf(this.#corners(MARGIN_MM));
    const [left, top] = [bounds.getWest(), -bounds.getNorth()];
    for (const { sheet, overlay } of [this.#ground, this.#marks]) {
      sheet.setAttribute("viewBox", `${left} ${top} ${bounds.getEast() - left} ${-bounds.getSouth() - top}`);
      overlay.setBounds(bounds);
    }
  }

  #corners(marginMm) {
    const { width_mm, height_mm } = this.#sheet;
    return [
      { x_mm: -marginMm, y_mm: -marginMm },
      { x_mm: width_mm + marginMm, y_mm: height_mm + marginMm },
    ];
  }

  #pointOf({ lat, lng }) {
    return toTenths(turned({ x_mm: lng, y_mm: -lat }, -this.#turnDeg));
  }

  #latLngOf(point) {
    const { x_mm, y_mm } = turned(point, this.#turnDeg);
    return [-y_mm, x_mm];
  }

  #boundsOf(points) {
    const { left, top, right, bottom } = boxAround(points.map((point) => turned(point, this.#turnDeg)));
    return latLngBounds([-bottom, left], [-top, right]);
  }

  #paint() {
    if (this.#widthPx === 0) return;
    const { width_mm, height_mm } = this.#sheet;
    const picture = (url) =>
      svg`<image href=${url} width=${width_mm} height=${height_mm} preserveAspectRatio="none" />`;
    const turn = (content) => svg`<g transform="rotate(${this.#turnDeg})">${content}</g>`;
    const paper = svg`<rect class="paper" width=${width_mm} height=${height_mm} />`;
    render(turn([paper, given(this.#drawing.pictureUrl, picture), this.#detail(this.lens)]), this.#ground.sheet);
    render(turn(this.#drawing.scene(this.lens)), this.#marks.sheet);
    this.crosshair.draw();
  }
}
