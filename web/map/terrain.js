import { svg } from "../page/lit.js";
import { clamp, least } from "./geometry.js";

export const AREAS = ["wood", "village", "water", "marsh"];
export const LINES = ["road", "stream", "bridge", "wall", "contour"];

const drawings = new WeakMap();

/** Every ring or line of a GeoJSON geometry. */
const linesOf = (coordinates) =>
  typeof coordinates[0]?.[0] === "number" ? [coordinates] : coordinates.flatMap(linesOf);

export const terrainPath = (kind, lines) =>
  svg`<path class="terrain ${AREAS.includes(kind) ? "area" : ""}" data-kind=${kind}
    d=${lines.map((line) => `M${line.join("L")}${AREAS.includes(kind) ? "z" : ""}`).join("")} />`;

/** The set-up's terrain. It may have thousands of features, so it is worked out once for each edition. */
export function terrainShapes(terrain) {
  if (!drawings.has(terrain)) {
    const shape = ({ properties, geometry }) => terrainPath(properties.kind, linesOf(geometry.coordinates));
    drawings.set(terrain, terrain.features.map(shape));
  }
  return drawings.get(terrain);
}

/** The index of the feature whose line is under a finger, or else of the latest area that holds it, or -1. */
export function featureAt({ features }, point, slackMm) {
  const measured = features.map(({ geometry }, n) => ({ n, missMm: missMm(linesOf(geometry.coordinates), point) }));
  const nearest = least(measured, (one) => one.missMm);
  if (nearest?.missMm <= slackMm) return nearest.n;
  return features.findLastIndex(
    ({ properties, geometry }) => AREAS.includes(properties.kind) && holds(linesOf(geometry.coordinates), point),
  );
}

const edgesOf = (lines) => lines.flatMap((line) => line.slice(1).map((end, n) => [line[n], end]));

function missMm(lines, { x_mm, y_mm }) {
  const fromEdge = ([[x, y], [endX, endY]]) => {
    const [across, down] = [endX - x, endY - y];
    const along = ((x_mm - x) * across + (y_mm - y) * down) / (across ** 2 + down ** 2 || 1);
    const share = clamp(along, 0, 1);
    return Math.hypot(x + share * across - x_mm, y + share * down - y_mm);
  };
  return edgesOf(lines).reduce((nearest, edge) => Math.min(nearest, fromEdge(edge)), Infinity);
}

function holds(rings, { x_mm, y_mm }) {
  const crossed = ([[x, y], [endX, endY]]) =>
    y > y_mm !== endY > y_mm && x_mm < x + ((y_mm - y) * (endX - x)) / (endY - y);
  return edgesOf(rings).filter(crossed).length % 2 === 1;
}
