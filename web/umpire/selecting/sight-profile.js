import { button, given, html, svg } from "../../page/lit.js";
import { measureOf } from "../../page/measure.js";
import { perPage } from "../../page/per-page.js";
import { branchesOf, onMap } from "../../page/troops.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 132, 50, 10, 10, 22];
const LEAST_SPAN_M = 20;

const enquiry = perPage((page) => new Enquiry(page));

/** Whether the selected troops see their target, why, and the ground between them. */
export function sightProfile(desk) {
  const [these, those] = [desk.chosen.filter(onMap), desk.targets.filter(onMap)];
  if (desk.page.setup.rules.open_table || these.length === 0 || those.length === 0) return null;
  return enquiry(desk.page).card(desk.view, these, those);
}

class Enquiry {
  #page;
  #back = false;
  #view = null;
  #path = null;
  #asking = false;
  #answer = null;

  constructor(page) {
    this.#page = page;
  }

  card(view, these, those) {
    const [eyes, targets] = this.#back ? [those, these] : [these, those];
    const named = (key, units) => branchesOf(view, units).map(({ id }) => [key, id]);
    const path = `sight?${new URLSearchParams([...named("unit", eyes), ...named("target", targets)])}`;
    if (!this.#asking && (path !== this.#path || view !== this.#view)) this.#ask(path, view);
    const { line, problem } = (this.#answer?.path === path && this.#answer) || {};
    const lookBack = () => {
      this.#back = !this.#back;
      this.#page.draw();
    };
    return html`<div class="sight-profile" role="group" aria-label="Line of sight">
      <p role="status">${line ? verdict(line) : (problem ?? "Looking along the line…")}</p>
      ${given(line, () => drawing(line, this.#page.setup))}
      <div class="row spread">
        <span class="aside">${given(line, () => (line.flat ? "This map has no heights." : "Heights are exaggerated."))}</span>
        ${button("Look back", lookBack, { look: "bare", pressed: this.#back })}
      </div>
    </div>`;
  }

  async #ask(path, view) {
    [this.#path, this.#view, this.#asking] = [path, view, true];
    this.#answer = await this.#page.api.get(path).then(
      (line) => ({ path, line }),
      (failure) => ({ path, problem: failure.message }),
    );
    this.#asking = false;
    this.#page.draw();
  }
}

const verdict = ({ seen, eye, target, reason }) =>
  html`${eye.name} <strong>${seen ? "sees" : "does not see"}</strong> ${target.name}. ${reason}`;

function drawing(line, setup) {
  const { eye, target, ground_m, cover, cover_m } = line;
  const length = line.length_paces || 1;
  const ground = ground_m.map((metres, n) => [(n * length) / (ground_m.length - 1), metres]);
  const groundAt = (paces) => {
    const at = (paces / length) * (ground.length - 1);
    const n = Math.min(Math.floor(at), ground.length - 2);
    return ground_m[n] + (at - n) * (ground_m[n + 1] - ground_m[n]);
  };
  const outlines = cover.map(({ from_paces: from, to_paces: to }) => {
    const foot = [[from, groundAt(from)], ...ground.filter(([at]) => at > from && at < to), [to, groundAt(to)]];
    return [...foot, ...foot.map(([at, metres]) => [at, metres + cover_m]).reverse()];
  });
  const [low, high] = [Math.min(...ground_m), Math.max(...ground_m)];
  const top = Math.max(low + LEAST_SPAN_M, high, eye.top_m, target.top_m, ...outlines.flat().map(([, m]) => m));
  const floor = HEIGHT - BOTTOM;
  const x = (paces) => LEFT + (paces / length) * (WIDTH - LEFT - RIGHT);
  const y = (metres) => floor - 8 - ((metres - low) / (top - low)) * (floor - 8 - TOP);
  const through = (points) => `M${points.map(([paces, metres]) => `${x(paces)},${y(metres)}`).join("L")}`;
  const onRay = (paces) => [paces, eye.top_m + (paces / length) * (target.top_m - eye.top_m)];
  const stop = onRay(line.seen ? length : (line.stopped_paces ?? 0));
  const figure = (end, paces) =>
    svg`<g class="troops" data-side=${end.side}>
      <path d="M${x(paces)},${y(end.ground_m)}V${y(end.top_m)}" /><circle cx=${x(paces)} cy=${y(end.top_m)} r="4" />
    </g>`;
  const level = (metres) =>
    svg`<text x=${LEFT - 8} y=${y(metres) + 4} text-anchor="end">${Math.round(metres)} m</text>`;
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The ground from ${eye.name} to ${target.name}">
    <path class="earth" d="${through(ground)}V${floor}H${LEFT}z" />
    ${outlines.map((outline, n) => svg`<path class="terrain area" data-kind=${cover[n].kind} d="${through(outline)}z" />`)}
    <path class="ray barred" d=${through([stop, onRay(length)])} /><path class="ray" d=${through([onRay(0), stop])} />
    ${given(!line.seen, () => svg`<path class="stop" d="M${x(stop[0]) - 4},${y(stop[1]) - 4}l8,8m0,-8l-8,8" />`)}
    ${figure(eye, 0)}${figure(target, length)}${level(low)}${given(y(low) - y(high) > 14, () => level(high))}
    <text x=${LEFT} y=${HEIGHT - 5}>0</text>
    <text x=${WIDTH - RIGHT} y=${HEIGHT - 5} text-anchor="end">${measureOf(setup).inWords(line.length_paces)}, centre to centre</text>
  </svg>`;
}
