/** What the crosshair can jump to: anything drawn with one of these marks. Its name is its `<title>`, or its text. */
export const PIECES = ".troop:not(.ghost), .spot, [data-block], [data-stop]";
export const LABELS = ".tag";

const SAME_PLACE_PX = 2;

const nameOf = (element) =>
  (element.querySelector(":scope > title") ?? element.querySelector("text"))?.textContent.trim() ?? "";

function stopAt(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  // A symbol's front makes its box lopsided, and its origin is its true place.
  const origin = element.matches("g:not(.tag)[transform]") && element.getScreenCTM();
  const [clientX, clientY] = origin ? [origin.e, origin.f] : [x + width / 2, y + height / 2];
  return { clientX, clientY, order: `${element.dataset.side ?? ""} ${nameOf(element)}` };
}

const apartPx = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** The stop after the one at `from`, by side and name, or with `way` -1 the one before. From bare ground, the nearest. */
export function nextStop(root, selector, from, way) {
  const stops = [...root.querySelectorAll(selector)]
    .map(stopAt)
    .sort((a, b) => a.order.localeCompare(b.order, "en", { numeric: true }) || a.clientX - b.clientX)
    .filter((stop, n, all) => all.findIndex((other) => apartPx(stop, other) < SAME_PLACE_PX) === n);
  const [nearest] = stops.toSorted((a, b) => apartPx(a, from) - apartPx(b, from));
  if (!nearest || apartPx(nearest, from) >= SAME_PLACE_PX) return nearest;
  return stops.at((stops.indexOf(nearest) + way) % stops.length);
}

/** The topmost element of `root` at a point of the screen, whatever floats over it. */
export const elementAt = (root, { clientX, clientY }) =>
  document.elementsFromPoint(clientX, clientY).find((element) => root.contains(element)) ?? root;

export function nameAt(root, pixel) {
  const named = `${PIECES}, ${LABELS}`;
  // While a tool is in hand, nothing on the map takes a pointer.
  const centred = (one) => apartPx(stopAt(one), pixel) < SAME_PLACE_PX;
  const element = elementAt(root, pixel).closest(named) ?? [...root.querySelectorAll(named)].findLast(centred);
  return element ? nameOf(element) : "";
}
