from playwright.sync_api import expect

from tests.browser.room import LAPTOP, press

MARCH_MM = {"red": 22, "blue": -26}
TURNS = 3


def take(studio):
    with studio.room("the-crossing") as room:
        server = room.server
        for _ in range(TURNS):
            for unit in server.get("umpire")["units"]:
                if unit["x_mm"] is not None and unit["kind"] == "cavalry":
                    place = {key: unit[key] for key in ("y_mm", "facing_deg")}
                    x_mm = unit["x_mm"] + MARCH_MM[unit["side"]]
                    server.do("umpire", type="place", unit=unit["id"], x_mm=x_mm, **place)
            server.do("red", type="note", text="The hussars are to push on, and find the enemy's flank.", to=["umpire"])
            server.do("umpire", type="advance", turns=1)
        page = room.device(LAPTOP).new_page()
        page.goto(f"{room.origin}/replay#{server.token('umpire')}")
        for _ in range(TURNS):
            press(page, "Turn after")
        expect(page.locator(".written").first).to_be_visible()
        studio.shoot(page, "replay")
