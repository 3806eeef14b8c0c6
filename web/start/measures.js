import { typed, typedMm, typedScale } from "../bench/typed.js";

export const METRES = { paces: 0.75, yards: 0.9144, metres: 1, kilometres: 1000, miles: 1609.344, feet: 0.3048 };
/** A map that is never printed is taken at Reisswitz's scale, for which the blocks are made. */
export const SCREEN_SCALE = 8000;
const [SHORTEST_MM, LONGEST_MM] = [50, 50_000];
const LARGEST_SCALE = 10_000_000;
const FINGERS_ERROR = 0.03;

/** The round scale that a measured one probably is, since no finger hits a scale bar's ends exactly. */
export function rounded(scale) {
  const step = 10 ** Math.floor(Math.log10(scale)) / 2;
  const round = Math.round(scale / step) * step;
  return round !== scale && Math.abs(round / scale - 1) < FINGERS_ERROR ? round : null;
}

/** The map's `width_mm`, `height_mm` and `scale`, or else what is `wanting`. Two points overrule a typed scale. */
export function measures({ map, width, scale, points, distance, unit }) {
  const tall = map.size_px[1] / map.size_px[0];
  const measured = points.length === 2 && distance.trim();
  const share = measured && Math.hypot(points[1][0] - points[0][0], (points[1][1] - points[0][1]) * tall);
  const groundMm = measured && (typed(distance) * METRES[unit] * 1000) / share;
  if (!width.trim() && !measured) return { wanting: "Give the printed width" };
  if (measured && !(groundMm > 0 && Number.isFinite(groundMm))) return { wanting: "Give the distance as a number" };
  const width_mm = width.trim() ? typedMm(width) : groundMm / SCREEN_SCALE;
  if (![width_mm, width_mm * tall].every((mm) => mm >= SHORTEST_MM && mm <= LONGEST_MM)) {
    return { wanting: `Give a printed width that makes each side ${SHORTEST_MM} mm to ${LONGEST_MM / 1000} m` };
  }
  const ratio = measured ? Math.round(groundMm / width_mm) : typedScale(scale);
  if (!(ratio >= 1 && ratio <= LARGEST_SCALE)) return { wanting: "Give the scale" };
  return { width_mm, height_mm: width_mm * tall, scale: ratio };
}
