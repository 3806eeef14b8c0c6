/** How a finger, a mouse and the map's crosshair come to a square. */

import { capital } from "../../page/words.js";
import { Position } from "./position.js";
import { ARMS, armOf, GROUNDS } from "./signs.js";
import { frontOf } from "./squares.js";

// A tap only chooses, and the order takes another, so a finger may have a small square.
const LEAST_PX = { finger: 16, mouse: 10 };
const SQUARES_AROUND = 5;

/** The square that a tap means. Where squares are too small to hit, it brings them nearer instead. */
export function squareOf({ point, mmPerPx, event }, grid, chart) {
  const least = matchMedia("(pointer: coarse)").matches ? LEAST_PX.finger : LEAST_PX.mouse;
  const byKey = !(event instanceof Event);
  if (byKey || grid.size / mmPerPx >= least) return grid.holds(grid.at(point)) ? grid.at(point) : null;
  const { clientWidth, clientHeight } = chart.element;
  const room = grid.size * Math.min(SQUARES_AROUND, Math.min(clientWidth, clientHeight) / least / 5);
  chart.frame([-room, room].map((mm) => ({ x_mm: point.x_mm + mm, y_mm: point.y_mm + mm })));
  return null;
}

/** The crosshair steps from square to square, and says what is on each. */
export const squareKeys = (page) => ({
  stepMm: page.setup.map.scale / page.setup.rules.distance.per_mm,
  describe(point) {
    const position = Position.of(page.view);
    const square = position.grid.at(point);
    const piece = position.pieces.get(square);
    const who = piece && `${capital(piece.side)} ${ARMS[armOf(piece)][0].toLowerCase()} facing ${frontOf(piece)}`;
    return [square, who, GROUNDS[position.groundAt(square)]?.[0]].filter(Boolean).join(" · ");
  },
});

/** The crosshair begins on the square in hand, or else on a piece of the side to move. */
export function startOnASquare(chart, mover) {
  chart.element.addEventListener("focus", () => {
    const { grid, pieces } = mover.position;
    const own = [...pieces.keys()].filter((square) => pieces.get(square).side === mover.side);
    const inSight = own.find((square) => chart.shows(grid.middle(square)));
    chart.crosshair.moveTo(grid.middle(mover.target ?? mover.chosen ?? inSight ?? grid.at(chart.middle)));
  });
}
