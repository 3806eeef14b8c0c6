from tests.browser.room import LAPTOP, press, take_step


def take(studio):
    with studio.room("fuchs-berg") as room:
        page = room.join("umpire", LAPTOP)
        for name in ("Next", "Next", "Finish", "Play on screens"):
            press(page, name)
        for label in ("Announce", "On to step 4", "On to step 8"):
            take_step(page, label)
        page.locator("button.next", has_text="Roll").wait_for()
        studio.shoot(page, "totten")
