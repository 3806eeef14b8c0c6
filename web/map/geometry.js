// A point is {x_mm, y_mm}; a place adds facing_deg; a block adds size_mm.

const SIZELESS_MM = 8;
const radians = (degrees) => (degrees * Math.PI) / 180;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const pointOf = ([x_mm, y_mm]) => ({ x_mm, y_mm });

export const sizeOf = ({ size_mm }) => (size_mm?.[0] > 0 ? size_mm : [SIZELESS_MM, SIZELESS_MM]);

export const apartMm = (a, b) => Math.hypot(a.x_mm - b.x_mm, a.y_mm - b.y_mm);

export const bearingDeg = (from, to) => (Math.atan2(to.x_mm - from.x_mm, from.y_mm - to.y_mm) * 180) / Math.PI;

export const toTenths = ({ x_mm, y_mm }) => ({ x_mm: Math.round(x_mm * 10) / 10, y_mm: Math.round(y_mm * 10) / 10 });

export const midway = (a, b) => ({ x_mm: (a.x_mm + b.x_mm) / 2, y_mm: (a.y_mm + b.y_mm) / 2 });

/** `point` turned clockwise about `centre`. */
export function turned(point, degrees, centre = { x_mm: 0, y_mm: 0 }) {
  const [sin, cos] = [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  const [x, y] = [point.x_mm - centre.x_mm, point.y_mm - centre.y_mm];
  return { x_mm: centre.x_mm + x * cos - y * sin, y_mm: centre.y_mm + x * sin + y * cos };
}

export const shifted = (place, forwardMm, rightMm = 0) =>
  turned({ x_mm: place.x_mm + rightMm, y_mm: place.y_mm - forwardMm }, place.facing_deg, place);

export function corners(block) {
  const [right, forward] = sizeOf(block).map((side) => side / 2);
  return [
    shifted(block, forward, -right),
    shifted(block, forward, right),
    shifted(block, -forward, right),
    shifted(block, -forward, -right),
  ];
}

export function boxAround(points) {
  const [xs, ys] = [points.map((point) => point.x_mm), points.map((point) => point.y_mm)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A map's top left and bottom right. */
export const sheetCorners = ({ width_mm, height_mm }) => [
  { x_mm: 0, y_mm: 0 },
  { x_mm: width_mm, y_mm: height_mm },
];

export function centreOf(points) {
  const mean = (key) => points.reduce((sum, point) => sum + point[key], 0) / points.length;
  return { x_mm: mean("x_mm"), y_mm: mean("y_mm") };
}

export const least = (items, measure) => items.reduce((a, b) => (measure(b) < measure(a) ? b : a), items[0]);

/** The point of a block's footprint that is nearest to `point`. */
export function nearestOn(block, point) {
  const [right, forward] = sizeOf(block).map((side) => side / 2);
  const within = (value, middle, half) => clamp(value, middle - half, middle + half);
  const square = turned(point, -block.facing_deg, block);
  const inside = { x_mm: within(square.x_mm, block.x_mm, right), y_mm: within(square.y_mm, block.y_mm, forward) };
  return turned(inside, block.facing_deg, block);
}

/** The ends of the shortest line between two groups of blocks. */
export function gapBetween(these, those) {
  const lines = these.flatMap((a) =>
    those.flatMap((b) => [
      ...[a, ...corners(a)].map((point) => [point, nearestOn(b, point)]),
      ...corners(b).map((point) => [nearestOn(a, point), point]),
    ]),
  );
  return least(lines, (line) => apartMm(...line));
}

/** The block under a finger, which may miss it by `slackMm`. */
export function blockAt(blocks, point, slackMm) {
  const missMm = (block) => apartMm(nearestOn(block, point), point);
  const near = blocks.filter((block) => missMm(block) <= slackMm);
  // Among blocks that overlap, the nearer centre decides.
  return least(near, (block) => missMm(block) + apartMm(block, point) / 100);
}
