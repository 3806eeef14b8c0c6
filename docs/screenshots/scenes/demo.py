from playwright.sync_api import expect

from tests.browser.room import press
from tests.served import wait_for

SCREEN = {"viewport": {"width": 1600, "height": 940}}
MOMENT = "09:34"


def take(studio):
    with studio.room() as room:
        demo, page = room.server, room.watch_demo(SCREEN)
        press(page, "Let it play itself")
        wait_for(lambda: (view := demo.get("umpire"))["time"] == MOMENT and view["proposals"], seconds=600)
        demo.ask("umpire", "/api/demo", {"type": "play", "playing": False})
        expect(page.frame_locator('[name="umpire"]').locator("button.next")).to_contain_text("Confirm")
        studio.shoot(page, "demo")
