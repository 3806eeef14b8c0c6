from playwright.sync_api import expect

from tests.browser.room import LAPTOP, block, on_screen, press, region, swipe, take_step


def test_a_hill_drawn_with_the_pen_stops_sight_and_the_profile_says_so(skirmish):
    server = skirmish.server
    server.do("umpire", type="place", unit="r1", x_mm=340, y_mm=280)
    server.do("umpire", type="place", unit="b1", x_mm=460, y_mm=280)
    umpire = skirmish.join("umpire", LAPTOP)
    press(umpire, "Draw terrain")
    umpire.get_by_label("Kind of terrain").select_option("contour")
    umpire.get_by_label("Height in metres").fill("25")
    swipe(umpire, *(on_screen(umpire, *xy) for xy in ((385, 260), (415, 260), (415, 300), (385, 300), (385, 270))))
    expect(umpire.locator(".terrain")).to_have_count(1)
    take_step(umpire, "Finish drawing")

    expect(umpire.locator(".terrain")).to_have_count(0)
    block(umpire, "r1").click()
    expect(region(umpire, "Selection")).to_contain_text("Red Fusiliers")
    block(umpire, "b1").click()
    profile = umpire.get_by_role("group", name="Line of sight")
    expect(profile).to_contain_text("It is in dead ground")
    expect(profile.get_by_role("img")).to_be_visible()
    server.do("umpire", type="undo")
    expect(profile).to_contain_text("with nothing in the way")
