/** What can be ordered with the choice as it stands: lists of {label, move, words}, the likeliest first. */

import { capital } from "../../page/words.js";
import { FRONTS, frontOf } from "./squares.js";

const AIMED = {
  fire: "Fire on",
  "fire-ground": "Fire at the ground on",
  "lay-bridge": "Lay a bridge on",
  "lift-bridge": "Lift the bridge on",
  level: "Level the work on",
  spike: "Spike the gun on",
  "clear-spike": "Clear the gun on",
};
const ALONE = ["dismount", "remount", "entrench"];

const order = (mover, label, move) => ({ label, move, words: `${mover.subject}: ${label.toLowerCase()}` });

/** The squares that the chosen piece can act on from where it stands. */
export const aims = ({ moves }, types = Object.keys(AIMED)) => types.flatMap((type) => moves[type] ?? []);

function aimed(mover, type, at) {
  const kind = type === "fire-ground" ? { type: "fire", ground: true } : { type };
  return order(mover, `${AIMED[type]} ${at}`, { ...kind, unit: mover.piece.id, at });
}

function march(mover) {
  const { target: to, front, piece, corner, chosen, reserve } = mover;
  if (reserve) return order(mover, `Enter on ${to}`, { type: "reinforce", unit: reserve, to });
  const move = corner
    ? { type: "march-corps", corps: `${chosen}-${corner}` }
    : { type: "march", unit: piece.id, front };
  return order(mover, `March to ${to}`, { ...move, to });
}

export function atTarget(mover) {
  const { target: to, moves, piece } = mover;
  if (!to) return [];
  const blow = (verb, more) => order(mover, `${verb} on ${to}`, { type: "march", unit: piece.id, to, ...more });
  return [
    mover.destinations.includes(to) && march(mover),
    ...Object.keys(AIMED).map((type) => moves[type]?.includes(to) && aimed(mover, type, to)),
    moves.strike?.includes(to) && blow("Strike"),
    moves.capture?.includes(to) && blow("Capture", { capture: true }),
  ].filter(Boolean);
}

/** Moves that the engine will refuse, with its reason. */
export function questions(mover) {
  const { target, piece, corner, position } = mover;
  const shot = piece && !corner && position.pieces.has(target);
  return [
    { ...march(mover), label: `Why not to ${target}?` },
    shot && { ...aimed(mover, "fire", target), label: "Why no shot?" },
  ].filter(Boolean);
}

export function inPlace(mover) {
  const { moves, piece, corner, chosen } = mover;
  const wheel = (way) => order(mover, `Wheel ${way}`, { type: "wheel", corps: `${chosen}-${corner}`, way });
  if (corner) return ["left", "right"].map(wheel);
  const face = (front) => order(mover, `Face ${front}`, { type: "change-front", unit: piece.id, front });
  const onSquares = Object.keys(AIMED).flatMap((type) => (moves[type] ?? []).map((at) => aimed(mover, type, at)));
  return [
    ...onSquares.filter(({ move }) => move.type === "fire"),
    ...(moves["change-front"] ?? []).map(face),
    ...ALONE.filter((type) => moves[type]).map((type) => order(mover, capital(type), { type, unit: piece.id })),
    ...onSquares.filter(({ move }) => move.type !== "fire"),
  ];
}

/** The fronts that it may have at the end of the march in hand. */
export const frontsAfter = ({ moves, piece }) =>
  FRONTS.filter((front) => moves["change-front"]?.includes(front) || front === frontOf(piece));
