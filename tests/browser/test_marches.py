import pytest
from playwright.sync_api import expect

from companion.game.field.geometry import Place
from tests.browser.crossing import Tabletop
from tests.browser.room import LAPTOP, block, count_taps, on_screen, press, region, take_step, troops

MOST_TAPS = 3


def photograph(umpire, table):
    with umpire.expect_file_chooser() as chooser:
        take_step(umpire, "Read the table")
    chooser.value.set_files(table.photograph())


def test_a_long_turn_of_marches_from_a_photo_takes_three_taps_and_tells_of_contacts_on_the_way(skirmish):
    umpire, red, table = skirmish.join("umpire"), skirmish.join("red"), Tabletop(skirmish.server)
    taps = count_taps(umpire)
    umpire.locator("button.time").tap()
    press(region(umpire, "Length of the turn"), "30 min")
    expect(umpire.locator("button.time")).to_contain_text("30 min")
    assert taps() == 2

    table.places["b2"] = Place(x_mm=310, y_mm=250, facing_deg=270)
    taps = count_taps(umpire)
    photograph(umpire, table)
    expect(region(umpire, "Contacts on the way")).to_contain_text("Red sights Blue Reserve")
    expect(region(umpire, "Contacts on the way").locator("time").first).to_contain_text("09:")
    take_step(umpire, "Confirm 1 move")
    take_step(umpire, "Release 09:30")
    expect(red.locator(".clock")).to_have_text("09:30")
    assert taps() <= MOST_TAPS
    expect(region(umpire, "Contacts on the way")).to_have_count(0)


def test_a_turn_on_routes_shows_where_they_end_and_asks_about_sightings_within_three_taps(skirmish):
    server, umpire, red = skirmish.server, skirmish.join("umpire"), skirmish.join("red")
    seen_at_first = troops(red, "blue").count()
    block(umpire, "b2").tap()
    press(umpire, "Route")
    for point in ((450, 100), (330, 240)):
        umpire.touchscreen.tap(*on_screen(umpire, *point))
    umpire.get_by_label("Paces a minute").fill("200")
    take_step(umpire, "Give the route")
    expect(region(umpire, "Marches")).to_be_visible()
    expect(umpire.locator(".route")).to_have_count(1)
    route = server.unit("b2")["attrs"]["route"]
    assert (route["pace"], route["points"][1]) == (200, pytest.approx([330, 240], abs=3))
    expect(region(umpire, "Contacts on the way")).to_have_count(0)

    umpire.locator("button.time").tap()
    umpire.get_by_label("Other, in minutes").fill("15")
    press(umpire, "Set")
    expect(region(umpire, "Contacts on the way")).to_contain_text("Red sights Blue Reserve")
    taps = count_taps(umpire)
    take_step(umpire, "March to 09:15")
    expect(umpire.locator(".arrow.chore")).to_have_count(1)
    expect(red.locator(".clock")).to_have_text("09:00")
    umpire.get_by_role("group", name="News for Red").get_by_label("Sights Blue Reserve").check()
    take_step(umpire, "Release 09:15")
    expect(troops(red, "blue")).to_have_count(seen_at_first + 1)
    assert taps() <= MOST_TAPS


def test_routes_with_blocks_and_photos_take_three_taps_in_every_turn(skirmish):
    server, table = skirmish.server, Tabletop(skirmish.server)
    server.do("umpire", type="route", unit="r2", points=[[100, 330]])
    umpire = skirmish.join("umpire")
    umpire.locator("#photo").set_input_files(table.photograph())
    take_step(umpire, "March to 09:02")
    take_step(umpire, "Release 09:02")
    expect(umpire.get_by_text("1 chore at the table")).to_be_attached()

    table.places["r2"] = Place(**server.get("umpire")["chores"][0]["to"])
    taps = count_taps(umpire)
    photograph(umpire, table)
    expect(umpire.get_by_text("at the table")).to_have_count(0)
    take_step(umpire, "March to 09:04")
    take_step(umpire, "Release 09:04")
    expect(region(umpire, "News")).to_contain_text("Nothing is held back")
    assert taps() <= MOST_TAPS


def test_the_clock_runs_on_to_a_sighting_and_no_other_way_releases_a_march_unseen(skirmish):
    server = skirmish.server
    server.do("umpire", type="route", unit="b2", points=[[330, 240]])
    umpire = skirmish.join("umpire", LAPTOP)
    umpire.get_by_text("Other ways to go on").click()
    press(umpire, "Go on to 09:02 and release")
    expect(umpire.get_by_role("alert")).to_contain_text("followed their routes")
    assert server.get("red")["time"] == "09:00"

    press(region(umpire, "Marches"), "Run on to the next event")
    expect(umpire.locator(".result")).to_contain_text("sights")
    assert server.get("umpire")["time"] > "09:02"
    expect(umpire.get_by_text("Move the block of Blue Reserve")).to_be_visible()
    block(umpire, "b2").click()
    press(region(umpire, "Selection"), "Halt")
    expect(umpire.locator(".route")).to_have_count(0)
