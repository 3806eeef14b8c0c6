import { given, nothing, svg } from "../page/lit.js";
import { capital, nameOf } from "../page/words.js";
import { sizeOf } from "./geometry.js";

const FRONT_SHARE = 0.42;

// Each is drawn about the block's centre with the front up. `x` and `y` are half its frontage and depth.
const saltire = (x, y) => svg`<path class="line" d="M${-x} ${-y}L${x} ${y}M${x} ${-y}L${-x} ${y}" />`;
const EMBLEMS = {
  infantry: saltire,
  exchange: (x, y) => svg`${saltire(x, y)}<path class="line" d="M0 ${-y}V${y}" />`,
  cavalry: (x, y) => svg`<path class="solid" d="M${-x * 0.8} ${y * 0.85}L${x * 0.88} ${-y * 0.75}V${y * 0.85}z" />`,
  artillery: (x, y) =>
    svg`<path class="line bold" d="M0 ${-y * 0.7}V${y * 0.75}M${-x * 0.5} ${-y * 0.15}V${y * 0.6}
      M${x * 0.5} ${-y * 0.15}V${y * 0.6}M${-x * 0.5} ${y * 0.22}H${x * 0.5}" />`,
  skirmishers: (x, y) => [-3, -1, 1, 3].map((at) => svg`<circle class="solid" cx=${at * x * 0.23} r=${y * 0.36} />`),
  // Too far off for its arm to be told.
  troops: () => nothing,
  patrol: (x, y) => svg`<circle class="solid" r=${Math.min(x, y) * 0.45} />`,
  wagons: (x, y) =>
    svg`<path class="line bold" d="M${-x * 0.7} ${-y * 0.35}H${x * 0.7}" />
      ${[-1, 1].map((at) => svg`<circle class="solid" cx=${at * x * 0.4} cy=${y * 0.25} r=${Math.min(x, y) * 0.3} />`)}`,
  commander: (x, y) =>
    svg`<path class="solid gold" d="M0 ${-y * 0.8}L${x * 0.24} ${-y * 0.24}L${x * 0.8} 0L${x * 0.24} ${y * 0.24}
      L0 ${y * 0.8}L${-x * 0.24} ${y * 0.24}L${-x * 0.8} 0L${-x * 0.24} ${-y * 0.24}z" />`,
};

// What is no block has an outline of its own, drawn in the same way.
const hull = (x, y) =>
  `M0 ${-y}Q${x} ${-y * 0.6} ${x} 0Q${x} ${y} 0 ${y}Q${-x} ${y} ${-x} 0Q${-x} ${-y * 0.6} 0 ${-y}z`;
const round = (x, y) => `M${-x} 0a${x} ${y} 0 1 0 ${2 * x} 0a${x} ${y} 0 1 0 ${-2 * x} 0z`;
const SHIPS = ["gunboat", "submarine", "destroyer", "leader", "cruiser", "carrier", "liner", "battleship"];
const OUTLINES = {
  ...Object.fromEntries(SHIPS.map((kind) => [kind, hull])),
  mine: round,
  smoke: (x, y) => round(x / 2, y / 2),
  torpedo: (x, y) => `M0 ${-y}L${x * 0.7} ${-y * 0.2}H${x / 4}V${y}H${-x / 4}V${-y * 0.2}H${-x * 0.7}z`,
  aircraft: (x, y) =>
    `M0 ${-y}L${x / 6} ${-y / 2}H${x}V0H${x / 6}V${y * 0.7}H${x / 2}V${y}H${-x / 2}V${y * 0.7}H${-x / 6}V0H${-x}V${-y / 2}H${-x / 6}z`,
};

/** Red's ships wear a roundel and Blue's a lozenge, as in the kit. */
function outlined({ kind, side }, x, y) {
  const badge = side === "blue" ? `M0 ${-x * 0.8}L${x * 0.6} 0L0 ${x * 0.8}L${-x * 0.6} 0z` : round(x / 2, x / 2);
  return svg`<path class="field" d=${OUTLINES[kind](x, y)} />
    ${given(SHIPS.includes(kind), () => svg`<path class="solid" d=${badge} />`)}`;
}

const initials = ({ kind, facing_deg }, x, y, { turnDeg }) =>
  svg`<text class="solid" font-size=${Math.min(x, y) * 1.4} transform="rotate(${-facing_deg - turnDeg})">${capital(kind.slice(0, 2))}</text>`;

/** The front, from the field's edge at `y`. Blue's is a gable and Red's a bar with a boss: they differ in outline too. */
function front(side, x, y, band) {
  if (side === "blue") return `M${-x} ${y}v${-band * 0.15}L0 ${y - band * 1.7}L${x} ${y - band * 0.15}V${y}z`;
  return `M${-x} ${y}v${-band * 0.8}H${-band * 0.8}a1 1 0 0 1 ${band * 1.6} 0H${x}V${y}z`;
}

export const placing = (place) => `translate(${place.x_mm} ${place.y_mm}) rotate(${place.facing_deg})`;

export function halo(block, look, { mmPerPx }) {
  const [width, depth] = sizeOf(block).map((side) => side + 7 * mmPerPx);
  return svg`<rect class="halo ${look}" x=${-width / 2} y=${-depth / 2} width=${width} height=${depth} rx=${3 * mmPerPx} />`;
}

/** A unit's symbol. `look` is "", `remembered` or `ghost`; `ring` is the look of its halo, and `pale` lightens it. */
export function symbol(unit, lens, { look = "", ring = null, pale = false } = {}) {
  const [x, halfDepth] = sizeOf(unit).map((side) => side / 2);
  const band = Math.min(x, halfDepth) * FRONT_SHARE;
  const y = halfDepth - band / 2;
  const emblem = Object.hasOwn(EMBLEMS, unit.kind) ? EMBLEMS[unit.kind](x, y) : initials(unit, x, y, lens);
  const block = svg`<g transform="translate(0 ${band / 2})">
    <rect class="field" x=${-x} y=${-y} width=${2 * x} height=${2 * y} />
    ${emblem}
    <path class="front" d=${front(unit.side, x, -y, band)} />
  </g>`;
  return svg`<g class="troop ${look} ${pale ? "pale" : ""}" data-side=${unit.side} data-block=${look ? nothing : unit.id} transform=${placing(unit)}>
    <title>${nameOf(unit)}</title>
    ${given(ring, () => halo(unit, ring, lens))}
    ${Object.hasOwn(OUTLINES, unit.kind) ? outlined(unit, x, halfDepth) : block}
  </g>`;
}
