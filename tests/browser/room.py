"""Phones and laptops round one game, and what a user does on them."""

import os
import re
import shutil

from playwright.sync_api import expect

PATIENCE_S = int(os.environ.get("PATIENCE_S", 90))
# A page from 127.0.0.1 counts as secure, and gets what a phone on the room's network does not.
HOST = "table.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

expect.set_options(timeout=PATIENCE_S * 1000)


def launch(playwright):
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--disable-background-networking"]
    return playwright.chromium.launch(executable_path=found, args=[*flags, "--no-proxy-server"])


class Room:
    """Keeps every console error, and every request to another host, in `faults`."""

    def __init__(self, browser, server):
        self.server = server
        self.origin = f"http://{HOST}:{server.port}"
        self.faults = []
        self.tolerated = None
        """A pattern for the console errors that a test brings about on purpose."""
        self._browser = browser
        self._devices = []

    def device(self, kind):
        device = self._browser.new_context(**kind)
        device.set_default_timeout(PATIENCE_S * 1000)
        device.on("console", self._hear)
        device.on("weberror", lambda error: self._fault(error.error.stack))
        device.on("request", lambda request: self._check(request.url))
        self._devices.append(device)
        return device

    def join(self, seat, kind=PHONE, device=None):
        page = (device or self.device(kind)).new_page()
        page.goto(f"{self.origin}/#{self.server.token(seat)}")
        expect(page.locator(".ground image")).to_be_attached()
        return page

    def watch_demo(self, kind=LAPTOP, keeper="umpire"):
        page = self.device(kind).new_page()
        page.goto(f"{self.origin}/demo#{self.server.token(keeper)}")
        expect(page.locator(".ground image")).to_be_attached()
        return page

    def close(self):
        for device in self._devices:
            device.close()

    def _hear(self, message):
        if message.type == "error":
            self._fault(f"{message.text} at {message.location['url']}")

    def _check(self, url):
        if not url.removeprefix("blob:").startswith((f"{self.origin}/", "data:")):
            self._fault(f"A request went to {url}")

    def _fault(self, text):
        if not (self.tolerated and re.search(self.tolerated, text)):
            self.faults.append(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def take_step(page, label):
    """Presses the big button, once it says this."""
    page.locator("button.next", has_text=label).click()


def open_paper(page, title):
    press(page, "Staff papers")
    press(page.get_by_role("navigation", name="Staff papers"), title)


def block(page, unit_id):
    return page.locator(f'[data-block="{unit_id}"]')


def troops(page, side):
    """The solid symbols of a side."""
    return page.locator(f'.troop[data-block][data-side="{side}"]')


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, element, right_px, down_px):
    x, y = middle(element)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right_px, y + down_px, steps=3)
    page.mouse.up()


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def draw_up(page, procedure, unit_id, target_id=None):
    """Taps the troops, and opens a ruling's card."""
    for one in filter(None, (unit_id, target_id)):
        block(page, one).click()
    press(region(page, "Selection"), procedure)
    return region(page, "Ruling")


def release(page, time):
    """Ends the move without reading the table."""
    news = region(page, "News")
    if not news.get_by_role("button", name="Go on to").is_visible():
        news.get_by_text("Other ways to go on").click()
    press(news, f"Go on to {time} and release")
    expect(news).to_contain_text("Nothing is held back")
    expect(page.locator(".clock")).to_have_text(time)


def read_dispatches(page):
    page.get_by_role("button", name="Dispatches").click()
    return page.locator(".dispatch")


def label(page, name):
    return page.locator(".tag", has_text=name)


def count_taps(page):
    """Gives a function that says how often a finger or the mouse has come down since."""
    page.evaluate("() => { window.taps = 0; onpointerdown = () => { window.taps += 1; }; }")
    return lambda: page.evaluate("window.taps")


def swipe(page, *points):
    """A finger's drag, for which Playwright has no call of its own."""
    session = page.context.new_cdp_session(page)
    steps = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
    for kind, touched in steps:
        touches = [{"x": x, "y": y} for x, y in touched]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def on_screen(page, x_mm, y_mm):
    """Where a point of the map is."""
    script = "(paper, [x, y]) => new DOMPoint(x, y).matrixTransform(paper.getScreenCTM()).toJSON()"
    point = page.locator(".ground .paper").evaluate(script, [x_mm, y_mm])
    return point["x"], point["y"]
