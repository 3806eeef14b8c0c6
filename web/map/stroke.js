import { apartMm } from "./geometry.js";

const STEP_PX = 4;

/** Follows the finger or mouse that has just come down on a chart. A second finger means a pinch, and drops the stroke. */
export function followStroke(chart, down, { onChange, onEnd }) {
  const points = [chart.pointAt(down)];
  const gesture = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: gesture.signal });
  const end = (drawn) => {
    gesture.abort();
    chart.allowPanning(true);
    onEnd(drawn);
  };
  chart.allowPanning(false);
  on("pointermove", (event) => {
    const point = chart.pointAt(event);
    if (apartMm(point, points.at(-1)) < STEP_PX * chart.lens.mmPerPx) return;
    points.push(point);
    onChange(points);
  });
  on("pointerdown", ({ pointerId }) => pointerId !== down.pointerId && end([]));
  on("pointerup", () => end(points));
  on("pointercancel", () => end([]));
}

/** The same by keyboard, as a crosshair's grip: straight lines from `start`, with a corner wherever Enter is pressed. */
export function keyedStroke(start, { onChange, onEnd }) {
  let corners = [start];
  let at = start;
  const points = () => (apartMm(at, corners.at(-1)) > 0 ? [...corners, at] : corners);
  return {
    hint: "Arrows draw a line. Enter makes a corner. Space finishes, and Escape drops it.",
    move: (point) => {
      at = point;
      onChange(points());
    },
    key: ({ key }) => {
      if (key === "Enter") corners = points();
      return key === "Enter";
    },
    end: (kept) => onEnd(kept ? points() : []),
  };
}
