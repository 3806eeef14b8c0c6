const LANDMARKS = ".masthead, main, nav, aside, form, .screen > footer, section[aria-label]";

/** Two sides' pages stand on one screen here, so a screen reader is told whose each landmark is. */
export function nameLandmarks(frame) {
  const { contentDocument: page, title } = frame;
  const name = () => {
    for (const landmark of page.querySelectorAll(LANDMARKS)) {
      const own = landmark.getAttribute("aria-label");
      if (!own?.startsWith(`${title}:`)) landmark.setAttribute("aria-label", `${title}: ${own ?? "page"}`);
    }
  };
  new MutationObserver(name).observe(page.body, { subtree: true, childList: true, attributeFilter: ["aria-label"] });
  name();
}
