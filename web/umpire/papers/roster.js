import { corners } from "../../map/geometry.js";
import { sideMark } from "../../page/icons.js";
import { button, html } from "../../page/lit.js";
import { unitTree } from "../../page/roster.js";
import { onMap, standingOf } from "../../page/troops.js";
import { figure, seatName } from "../../page/words.js";
import { recruiting } from "./recruiting.js";

/** The whole tree. A tap on any branch selects it, and finds it on the map. */
export function roster(desk) {
  const { view } = desk;
  const show = (one) => {
    desk.selectBranch(one);
    desk.set({ drawer: null });
    const standing = standingOf(view, one);
    if (standing.length) desk.board.chart.frame(standing.flatMap(corners));
  };
  const row = (one, name, states) => {
    const all = [one.seat && `under ${seatName(one.seat)}`, ...states, one.attrs.route && "on the march"];
    const label = html`${sideMark(one.side)}${name}<span class="aside">${all.filter(Boolean).join(" · ")}</span>`;
    return button(label, () => show(one), { look: "line" });
  };
  const bodyRow = (body) =>
    row(body, html`<strong>${body.name}</strong>`, [standingOf(view, body).length === 0 && "off the map"]);
  const unitRow = (unit) =>
    row(unit, html`<span>${unit.name}</span>`, [
      unit.condition,
      unit.lost && `${figure(Math.round(unit.lost))} lost`,
      !unit.on_table && "no block",
      !onMap(unit) && "off the map",
    ]);
  return [recruiting(desk), desk.paste.draw(), unitTree(view.bodies, view.units, bodyRow, unitRow)];
}
