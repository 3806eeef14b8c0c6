import { inPixels, photoImage, pointedAt } from "../bench/corners.js";
import { clamp } from "../map/geometry.js";
import { arrowStep } from "../page/arrow-keys.js";
import { html, svg } from "../page/lit.js";

// Shares of the photo's longer side:
const NUMBER_SIZE = 0.028;
const KEY_STEP = 0.02;

/** The photo, with the number of its type under each piece that was found. */
export const numberedPhoto = (lesson) =>
  html`<svg class="photo" viewBox="0 0 ${lesson.photo.sizePx.join(" ")}" role="img"
    aria-label="The photo, with the number of each piece's type">${numbered(lesson)}</svg>`;

/** The same, for pointing at a block with a finger or the keys. */
export function pointingPhoto(lesson) {
  const { photo, aim } = lesson;
  const stepPx = KEY_STEP * Math.max(...photo.sizePx);
  const press = (event) => {
    const steps = arrowStep(event);
    const moved = (share, axis) => clamp(share + (steps[axis] * stepPx) / photo.sizePx[axis], 0, 1);
    if (steps) lesson.set({ aim: aim.map(moved) });
    else if (event.key === "Enter") lesson.outlineAt(aim);
  };
  const [x, y] = inPixels(photo, aim);
  return html`<figure class="pointing">
    <svg class="photo" viewBox="0 0 ${photo.sizePx.join(" ")}" role="application" aria-label="The photo" tabindex="0"
      data-takes-focus @click=${(event) => lesson.outlineAt(pointedAt(photo, event))} @keydown=${press}>
      ${numbered(lesson)}<path class="sights" d="M${x - stepPx} ${y}h${2 * stepPx}M${x} ${y - stepPx}v${2 * stepPx}" />
    </svg>
    <figcaption class="aside for-keys">Arrows move the cross (with Shift, finely). Enter taps.</figcaption>
  </figure>`;
}

function numbered({ photo, marks, pieces }) {
  const size = NUMBER_SIZE * Math.max(...photo.sizePx);
  const number = ({ key, place }) => {
    const [x, y] = inPixels(photo, place);
    return svg`<text x=${x} y=${y + 1.9 * size} font-size=${size}>${key}</text>`;
  };
  return [photoImage(photo), marks.filter((mark) => pieces.some((piece) => piece.key === mark.key)).map(number)];
}
