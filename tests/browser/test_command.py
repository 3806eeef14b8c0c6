"""Couriers, paper notes, sight and seats, as the umpire and two commanders of one side meet them."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.audit import audit, key_press
from tests.browser.room import (
    LAPTOP,
    PHONE,
    block,
    count_taps,
    label,
    on_screen,
    open_paper,
    press,
    read_dispatches,
    region,
    release,
    take_step,
    troops,
)
from tests.browser.two_commands import write_two_commands


@pytest.fixture(scope="session")
def scenario(tmp_path_factory):
    return write_two_commands(tmp_path_factory.mktemp("two-commands"))


@pytest.fixture
def room(open_room, scenario):
    return open_room(scenario)


def tap(page, x_mm, y_mm):
    page.mouse.click(*on_screen(page, x_mm, y_mm))


def whole_map(page):
    press(page, "Whole map, or the troops")


def test_a_sketched_order_rides_to_its_troops_and_becomes_their_march(room):
    umpire, red = room.join("umpire", LAPTOP), room.join("red")
    expect(region(umpire, "Couriers")).to_contain_text("No orders yet from Red, Vanguard and Blue")
    expect(red.locator(".troop.remembered")).to_have_count(3)
    whole_map(red)
    tap(red, 100, 500)
    expect(red.locator(".map-note")).to_contain_text("Last seen at 08:00")
    press(red, "Order to Name of picket")
    tap(red, 300, 400)
    press(red, "Done")
    red.get_by_label("Your order").fill("Go to the ford.")
    red.reload()
    press(red, "Send")
    expect(red.locator(".dispatch")).to_contain_text("Your order to Name of picket")

    expect(region(umpire, "Couriers")).to_contain_text("No orders yet from Vanguard and Blue")
    expect(umpire.locator(".courier circle")).to_have_count(1)
    release(umpire, "08:10")
    expect(label(umpire, "Go to the ford.")).to_be_visible()
    press(region(umpire, "Order from Red to Name of picket"), "Accept as its march")
    expect(region(umpire, "Marches")).to_contain_text("1 on the march")
    (route,) = [one["attrs"]["route"] for one in room.server.get("umpire")["units"] if one["id"] == "picket"]
    assert route["points"] == [pytest.approx([300, 400], abs=5)]


def test_a_phone_on_its_side_shows_the_way_to_tap_and_the_newest_dispatch(open_room):
    room = open_room("the-crossing")
    blue = room.join("blue", PHONE | {"viewport": {"width": 740, "height": 360}})
    block(blue, "b9").tap()
    note = blue.locator(".map-note")
    expect(note).to_contain_text("heavy cavalry")
    expect(note.get_by_role("button").last).to_be_in_viewport(ratio=1)
    press(blue, "Order to Cuirassier Regiment")
    expect(note).to_contain_text("Tap each bend")
    assert note.bounding_box()["x"] + note.bounding_box()["width"] < block(blue, "b9").bounding_box()["x"]
    press(blue, "Done")
    room.server.do("umpire", type="note", to=["blue"], text="The mist lifts.")
    expect(blue.locator(".dispatch")).to_be_in_viewport(ratio=1)

    press(blue, "Map")
    expect(note).to_be_hidden()
    room.server.do("umpire", type="rule", procedure="melee", unit="r9", target="b9", args={"response": "ask"})
    room.server.do("umpire", type="release")
    answer = blue.get_by_role("alert").get_by_role("button", name="Counter-attack")
    expect(answer).to_be_visible()
    tools, tabs = blue.locator(".tools").bounding_box(), blue.get_by_role("navigation").bounding_box()
    assert tools["y"] + tools["height"] <= tabs["y"]
    audit(blue, "phone")
    key_press(blue, answer)
    expect(answer).to_have_count(0)


def test_the_umpire_alters_one_dispatch_and_has_another_captured(room):
    for text in ("Hold the bridge.", "Meet me at noon."):
        room.server.do("red", type="dispatch", to="vanguard", text=text)
    umpire, vanguard, blue = room.join("umpire"), room.join("vanguard"), room.join("blue")
    open_paper(umpire, "Post")
    bag = region(umpire, "Post").locator(".in-the-bag")
    bag.filter(has_text="noon").locator("summary").first.click()
    press(bag.filter(has_text="noon"), "Captured by Blue")
    bag.filter(has_text="bridge").locator("summary").first.click()
    press(bag.filter(has_text="bridge"), "Alter")
    umpire.get_by_label("Its words").fill("Burn the bridge.")
    take_step(umpire, "Alter it")
    release(umpire, "08:10")
    expect(read_dispatches(vanguard)).to_contain_text(["Order from General"])
    expect(read_dispatches(vanguard)).to_contain_text(["written at 08:00 · received 08:10"])
    expect(read_dispatches(vanguard)).to_contain_text(["Burn the bridge."])
    expect(read_dispatches(blue)).to_contain_text(["Captured order"])


def test_a_paper_note_is_logged_in_four_taps_and_handed_over_when_due(room):
    umpire, vanguard = room.join("umpire"), room.join("vanguard")
    taps = count_taps(umpire)
    press(umpire, "Paper note")
    press(umpire.get_by_role("group", name="From"), "Red")
    press(umpire.get_by_role("group", name="To", exact=True), "Vanguard")
    photo = io.BytesIO()
    Image.new("RGB", (300, 200), "ivory").save(photo, "JPEG")
    umpire.locator("#note-photo").set_input_files(
        {"name": "note.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    )
    expect(umpire.get_by_alt_text("The note")).to_be_visible()
    take_step(umpire, "Log the note")
    assert taps() == 4
    expect(region(umpire, "Couriers")).to_contain_text("1 due by 08:10")
    release(umpire, "08:10")
    expect(region(umpire, "Paper note due")).to_contain_text("Hand it to Vanguard.")
    expect(read_dispatches(vanguard).locator("img")).to_be_visible()


def test_an_outpost_reports_and_a_false_report_is_drawn_like_it(room):
    room.server.do("umpire", type="hold")
    room.server.do("umpire", type="place", unit="b2", x_mm=200, y_mm=500)
    umpire, red = room.join("umpire", LAPTOP), room.join("red")
    expect(region(umpire, "News")).to_contain_text("A courier sets out Name of picket: We see the enemy: cavalry")
    block(umpire, "picket").click()
    umpire.get_by_text("Sight and reports").click()
    press(umpire, "Draft their report")
    press(umpire, "Leave out")
    umpire.get_by_label("A tap on the map adds").select_option("artillery")
    tap(umpire, 180, 420)
    expect(umpire.get_by_label("Its words")).to_have_value(
        "We see the enemy: artillery about 1,200 paces to the north-east."
    )
    take_step(umpire, "Send the false report")
    release(umpire, "08:10")
    release(umpire, "08:20")
    whole_map(red)
    expect(label(red, "told 08:00: artillery")).to_be_visible()
    expect(label(red, "told 08:10: cavalry")).to_be_visible()
    expect(troops(red, "blue")).to_have_count(0)


def test_the_umpire_blurs_an_enemy_drafts_what_she_sees_and_lets_night_fall(room):
    room.server.do("umpire", type="place", unit="b2", x_mm=150, y_mm=100)
    umpire, red = room.join("umpire", LAPTOP), room.join("red")
    expect(label(red, "a squadron of cavalry")).to_be_visible()
    block(umpire, "b2").click()
    umpire.get_by_text("Sight and reports").click()
    press(umpire.get_by_role("group", name="For Red"), "Blur")
    press(umpire, "Clear the selection")
    line = umpire.locator('[aria-label="Line for Red"]')
    line.locator("summary").first.click()
    press(line, "Draft what she sees and hears")
    expect(line.get_by_role("textbox")).to_have_value(
        re.compile("You see the enemy: troops about 500 paces to the east")
    )
    release(umpire, "08:10")
    expect(label(red, "troops")).to_be_visible()
    umpire.locator("button.time").click()
    umpire.get_by_role("button", name="Night").click()
    umpire.keyboard.press("Escape")
    release(umpire, "08:20")
    expect(label(red, "seen 08:10: troops")).to_be_visible()
    expect(read_dispatches(red)).to_contain_text(["You see the enemy"])


def test_a_player_measures_in_minutes_and_keeps_a_guess(room):
    red = room.join("red")
    whole_map(red)
    press(red, "Measure")
    tap(red, 100, 300)
    tap(red, 381, 300)
    expect(red.locator(".map-note")).to_contain_text("foot 30 min · horse 10 min · courier 7 min")
    press(red, "Measure")
    press(red, "Private mark")
    tap(red, 400, 250)
    red.get_by_label("Kind of mark").select_option("cavalry")
    press(red, "Keep")
    red.reload()
    whole_map(red)
    expect(label(red, "cavalry?")).to_be_visible()
    tap(red, 400, 250)
    press(red, "Rub out")
    expect(red.locator(".troop.ghost")).to_have_count(0)


def test_seats_are_added_and_revoked_and_the_umpire_plays_one(room):
    room.tolerated = "401"
    umpire, blue = room.join("umpire", LAPTOP), room.join("blue")
    open_paper(umpire, "Seats")
    umpire.get_by_label("Its name").fill("The wall")
    umpire.get_by_label("Its part").select_option("spectator")
    press(umpire, "Add the seat")
    wall = room.device(LAPTOP).new_page()
    wall.goto(f"{room.origin}/#{umpire.locator('.qr a').inner_text().split('#')[1]}")
    expect(wall.locator("h1")).to_contain_text("The umpire shows no troops")
    umpire.get_by_label("This screen shows").select_option(label="What Blue knows")
    expect(troops(wall, "blue")).to_have_count(2)
    expect(troops(wall, "red")).to_have_count(0)

    press(region(umpire, "Seats"), "Blue")
    umpire.get_by_text("Hand over or revoke").click()
    press(umpire, "Revoke, and play it myself")
    expect(blue.locator(".screen")).to_have_count(0)
    umpire.locator(".chip", has_text="yours").click()
    hers = umpire.get_by_role("dialog", name="What Blue sees")
    press(hers, "Ready")
    expect(hers.get_by_role("button", name="Ready")).to_have_attribute("aria-pressed", "true")
    with umpire.expect_download() as saved:
        press(hers, "Save as a picture")
    assert Image.open(saved.value.path()).width > 600


def test_undo_names_another_umpires_change(room):
    room.server.do("umpire", type="add-seat", name="second", role="umpire")
    token = next(one["url"] for one in room.server.get("umpire", "/api/seats") if one["seat"] == "second").split("#")[1]
    room.server.do("umpire", type="place", unit="b1", x_mm=700, y_mm=500)
    second = room.device(LAPTOP).new_page()
    second.goto(f"{room.origin}/#{token}")
    expect(second.locator("button.undo")).to_contain_text("Umpire's move of Name of b1")
    second.locator("button.undo").click()
    expect(second.locator("button.undo")).to_be_disabled()
