import { arrowStep } from "../page/arrow-keys.js";
import { classes, given, html, nothing, svg } from "../page/lit.js";

const ZOOMS = { "+": 2, "=": 2, "-": 1 / 2 };
const TAP_PX = 6;
const AIM_STEP = 0.03; // Of the view's width.
const NUDGE_MM = 5;
const HALO_MM = 3;

/** The straightened picture, and beside it the map with what was read. They show the same ground. */
export function panes(review) {
  const { page, picture, read } = review;
  return html`<div class="pair">
    ${pane(review, "photo", `The picture ${picture.name}, straightened`, page.picture(picture.straightened))}
    ${pane(review, "reading", "The reading", page.picture(read.map.page))}
  </div>`;
}

function pane(review, kind, label, url) {
  const [width, height] = review.sizeMm;
  const [x, y] = review.aim;
  const arm = review.view[2] / 50;
  const keys = review.chosen
    ? "Arrows move the piece (with Shift, finely). Escape lets it go."
    : "Arrows move the cross (with Shift, finely). Enter taps. + and − zoom.";
  return html`<figure class="${kind}-pane">
    <figcaption class="aside">${label}</figcaption>
    <svg class="glass ${kind} ${review.mode}" viewBox=${review.view.join(" ")} role="application" tabindex="0"
      aria-label=${label} aria-describedby="${kind}-keys"
      @pointerdown=${(event) => grab(review, event)} @keydown=${(event) => press(review, event)}>
      <image href=${url ?? nothing} width=${width} height=${height} preserveAspectRatio="none" />
      ${review.read.positions.map((one) => block(review, one))}
      <path class="sights" d="M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}" />
    </svg>
    <p class="aside for-keys" id="${kind}-keys">${keys}</p>
  </figure>`;
}

function block(review, position) {
  const { unit, mark, doubt, facing_deg, name } = position;
  const { x_mm, y_mm } = review.carried?.unit === unit ? review.carried : position;
  const { side, size_mm, symmetry } = review.pieceOf(position.piece);
  const [width, depth] = size_mm;
  const chosen = unit === review.chosenId;
  const look = classes({ read: true, doubt, chosen, carried: mark === "carried over" });
  return svg`<g class=${look} data-unit=${unit} data-side=${side} color=${side} transform="translate(${x_mm} ${y_mm}) rotate(${facing_deg})">
    <title>${name}</title>
    ${given(doubt || chosen, () => svg`<circle r=${Math.hypot(width, depth) / 2 + HALO_MM} />`)}
    <rect x=${-width / 2} y=${-depth / 2} width=${width} height=${depth} />
    ${given(symmetry, () => svg`<path d="M0 ${-depth / 2}v${-HALO_MM}" />`)}
  </g>`;
}

/** A drag carries the chosen block, or else the map. */
function grab(review, down) {
  const surface = down.currentTarget;
  const toMap = surface.getScreenCTM().inverse();
  const inMm = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMap);
    return [x, y];
  };
  const touched = review.read.positions.find((one) => one.unit === down.target.closest(".read")?.dataset.unit);
  const carries = touched && touched === review.chosen;
  let [last, dragged] = [inMm(down), false];
  surface.setPointerCapture(down.pointerId);
  surface.onpointermove = (event) => {
    dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TAP_PX;
    if (!dragged) return;
    const [right, below] = inMm(event).map((mm, axis) => mm - last[axis]);
    const { x_mm, y_mm } = review.carried ?? touched ?? {};
    last = inMm(event);
    if (carries) review.set({ carried: { unit: touched.unit, x_mm: x_mm + right, y_mm: y_mm + below } });
    else review.pan([-right, -below]);
  };
  surface.onpointerup = surface.onpointercancel = ({ type }) => {
    surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
    const { carried } = review;
    if (type === "pointercancel") review.set({ carried: null });
    else if (carries && carried) review.amend(touched, { at: review.shares([carried.x_mm, carried.y_mm]) });
    else if (dragged) return;
    else if (touched && review.mode === "choosing") review.set({ chosenId: touched.unit });
    else review.tap(last);
  };
}

function press(review, event) {
  const steps = arrowStep(event);
  const by = (mm) => steps.map((step) => step * mm);
  if (steps && review.chosen) review.nudge(review.chosen, by(NUDGE_MM));
  else if (steps) review.aimBy(by(AIM_STEP * review.view[2]));
  else if (event.key in ZOOMS && !event.ctrlKey && !event.metaKey) review.zoom(ZOOMS[event.key]);
  else if (event.key === "Enter") review.tap(review.aim);
}
