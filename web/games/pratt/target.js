import { clamp } from "../../map/geometry.js";
import { ARROWS } from "../../page/arrow-keys.js";
import { classes, given, html, nothing, svg } from "../../page/lit.js";

const MARGIN_MM = 22;
const NARROWEST_MM = 170;

function paperOf(zones) {
  const points = zones.flatMap((zone) => zone.points);
  const half = Math.max(NARROWEST_MM / 2, ...points.map(([x]) => Math.abs(x) + MARGIN_MM));
  const top = Math.min(...points.map(([, y]) => y)) - MARGIN_MM;
  return { left: -half, top, width: 2 * half, height: Math.max(...points.map(([, y]) => y)) + MARGIN_MM - top };
}

/**
 * A ship's paper target, with the holes of the latest salvo. Points are in the target's millimetres. One that can be
 * shot at has `onTap(point)`, and for the keyboard a `cursor`, with `onNudge(point)` for the arrows and `onEnter()`.
 */
export function targetPicture(view, ship, aspect, { onTap, cursor, onNudge, onEnter, swaying, veiled } = {}) {
  const zones = view.panels.outlines[`${ship.id} ${aspect}`];
  const { left, top, width, height } = paperOf(zones);
  const out = ship.attrs.mounts_out ?? [];
  const zone = ({ part, points, mount }) =>
    svg`<polygon class="${part} ${out.includes(mount) ? "out" : ""}" points=${points.join(" ")} />`;
  const within = (value, least, span) => clamp(value, least + 2, least + span - 2);
  const hole = ([x, y, hit]) =>
    svg`<circle class="shell ${hit ? "hit" : ""}" cx=${within(x, left, width)} cy=${within(y, top, height)} r=${width / 110} />`;
  const tap = (event) => {
    const box = event.currentTarget.querySelector(".tissue").getBoundingClientRect();
    const tenths = (mm) => Math.round(mm * 10) / 10;
    onTap({
      x_mm: tenths(left + ((event.clientX - box.left) / box.width) * width),
      y_mm: tenths(top + ((event.clientY - box.top) / box.height) * height),
    });
  };
  const nudge = (event) => {
    if (event.key === "Enter" && !event.repeat) onEnter();
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1));
    onNudge({
      x_mm: within((cursor?.x_mm ?? 0) + right, left, width),
      y_mm: within((cursor?.y_mm ?? 0) + down, top, height),
    });
  };
  return html`<svg class="paper-target ${classes({ live: onTap, swaying, veiled })}" data-side=${ship.side}
    viewBox="${left} ${top} ${width} ${height}" role=${onTap ? "application" : "img"} tabindex=${onTap ? 0 : nothing}
    aria-label="Her ${aspect} on the target${onTap ? ". The arrow keys move a cross, and Enter takes that point" : ""}"
    @click=${onTap ? tap : nothing} @keydown=${onTap ? nudge : nothing}>
    <g class="frame">
      <rect class="tissue" x=${left} y=${top} width=${width} height=${height} />
      <g class="outline">${zones.toReversed().map(zone)}</g>
      ${given(aspect !== "deck", () => svg`<path class="the-line" d="M${left - width} 0h${3 * width}" />`)}
      ${given(ship.attrs.holes?.view === aspect, () => ship.attrs.holes.at.map(hole))}
      ${given(cursor, ({ x_mm, y_mm }) => svg`<path class="cursor" d="M${x_mm - 7} ${y_mm}h14M${x_mm} ${y_mm - 7}v14" />`)}
    </g>
  </svg>`;
}
