"""A game with no pointer at all."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, key_press
from tests.browser.keys import aim, choose, go_on, keys
from tests.browser.room import LAPTOP, region, troops
from tests.served import wait_for


def expect_undo(page, what):
    expect(page.locator("button.undo:enabled")).to_contain_text(what)


def expect_the_map_in_focus(page):
    expect(page.get_by_role("application", name="Map")).to_be_focused()


@pytest.fixture
def room(open_room):
    return open_room("tutorial")


def test_the_umpire_moves_wheels_rules_and_releases(room):
    umpire, server = room.join("umpire", LAPTOP), room.server
    before = server.unit("r1")
    aim(umpire, "Hussars")
    keys(umpire, "Enter", "Space", "ArrowUp", "Escape")
    expect(region(umpire, "Selection")).to_contain_text("Hussars")
    assert server.get("umpire")["undo"] is None

    keys(umpire, "Space", *["ArrowDown"] * 5, *["ArrowRight"] * 6, "e", "Shift+Q", "Enter")
    expect_undo(umpire, "move of Hussars")
    after = server.unit("r1")
    assert after["facing_deg"] == pytest.approx(before["facing_deg"] + 14)
    assert after["x_mm"] > before["x_mm"] + 30
    assert after["y_mm"] > before["y_mm"] + 30

    keys(umpire, "Escape")
    for name in ("Guns", "Hussars, 2nd squadron"):
        aim(umpire, name, "n")
        keys(umpire, "Enter")
    key_press(umpire, region(umpire, "Selection").get_by_role("button", name="Fire", exact=True))
    expect(region(umpire, "Ruling")).to_be_focused()
    audit(umpire, "laptop")
    go_on(umpire, "Roll")
    expect_undo(umpire, "fire of Guns")
    expect(umpire.locator("button.next")).to_be_focused()
    go_on(umpire, "Release 08:02")
    wait_for(lambda: server.get("blue")["time"] == "08:02")


def test_the_umpire_gives_a_route_draws_a_wood_and_measures(room):
    umpire, server = room.join("umpire", LAPTOP), room.server
    aim(umpire, "Dragoons", "n")
    keys(umpire, "Enter")
    choose(umpire, "Route")
    expect_the_map_in_focus(umpire)
    keys(umpire, "ArrowLeft", "ArrowLeft", "Enter")
    go_on(umpire, "Give the route")
    expect_undo(umpire, "route of Dragoons")
    dragoons = server.unit("b2")
    ((x_mm, y_mm),) = dragoons["attrs"]["route"]["points"]
    assert x_mm < dragoons["x_mm"] - 10
    assert y_mm == pytest.approx(dragoons["y_mm"], abs=0.5)

    choose(umpire, "Draw terrain")
    expect_the_map_in_focus(umpire)
    keys(umpire, "Space", "ArrowDown", "Enter", "ArrowLeft", "Enter", "ArrowUp", "Space")
    expect_undo(umpire, "drawing of a wood")
    (ring,) = server.get("umpire", "/api/setup")["terrain"]["features"][-1]["geometry"]["coordinates"]
    assert len({tuple(corner) for corner in ring}) == 4

    keys(umpire, "Escape")
    choose(umpire, "Measure")
    expect_the_map_in_focus(umpire)
    for name in ("Hussars, 1st squadron", "Hussars, 2nd squadron"):
        aim(umpire, name, "n")
        keys(umpire, "Enter")
    expect(umpire.locator(".map-note")).to_contain_text("paces")
    assert int(umpire.locator(".tape text").text_content().split()[0]) == pytest.approx(149, abs=5)
    keys(umpire, "Escape")
    expect(umpire.locator(".tape")).to_have_count(0)


def test_the_focus_goes_into_what_opens_and_comes_back(room):
    umpire = room.join("umpire", LAPTOP)
    choose(umpire, "Staff papers")
    audit(umpire, "phone")
    choose(umpire, "Seats")
    expect(umpire.get_by_role("group", name="Seats")).to_be_focused()
    keys(umpire, "Escape")
    expect(umpire.get_by_role("button", name="Staff papers")).to_be_focused()

    chip = umpire.locator("button.chip").first
    key_press(umpire, chip)
    expect(umpire.get_by_role("dialog")).to_be_focused()
    expect(troops(umpire.get_by_role("dialog"), "red")).to_have_count(2)
    audit(umpire, "phone")
    keys(umpire, "Escape")
    expect(chip).to_be_focused()

    choose(umpire, "Blank the screen")
    keys(umpire, "Tab", "Enter")
    expect(umpire.get_by_role("button", name="Blank the screen")).to_be_focused()


def test_a_player_marks_her_map_and_sends_an_arrow(room):
    red, server = room.join("red", LAPTOP), room.server
    choose(red, "Private mark")
    expect_the_map_in_focus(red)
    keys(red, *["ArrowRight"] * 6, "Enter")
    choose(red, "Keep")
    expect(red.get_by_label("Kind of mark")).to_have_count(0)
    assert len(server.get("red")["marks"]) == 1
    aim(red, "Your mark", "n")

    aim(red, "Hussars")
    keys(red, "Enter")
    audit(red, "phone")
    choose(red, "Order to Hussars")
    expect_the_map_in_focus(red)
    keys(red, "ArrowDown", "Enter", "ArrowRight", "Enter", "Escape")
    choose(red, "Send")
    (order,) = wait_for(lambda: server.get("umpire")["dispatches"])
    assert [len(arrow) for arrow in order["sketch"]] == [3]
    expect(red.locator(".dispatch")).to_have_count(1)
    expect(red.locator("main :focus")).to_have_count(1)
