import { drawLabels } from "../../map/labels.js";
import { upright } from "../../map/marks.js";
import { symbol } from "../../map/symbols.js";
import { given, svg } from "../../page/lit.js";
import { onMap } from "../../page/troops.js";
import { capital } from "../../page/words.js";
import { sheetOf, ships } from "./fleet.js";

const line = ([[x1, y1], [x2, y2]]) => `M${x1} ${y1}L${x2} ${y2}`;

/** What lies on the water: ports, goals, smoke and the torpedoes' strips. */
export function waters({ view, setup }) {
  const { mm } = view.panels;
  const strips = (kind) => view.units.filter((unit) => unit.kind === kind && unit.attrs.strip);
  return [
    Object.entries(view.facts.campaign?.bases ?? {}).map(
      ([side, { x_mm, y_mm }]) => svg`<circle class="port" data-side=${side} cx=${x_mm} cy=${y_mm} r=${mm.port} />`,
    ),
    ships(view).map((ship) => given(ship.attrs.goal, (edge) => goal(ship.side, edge, mm.goal, setup.map))),
    strips("smoke").map(
      ({ attrs }) => svg`<path class="screen-of-smoke" d=${line(attrs.strip)} stroke-width=${mm.smoke} />`,
    ),
    strips("torpedo").map(({ attrs, side }) => svg`<path class="strip" data-side=${side} d=${line(attrs.strip)} />`),
  ];
}

function goal(side, edge, depthMm, { width_mm, height_mm }) {
  const [width, height] = edge === "east" || edge === "west" ? [depthMm, height_mm] : [width_mm, depthMm];
  const [x, y] = [edge === "east" ? width_mm - width : 0, edge === "south" ? height_mm - height : 0];
  return svg`<rect class="goal" data-side=${side} x=${x} y=${y} width=${width} height=${height} />`;
}

/** A label's shape and colour tell the side, and a long one would cover the ships. */
const onTheChart = (view, unit) =>
  unit.name && sheetOf(view, unit) ? unit.name : capital(`${unit.kind} ${unit.attrs.number ?? ""}`.trim());

/** The models, their names, and the splashes of shells. `ring(unit)` is the look of its halo, if any. */
export function models(view, lens, ring, { obstacles = [], toolsAtTop = true }) {
  const standing = view.units.filter(onMap);
  const named = [...ships(view), ...standing.filter(({ kind }) => kind === "mine")];
  const names = named.map((unit) => ({ text: onTheChart(view, unit), side: unit.side, blocks: [unit] }));
  const splash = ([x_mm, y_mm, hit]) =>
    svg`<circle class="shell ${hit ? "hit" : ""}" r="3" transform=${upright({ x_mm, y_mm }, lens)} />`;
  return [
    standing.map((unit) =>
      symbol(unit, lens, {
        ring: ring(unit),
        pale: unit.kind === "smoke" || Boolean(sheetOf(view, unit)?.fate),
      }),
    ),
    standing.map((unit) => unit.attrs.splashes?.map(splash)),
    drawLabels(names, [...standing, ...obstacles], lens, { toolsAtTop }),
  ];
}
