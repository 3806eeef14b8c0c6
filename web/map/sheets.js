import { given, render, svg } from "../page/lit.js";
import { latLngBounds, svgOverlay } from "../vendor/leaflet/dist/leaflet-src.esm.js";
import { boxAround, toTenths, turned } from "./geometry.js";

const MARGIN_MM = 400;

/** The two SVG sheets that Leaflet moves, the ground and the marks on it, and how they lie turned in its plane. */
export class Sheets {
  turnDeg;
  #size;
  #ground;
  #marks;

  constructor(map, { width_mm, height_mm }, turnDeg) {
    this.#size = { width_mm, height_mm };
    this.turnDeg = turnDeg;
    this.#ground = this.#add(map, "ground");
    this.#marks = this.#add(map, "marks");
    this.#layOut();
  }

  turn() {
    this.turnDeg = (this.turnDeg + 90) % 360;
    this.#layOut();
  }

  corners(marginMm = 0) {
    const { width_mm, height_mm } = this.#size;
    return [
      { x_mm: -marginMm, y_mm: -marginMm },
      { x_mm: width_mm + marginMm, y_mm: height_mm + marginMm },
    ];
  }

  hold({ x_mm, y_mm }) {
    return x_mm >= 0 && y_mm >= 0 && x_mm <= this.#size.width_mm && y_mm <= this.#size.height_mm;
  }

  pointOf({ lat, lng }) {
    return toTenths(turned({ x_mm: lng, y_mm: -lat }, -this.turnDeg));
  }

  latLngOf(point) {
    const { x_mm, y_mm } = turned(point, this.turnDeg);
    return [-y_mm, x_mm];
  }

  boundsOf(points) {
    const { left, top, right, bottom } = boxAround(points.map((point) => turned(point, this.turnDeg)));
    return latLngBounds([-bottom, left], [-top, right]);
  }

  pixelOf({ x_mm, y_mm }) {
    const { x, y } = new DOMPoint(x_mm, y_mm).matrixTransform(this.#marks.sheet.firstElementChild.getScreenCTM());
    return { clientX: x, clientY: y };
  }

  paint(pictureUrl, detail, scene) {
    const { width_mm, height_mm } = this.#size;
    const picture = (url) =>
      svg`<image href=${url} width=${width_mm} height=${height_mm} preserveAspectRatio="none" />`;
    const turn = (content) => svg`<g transform="rotate(${this.turnDeg})">${content}</g>`;
    const paper = svg`<rect class="paper" width=${width_mm} height=${height_mm} />`;
    render(turn([paper, given(pictureUrl, picture), detail]), this.#ground.sheet);
    render(turn(scene), this.#marks.sheet);
  }

  #add(map, className) {
    const sheet = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    sheet.setAttribute("preserveAspectRatio", "none");
    const overlay = svgOverlay(sheet, this.boundsOf(this.corners(MARGIN_MM)), { className }).addTo(map);
    return { sheet, overlay };
  }

  #layOut() {
    const bounds = this.boundsOf(this.corners(MARGIN_MM));
    const [left, top] = [bounds.getWest(), -bounds.getNorth()];
    for (const { sheet, overlay } of [this.#ground, this.#marks]) {
      sheet.setAttribute("viewBox", `${left} ${top} ${bounds.getEast() - left} ${-bounds.getSouth() - top}`);
      overlay.setBounds(bounds);
    }
  }
}
