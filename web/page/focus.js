const CONTROLS = "button, a[href], input, select, textarea, summary, [tabindex]";
const CLAIMS = "[data-takes-focus]";

const usable = (element) =>
  element?.isConnected && !element.matches(":disabled, [inert], [inert] *") && element.checkVisibility();

/**
 * Keeps a keyboard's place on a page that is drawn afresh at every change. What appears with `data-takes-focus` gets
 * the focus. When the focused control goes, the focus passes to what took its place, or back to what opened it.
 * It passes to a card and never to a new button, which a second press of Enter would set off.
 */
export function keepFocus() {
  const openers = new WeakMap();
  /** The focused element and then its ancestors, which it no longer knows once it has been removed. */
  let trail = [];
  /** A control that is disabled while its command is under way, and where the focus waits for it. */
  let parked = null;
  let byKeyboard = false;

  const first = { capture: true };
  addEventListener(
    "keydown",
    () => {
      byKeyboard = true;
    },
    first,
  );
  addEventListener(
    "pointerdown",
    () => {
      byKeyboard = false;
    },
    first,
  );
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((node) => node instanceof Element);
  });

  function heir(added) {
    const home = trail.find(usable);
    const opener = trail
      .slice(0, trail.indexOf(home))
      .map((gone) => openers.get(gone))
      .find(usable);
    const successor = added.find((one) => one.parentElement === home && one.querySelector(CONTROLS) && usable(one));
    return successor ?? opener ?? home;
  }

  new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof HTMLElement);
    const [focused] = trail;
    for (const element of added) openers.set(element, parked?.at === focused ? parked?.control : focused);
    if (!byKeyboard || !document.hasFocus()) return;
    const claimant = added.map((one) => (one.matches(CLAIMS) ? one : one.querySelector(CLAIMS))).findLast(usable);
    if (claimant) return focusOn(claimant);
    if (parked && parked.at === focused && usable(parked.control)) return parked.control.focus();
    if (!focused || usable(focused)) return;
    const at = focused.isConnected && focused.matches(":disabled") ? trail.find(usable) : heir(added);
    parked = focused.matches(":disabled") ? { control: focused, at } : null;
    focusOn(at);
  }).observe(document.documentElement, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "inert", "hidden"],
  });
}

function focusOn(element) {
  if (!element || element === document.body) return;
  if (!element.matches(CONTROLS)) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: !element.matches(".card") });
}
