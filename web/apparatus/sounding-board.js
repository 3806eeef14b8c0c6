import { clamp } from "../map/geometry.js";
import { iconButton } from "../page/icons.js";
import { button, html, svg } from "../page/lit.js";
import { factorButtons } from "./factors.js";

const PINS_A_TURN = 20;
const DEGREES_A_PIN = 360 / PINS_A_TURN;
const MARK_RADIUS = 82;

/** With `wanted`, a pin, the dial marks where a working has the arrow go next. */
export function soundingBoard({ pin, value }, { lowest, highest }, change, wanted = null) {
  const within = (to) => clamp(to, lowest, highest);
  const turn = (clicksFrom) =>
    change(({ sounding_board: now }) => ({ pin: within((now.pin ?? 0) + clicksFrom(now.pin ?? 0)) }));
  const by = (clicks) => turn(() => clicks);
  const fits = (clicks) => within((pin ?? 0) + clicks) === (pin ?? 0) + clicks;
  const shortWayTo = (mark) => turn((from) => mark - from + PINS_A_TURN * Math.round((from - mark) / PINS_A_TURN));
  return html`<section class="calculator" aria-label="Sounding Board">
    <h2 class="rubric">Totten's Sounding Board</h2>
    <div class="row spread">
      <p class="readout">Value <output aria-label="Value">${value ?? "–"}</output></p>
      ${factorButtons(by, fits)}
    </div>
    <div class="dial-row">
      ${iconButton("minus", "One click back", () => by(-1), { disabled: !fits(-1) })}
      ${dial(pin ?? 0, shortWayTo, wanted)}
      ${iconButton("plus", "One click on", () => by(1), { disabled: !fits(1) })}
    </div>
    <div class="row spread">
      <p class="aside">Six clicks double. A whole turn multiplies by ten.</p>
      ${button("Clear", () => change(() => ({ pin: null })), { disabled: pin === null })}
    </div>
  </section>`;
}

function dial(pin, onMark, wanted) {
  const mark = (_, n) => {
    const angle = (n * 2 * Math.PI) / PINS_A_TURN;
    const [x, y] = [MARK_RADIUS * Math.sin(angle), -MARK_RADIUS * Math.cos(angle)];
    return svg`<g class="notch" ?data-wanted=${wanted !== null && (wanted - n) % PINS_A_TURN === 0} @click=${() => onMark(n)}>
      <circle cx=${x} cy=${y} r="13" /><text x=${x} y=${y}>${(10 ** (n / PINS_A_TURN)).toPrecision(3)}</text>
      <line y1="-62" y2="-68" transform="rotate(${n * DEGREES_A_PIN})" />
    </g>`;
  };
  return html`<svg class="dial" viewBox="-100 -100 200 200" aria-hidden="true">
    <circle class="rim" r="98" /><circle class="hub" r="60" />${Array.from({ length: PINS_A_TURN }, mark)}
    <path class="pointer" d="M-5 10 0-60 5 10Z" transform="rotate(${pin * DEGREES_A_PIN})" /><circle r="3" />
  </svg>`;
}
