import { classes, given, html, nothing, svg } from "../../page/lit.js";

const MARGIN_MM = 22;
const NARROWEST_MM = 170;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function paperOf(zones) {
  const points = zones.flatMap((zone) => zone.points);
  const half = Math.max(NARROWEST_MM / 2, ...points.map(([x]) => Math.abs(x) + MARGIN_MM));
  const top = Math.min(...points.map(([, y]) => y)) - MARGIN_MM;
  return { left: -half, top, width: 2 * half, height: Math.max(...points.map(([, y]) => y)) + MARGIN_MM - top };
}

/**
 * A ship's paper target, with the holes of the latest salvo. `onPoint` is given a tap in the target's millimetres.
 * A `cursor` marks a puncture that is yet to be entered, and the arrow keys move it.
 */
export function targetPicture(view, ship, aspect, { onPoint, cursor, swaying = false, veiled = false } = {}) {
  const zones = view.panels.outlines[`${ship.id} ${aspect}`];
  const { left, top, width, height } = paperOf(zones);
  const out = ship.attrs.mounts_out ?? [];
  const zone = ({ part, points, mount }) =>
    svg`<polygon class="${part} ${out.includes(mount) ? "out" : ""}" points=${points.join(" ")} />`;
  const within = (value, least, span) => Math.min(Math.max(value, least + 2), least + span - 2);
  const hole = ([x, y, hit]) =>
    svg`<circle class="shell ${hit ? "hit" : ""}" cx=${within(x, left, width)} cy=${within(y, top, height)} r=${width / 110} />`;
  const tap = (event) => {
    const box = event.currentTarget.querySelector(".tissue").getBoundingClientRect();
    const tenths = (mm) => Math.round(mm * 10) / 10;
    onPoint({
      x_mm: tenths(left + ((event.clientX - box.left) / box.width) * width),
      y_mm: tenths(top + ((event.clientY - box.top) / box.height) * height),
    });
  };
  const nudge = (event) => {
    if (cursor === undefined || !NUDGES[event.key]) return;
    event.preventDefault();
    const [right, down] = NUDGES[event.key].map((step) => step * (event.shiftKey ? 10 : 1));
    onPoint({ x_mm: (cursor?.x_mm ?? 0) + right, y_mm: (cursor?.y_mm ?? 0) + down });
  };
  const keyed = cursor !== undefined;
  return html`<svg class="paper-target ${classes({ live: onPoint, swaying, veiled })}" data-side=${ship.side}
    viewBox="${left} ${top} ${width} ${height}" role=${keyed ? "application" : "img"} tabindex=${keyed ? 0 : nothing}
    aria-label="Her ${aspect} on the target${keyed ? ". The arrow keys move the puncture" : ""}"
    @click=${onPoint ? tap : nothing} @keydown=${nudge}>
    <g class="frame">
      <rect class="tissue" x=${left} y=${top} width=${width} height=${height} />
      <g class="outline">${zones.toReversed().map(zone)}</g>
      ${given(aspect !== "deck", () => svg`<path class="the-line" d="M${left - width} 0h${3 * width}" />`)}
      ${given(ship.attrs.holes?.view === aspect, () => ship.attrs.holes.at.map(hole))}
      ${given(cursor, ({ x_mm, y_mm }) => svg`<path class="cursor" d="M${x_mm - 7} ${y_mm}h14M${x_mm} ${y_mm - 7}v14" />`)}
    </g>
  </svg>`;
}
