import { centreOf, pointOf } from "../../map/geometry.js";
import { lengthMm, routeLine } from "../../map/routes.js";
import { sideMark } from "../../page/icons.js";
import { button, given, html } from "../../page/lit.js";
import { measureOf } from "../../page/measure.js";
import { lineage, onMap } from "../../page/troops.js";
import { count, distanceInWords, figure, spoken } from "../../page/words.js";

/** Each unit or body that has a route, with its pace and its way from where its troops stand. */
export function marches(view, blocks = view.units.filter(onMap)) {
  const followers = new Map();
  if (![...view.bodies, ...blocks].some(hasRoute)) return [];
  for (const unit of blocks) {
    const marcher = lineage(view, unit).find(hasRoute);
    if (marcher) followers.set(marcher, [...(followers.get(marcher) ?? []), unit]);
  }
  return [...followers].map(([marcher, troops]) => {
    const { points, pace } = marcher.attrs.route;
    return { marcher, troops, pace, way: [centreOf(troops), ...points.map(pointOf)] };
  });
}

const hasRoute = (one) => Boolean(one.attrs.route);

export const routeLines = (view, blocks, lens) =>
  marches(view, blocks).map(({ marcher, way }) => routeLine(way, marcher.side, lens));

export const marchInWords = (setup, { pace, way }) =>
  `${typeof pace === "number" ? `${figure(measureOf(setup).fromPaces(pace))} a minute` : spoken(pace)}, ${distanceInWords(setup, lengthMm(way))} to go`;

/** Routes move troops unseen by the umpire, so the clock goes on first and he releases once he has looked. */
export function marchStep(desk) {
  const { view } = desk;
  const going = view.ahead ? 0 : marches(view).length;
  if (going === 0) return null;
  const take = () => desk.passTime({ type: "advance", turns: 1 });
  return { label: `March to ${view.next_time}`, detail: `${count(going, "route")}; nothing is released yet`, take };
}

export function runOnButton(desk) {
  const disabled = desk.page.busy || Boolean(desk.view.pending);
  return button("Run on to the next event", () => desk.passTime({ type: "run-on" }), { disabled });
}

export const haltButton = (desk, { id }, look = "") =>
  button("Halt", () => desk.change({ type: "route", unit: id }), { look, disabled: desk.page.busy });

export function marchesCard(desk) {
  const line = (march) => {
    const { marcher } = march;
    const words = html`${sideMark(marcher.side)}<span>${marcher.name}
      <span class="aside">${marchInWords(desk.page.setup, march)}</span></span>`;
    return html`<li>${button(words, () => desk.selectBranch(marcher), { look: "line" })}${haltButton(desk, marcher, "bare")}</li>`;
  };
  return given(
    marches(desk.view),
    (all) => html`<section class="card marches" aria-label="Marches">
      <details><summary>${all.length} on the march</summary><ul class="lines">${all.map(line)}</ul></details>
      ${runOnButton(desk)}
    </section>`,
  );
}
