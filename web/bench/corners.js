import { clamp } from "../map/geometry.js";
import { arrowStep } from "../page/arrow-keys.js";
import { html, svg } from "../page/lit.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
// Shares of the view's longer side:
const HANDLE = 0.055;
const KEY_STEP = 0.015;
const CLOSE_UP = 0.08;
const RIM = 0.04;

export const GUESSED_CORNERS = [
  [0.1, 0.1],
  [0.9, 0.1],
  [0.9, 0.9],
  [0.1, 0.9],
];

export const wholeView = ({ sizePx: [width, height] }) => {
  const rim = RIM * Math.max(width, height);
  return [-rim, -rim, width + 2 * rim, height + 2 * rim];
};

export const inPixels = ({ sizePx }, [x, y]) => [x * sizePx[0], y * sizePx[1]];

export const photoImage = ({ picture, sizePx }) =>
  svg`<image href=${picture} width=${sizePx[0]} height=${sizePx[1]} />`;

/** Where an event in the photo's <svg> fell, as shares of the photo. */
export function pointedAt({ sizePx }, event) {
  const toPhoto = event.target.closest("svg").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPhoto);
  return [x / sizePx[0], y / sizePx[1]];
}

export const cornerAdvice = ({ found }) =>
  found
    ? html`<p>Each should lie on the paper's own corner. Drag any that does not.</p>`
    : html`<p class="remark">The corners were not found. Drag each ring to a corner of the paper.</p>`;

/** Four corners to drag on a photo, with a close-up of each, which no finger hides. `view` is in pixels.
 * Points that are no corners get numbers, and `numberedIn` names their picture. */
export function cornerEditor(photo, corners, onChange, view = wholeView(photo), numberedIn = null) {
  const span = Math.max(view[2], view[3]);
  const points = corners.map((corner) => inPixels(photo, corner));
  const move = (n, [x, y]) => {
    const moved = [corners[n][0] + x, corners[n][1] + y].map((share) => clamp(share, 0, 1));
    onChange(corners.map((corner, m) => (m === n ? moved : corner)));
  };
  const nudge = (n, event) => {
    const shares = arrowStep(event)?.map((steps, axis) => (steps * KEY_STEP * span) / photo.sizePx[axis]);
    if (shares) move(n, shares);
  };
  const grab = (n, event) => {
    const handle = event.currentTarget;
    const from = pointedAt(photo, event);
    handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (later) =>
      move(
        n,
        pointedAt(photo, later).map((share, axis) => share - from[axis]),
      );
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
    };
  };
  // Not every browser heeds touch-action on a part of an <svg>.
  const holdStill = { handleEvent: (event) => event.preventDefault(), passive: false };
  const name = (n) => (numberedIn ? `Point ${n + 1} in ${numberedIn}` : `${NAMES[n]} corner`);
  const number = ([x, y], n) =>
    svg`<text x=${x + 0.5 * HANDLE * span} y=${y} font-size=${0.6 * HANDLE * span} pointer-events="none">${n + 1}</text>`;
  const handle = ([x, y], n) =>
    svg`<circle class="handle" cx=${x} cy=${y} r=${HANDLE * span} tabindex="0" role="button" aria-label=${name(n)}
      @pointerdown=${(event) => grab(n, event)} @touchstart=${holdStill} @keydown=${(event) => nudge(n, event)} />`;
  const drawing = svg`${photoImage(photo)}<polygon points=${points.join(" ")} />`;
  const half = (CLOSE_UP * span) / 2;
  const closeUp = ([x, y]) => html`<svg viewBox="${x - half} ${y - half} ${2 * half} ${2 * half}">${drawing}</svg>`;
  return html`<figure class="corners">
    <svg class="photo" viewBox=${view.join(" ")}>${drawing}${numberedIn ? points.map(number) : []}${points.map(handle)}</svg>
    <div class="close-ups" aria-hidden="true">${points.map(closeUp)}</div>
    <figcaption class="aside for-keys">Arrows move the ring (with Shift, finely). Tab goes to the next.</figcaption>
  </figure>`;
}
