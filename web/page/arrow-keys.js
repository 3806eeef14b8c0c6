export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FINE = 0.1;

/** How far an arrow key says to go, right and down: one step, or with Shift a tenth, as on a map. Null for another key. */
export function arrowStep(event) {
  if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  return ARROWS[event.key].map((sign) => sign * (event.shiftKey ? FINE : 1));
}
