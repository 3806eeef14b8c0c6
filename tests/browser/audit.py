"""What every state of every page must pass, on a phone, a tablet and a laptop."""

import re
from functools import cache
from pathlib import Path

SIZES = {"phone": (390, 844), "tablet": (820, 1180), "laptop": (1366, 768)}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
MACHINE_TALK = re.compile(r'\[object \w+\]|\bundefined\b|\bNaN\b|\bnull\b|\{\s*"\w+"\s*:')

_SETTLE = """async () => {
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  for (const one of document.getAnimations()) if (one.effect.getComputedTiming().endTime < Infinity) one.finish();
}"""
# Preloaded style sheets would be put inline, which the pages' policy forbids. Only an experimental rule wants them.
_RUN_AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: { assets: ["media"] } });
  const said = (id, node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary.replace(/\\s+/g, " ")}`;
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 4).map((node) => said(id, node)));
}"""
_OVERHANG_PX = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# A drawing is worked by keys as a whole, which each page's own test shows.
_POINTER_ONLY = """[...document.body.querySelectorAll("*")]
  .filter((one) => getEventListeners(one).click && one.checkVisibility() && !one.closest("svg, .leaflet-container"))
  .filter((one) => [one, ...one.querySelectorAll("*")].every((part) => part.tabIndex < 0 && !part.role))
  .map((one) => one.outerHTML.slice(0, 160))"""


def audit(page, *sizes):
    """At the sizes named, or else at all three. The page is left at the size that it had."""
    own, found = page.viewport_size, {}
    try:
        for size in sizes or SIZES:
            width, height = SIZES[size]
            page.set_viewport_size({"width": width, "height": height})
            for fault in faults_of(page):
                found.setdefault(fault, []).append(size)
    finally:
        page.set_viewport_size(own)
        page.evaluate(_SETTLE)
    assert not found, "\n".join(f"[{', '.join(where)}] {fault}" for fault, where in found.items())


def faults_of(page):
    for frame in page.frames:
        if not frame.evaluate("'axe' in window"):
            frame.evaluate(_axe_source())
    page.evaluate(_SETTLE)
    yield from page.evaluate(_RUN_AXE)
    if page.evaluate(_OVERHANG_PX) > 1:
        yield "the page scrolls sideways"
    for frame in page.frames:
        yield from (f"the page says {word}" for word in MACHINE_TALK.findall(frame.evaluate("document.body.innerText")))
    yield from (f"takes a click and no key: {one}" for one in _pointer_only(page))


def tab_to(page, target, most=150):
    """Presses Tab until the focus is on this locator, as somebody with no pointer must."""
    element = target.element_handle()
    for _ in range(most):
        if element.evaluate("(one) => one === one.ownerDocument.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def key_press(page, target, key="Enter"):
    tab_to(page, target)
    page.keyboard.press(key)


@cache
def _axe_source():
    return AXE.read_text("utf-8")


def _pointer_only(page):
    """Only the developer tools can list an element's listeners."""
    tools = page.context.new_cdp_session(page)
    asked = {"expression": _POINTER_ONLY, "includeCommandLineAPI": True, "returnByValue": True}
    found = tools.send("Runtime.evaluate", asked)["result"]["value"]
    tools.detach()
    return found
