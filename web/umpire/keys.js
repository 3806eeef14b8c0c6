const LEAPS = { g: "button.next", m: ".chart" };

/** Escape closes the topmost thing. G and M only move the focus, since the queue between them may be long. */
export function listenForKeys(desk) {
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (key === "Escape") return close(desk);
    if (ctrlKey || metaKey || altKey || target.matches?.('input:not([type="checkbox"]), textarea, select')) return;
    if (Object.hasOwn(LEAPS, key)) document.querySelector(`.station ${LEAPS[key]}`)?.focus();
  });
}

function close(desk) {
  if (desk.lookingAt || desk.drawer || desk.clockOpen) desk.set({ lookingAt: null, drawer: null, clockOpen: false });
  else desk.select([]);
}
