import { apartMm, centreOf, turned } from "./geometry.js";

const WHEELS = { q: -1, e: 1 };
const WHEEL_DEG = { plain: 15, fine: 1 };

/** The blocks, moved as far as it is from `start` to a point. */
export const sliding = (blocks, start) => (point) =>
  blocks.map((block) => ({
    ...block,
    x_mm: block.x_mm + point.x_mm - start.x_mm,
    y_mm: block.y_mm + point.y_mm - start.y_mm,
  }));

export function wheeled(blocks, degrees) {
  const pivot = centreOf(blocks);
  return blocks.map((block) => ({
    ...block,
    ...turned(block, degrees, pivot),
    facing_deg: (block.facing_deg + degrees + 360) % 360,
  }));
}

/** A crosshair's grip on blocks, taken at `start`. `onLift` gets them where they are held, and `onEnd` whether they moved. */
export function keyedCarry(blocks, start, { onLift, onEnd, finish }) {
  let [at, degrees] = [start, 0];
  const lift = () => onLift(sliding(wheeled(blocks, degrees), start)(at));
  return {
    hint: "Arrows carry the troops. Q and E wheel them (with Shift, finely). Enter puts them down, Escape back.",
    move: (to) => {
      at = to;
      lift();
    },
    key: ({ key, shiftKey }) => {
      const way = WHEELS[key.toLowerCase()];
      if (way) {
        degrees = (degrees + way * WHEEL_DEG[shiftKey ? "fine" : "plain"]) % 360;
        lift();
      } else if (key === "Enter") finish();
      return way || key === "Enter";
    },
    end: (kept) => onEnd(kept && (degrees !== 0 || apartMm(at, start) > 0)),
  };
}
