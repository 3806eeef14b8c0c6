from tests.browser.room import LAPTOP, press, region

ARROWS = {"r3-1": "b5-1", "r3-3": "b5-2", "b5-1": "r3-1", "b5-3": "r3-3", "r-a": "b-k", "b-k": "r3-4"}


def take(studio):
    with studio.room("the-rear-guard") as room:
        for unit, target in ARROWS.items():
            room.server.do("umpire", type="indices", unit=unit, target=target)
        room.server.do("umpire", type="route", unit="r8", points=[[280, 220]])
        page = room.join("umpire", LAPTOP)
        for name in ("Next", "Finish", "Play on screens"):
            press(page, name)
        press(region(page, "Table I").get_by_role("listitem").filter(has_text="Battery K on"), "Fire")
        page.get_by_text("On the Firing Board").click()
        press(page, "Peg it for me")
        studio.shoot(page, "livermore")
