import { boxAround, sheetCorners } from "../../map/geometry.js";
import { arrow } from "../../map/marks.js";
import { placing } from "../../map/symbols.js";
import { classes, given, repeat, svg } from "../../page/lit.js";
import { capital } from "../../page/words.js";
import { numbering } from "./numbering.js";
import { aims } from "./orders.js";
import { lastTurn, latestPlan, squaresIn, squaresOf } from "./record.js";
import { ARMS, armOf, DRAWN_MM, GROUNDS, PLAIN } from "./signs.js";
import { Grid, listed, shift, shifted } from "./squares.js";

const FRONT = {
  red: "M-10 -10h20v2.2h-20z",
  blue: "M-10 -10h20v1.4l-2.5 1.6l-2.5 -1.6l-2.5 1.6l-2.5 -1.6l-2.5 1.6l-2.5 -1.6l-2.5 1.6l-2.5 -1.6z",
};

const grounds = new WeakMap();

export function scene(mover, lens) {
  const { position, view } = mover;
  const { grid } = position;
  const mark = (look, squares, figure) =>
    given(squares, () => svg`<path class=${look} d=${grid.path(squares, figure)} />`);
  const { chosen, target, corps, moves } = mover;
  const ends =
    corps && mover.destinations.includes(target) ? corps.map((one) => shifted(one, shift(chosen, target))) : [];
  const blows = [...(moves.strike ?? []), ...aims(mover, ["fire", "fire-ground"])];
  const plan = squaresIn(latestPlan(view, mover.page.setup.side));
  return svg`<g class="hellwig">
    ${ground(position)}
    ${mark("abroad", mover.settingUp ? beyond(mover) : [])}
    ${mark("threatened", mover.page.memory.get("threats", true) ? position.threatened : [], grid.tile(0.92))}
    ${mark("last-turn", squaresOf(lastTurn(view)))}
    ${mark("cleared", listed(view.facts.cleared), "m-8 -8l16 16m0 -16l-16 16")}
    ${repeat(
      position.pieces.values(),
      ({ id }) => id,
      (unit) => tablet(unit, grid),
    )}
    ${numbering(position, lens)}
    ${mark("legal", mover.destinations, grid.disc(0.42))}
    ${mark(
      "aim",
      aims(mover).filter((one) => !blows.includes(one)),
      grid.tile(0.7),
    )}
    ${mark("blow", blows, grid.disc(1.05))}
    ${given(chosen, () => frame(grid, corps ?? [chosen], "chosen"))} ${mark("pivot", corps ? [chosen] : [], grid.disc(0.9))}
    ${given(ends, () => frame(grid, ends, "ends"))} ${given(target, () => frame(grid, [target], "chosen"))}
    ${given(chosen && target, () => arrow(grid.middle(chosen), grid.middle(target), "proposed", lens))}
    ${given(plan.length > 1, () => arrow(grid.middle(plan[0]), grid.middle(plan.at(-1)), "chore", lens))}
  </g>`;
}

/** Each kind is one path, so that a board of 1,617 squares costs a phone a few dozen elements. */
function ground(position) {
  if (grounds.has(position)) return grounds.get(position);
  const { grid } = position;
  const all = grid.squares;
  const dark = all.filter((one) => shift("0:0", one).reduce((a, b) => a + b) % 2);
  const drawn = new Grid({ ...grid, square_mm: DRAWN_MM });
  const kind = ([name, squares]) =>
    svg`<path fill=${GROUNDS[name][1]} d=${drawn.path(squares)} />
      <path fill=${GROUNDS[name][2]} data-ground=${name} d=${drawn.path(squares, GROUNDS[name][3])} />`;
  const template = svg`<g transform="scale(${grid.size / DRAWN_MM})">
    <rect fill=${PLAIN[0]} width=${grid.columns * DRAWN_MM} height=${grid.rows * DRAWN_MM} />
    <path fill=${PLAIN[1]} d=${drawn.path(dark)} />${position.grounds.map(kind)}
    <path class="lattice" d=${drawn.path(dark)} />
  </g>`;
  grounds.set(position, template);
  return template;
}

function tablet(unit, grid) {
  const { turned, acted, marched, spiked, unsupplied, principal } = unit.attrs;
  const [name, , figure] = ARMS[armOf(unit)];
  return svg`<g class="troop tablet ${classes({ spent: turned || acted || marched })}" data-side=${unit.side}
    data-block=${unit.id} transform="${placing(unit)} scale(${grid.size / DRAWN_MM})">
    <title>${capital(unit.side)} ${name.toLowerCase()}, ${grid.at(unit)}</title>
    <rect x="-11" y="-11" width="22" height="22" rx="1" /><path d="${FRONT[unit.side]}${figure}" />
    ${given(spiked, () => svg`<path class="spike" d="M-9 -9l18 18m0 -18l-18 18" />`)}
    ${given(unsupplied || principal, () => svg`<circle class=${principal ? "principal" : "hungry"} cx="10" cy="10" r="4.5" />`)}
  </g>`;
}

function frame(grid, squares, look) {
  const { left, top, right, bottom } = boxAround(squares.map((one) => grid.middle(one)));
  const { size } = grid;
  return svg`<rect class="frame ${look}" x=${left - size / 2} y=${top - size / 2} width=${right - left + size} height=${bottom - top + size} />`;
}

function beyond({ position: { grid }, view, page }) {
  const own = new Set(listed(view.panels.territory[page.setup.side]));
  return grid.squares.filter((one) => !own.has(one));
}

/** The board with room for its numbers and the tools, where a screen has it to spare. */
export const wholeBoard = (map) =>
  matchMedia("(min-width: 600px) and (min-height: 521px)").matches ? sheetCorners(map) : [];
