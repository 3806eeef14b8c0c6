"""A game of free Kriegsspiel through the pages, from the seats to the replay."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.room import LAPTOP, label, on_screen, open_paper, press, read_dispatches, region, take_step
from tests.served import wait_for

MUSKETRY = "Musketry\nd6; to 300 paces; to 900 paces\n1-6; falls back, 1 step; 10 men"
BEFORE_THE_DRAGOONS_MM = 35


def test_commanders_write_by_courier_and_the_umpire_rules_by_his_word_and_the_clubs_table(open_room):
    room = open_room("the-convoy")
    server, umpire = room.server, room.join("umpire", LAPTOP)
    press(umpire, "Play on screens")
    expect(region(umpire, "Blocks or screens")).to_have_count(0)
    expect(umpire.locator("button.next")).to_be_enabled()
    open_paper(umpire, "Seats")
    umpire.get_by_label("Each commander knows").click()
    press(region(umpire, "Seats"), "Release, and stay at 07:00")
    wait_for(lambda: server.get("red")["apart"])
    press(umpire, "All papers")
    press(umpire, "Tables")
    umpire.get_by_label("Cells").fill(MUSKETRY)
    press(umpire, "Keep the table")
    expect(region(umpire, "Musketry")).to_be_visible()
    audit(umpire, "phone")
    press(umpire, "Close")

    red, vanguard = room.join("red"), room.join("red-vanguard")
    read_dispatches(red)
    red.get_by_role("combobox").select_option(label="Red vanguard")
    red.get_by_role("textbox").first.fill("Fall on the convoy")
    press(red, "Send")
    expect(region(umpire, "Couriers")).to_contain_text("on the way")
    red.close()

    dragoons = next(one for one in server.get("umpire")["units"] if one["name"] == "Dragoons, 1st squadron")
    label(umpire, "Hussars").click()
    press(umpire, "Route")
    umpire.mouse.click(*on_screen(umpire, dragoons["x_mm"] - BEFORE_THE_DRAGOONS_MM, dragoons["y_mm"]))
    press(umpire, "Trot")
    take_step(umpire, "Give the route")
    take_step(umpire, "March to 07:10")
    take_step(umpire, "Release 07:10")
    expect(vanguard.locator(".clock")).to_have_text("07:10")

    umpire.get_by_role("button", name="Who can fire").click()
    take_step(umpire, "Roll")
    expect(umpire.locator("button.undo")).to_contain_text("whole field")
    for name in ("Hussars", "Dragoons"):
        label(umpire, name).click()
    press(umpire, "Free ruling")
    audit(umpire, "phone")
    press(umpire, "Routs, 1 step")
    expect(umpire.locator("button.undo")).to_contain_text("free ruling")
    assert server.unit(dragoons["id"])["x_mm"] > dragoons["x_mm"]

    umpire.get_by_text("Other ways to go on").click()
    press(region(umpire, "News"), "20 min")
    take_step(umpire, "Release 07:30")
    expect(read_dispatches(vanguard).filter(has_text="Fall on the convoy")).to_contain_text("received")
    audit(vanguard, "phone")

    open_paper(umpire, "Replay")
    press(umpire, "Open it to the players")
    press(umpire, "The game is over: open it")
    expect(umpire.get_by_role("button", name="Close it")).to_be_enabled()
    expect(umpire.get_by_role("link", name="list of games")).to_be_visible()
    audit(umpire, "phone")
    press(umpire, "Watch the replay")
    expect(umpire.get_by_text("The truth", exact=True)).to_be_visible()


def test_a_game_in_yards_takes_its_rates_and_visibility_in_yards(open_room):
    room = open_room("the-rear-guard")
    umpire, paces_a_yard = room.join("umpire", LAPTOP), 0.9144 / 0.75
    umpire.locator("button.time").click()
    umpire.get_by_label("Other, in yards").fill("600")
    press(umpire, "Set the visibility")
    attrs = wait_for(lambda: (view := room.server.get("umpire"))["undo"] and view["attrs"])
    assert attrs["visibility_paces"] == pytest.approx(600 * paces_a_yard, abs=0.1)
    umpire.keyboard.press("Escape")

    umpire.locator(".tag").first.click()
    press(umpire, "Route")
    umpire.mouse.click(*on_screen(umpire, 200, 200))
    umpire.get_by_label("Yards a minute").fill("90")
    take_step(umpire, "Give the route")
    expect(region(umpire, "Marches")).to_contain_text("90 a minute")
    view = room.server.get("umpire")
    (pace,) = (one["attrs"]["route"]["pace"] for one in view["bodies"] + view["units"] if "route" in one["attrs"])
    assert pace == pytest.approx(90 * paces_a_yard, abs=0.1)
