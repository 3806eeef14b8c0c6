import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.store.home import home_path
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.room import LAPTOP, PHONE, Room, press, region
from tests.digitising.past_game import NAMES, exported, photograph
from tests.machine.home_server import HomeServer
from tests.vision.tables import WIDTH_MM


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    return photograph(tmp_path_factory.getbasetemp())


@pytest.fixture
def room(browser):
    with HomeServer() as server:
        room = Room(browser, server)
        yield room
        room.close()
    assert room.faults == []


def begin(room, files, kind=LAPTOP):
    page = room.device(kind).new_page()
    page.goto(f"{room.origin}/digitise#{room.server.token('owner')}")
    page.get_by_label("Name of the game").fill("Ligny")
    press(page, "Begin")
    page.locator("input[multiple]").set_input_files(files)
    expect(page.get_by_role("button", name="On to the map")).to_be_visible()
    return page


def read(page, scan, kit=None, width_mm=WIDTH_MM):
    press(page, "On to the map")
    page.locator("input[aria-label='Choose a scan']").set_input_files(scan)
    expect(region(page, "The map")).to_contain_text("The scan is map.png")
    page.get_by_label("Printed width").fill(str(width_mm or ""))
    page.keyboard.press("Tab")
    if kit:
        page.get_by_label("Kit").select_option(kit)
    press(page, "Read the pictures")
    expect(page.locator(".glass.photo image[href]")).to_be_attached()


def tap(page, x_mm, y_mm):
    pane = page.locator(".glass.photo")
    pane.scroll_into_view_if_needed()
    script = "(pane, [x, y]) => new DOMPoint(x, y).matrixTransform(pane.getScreenCTM()).toJSON()"
    point = pane.evaluate(script, [x_mm, y_mm])
    page.mouse.click(point["x"], point["y"])


def saved(page):
    press(page, "Save the game")
    expect(region(page, "Next step")).to_contain_text("The game is saved")
    return exported(home_path() / "games" / "ligny-1")["turns"]


def test_photos_are_arranged_read_corrected_and_played_on(room, past, tmp_path):
    scan, photos = past
    (tmp_path / "notes.jpg").write_text("Not a picture.", "utf-8")
    page = begin(room, [*(photos / name for name in NAMES), tmp_path / "notes.jpg"])
    expect(region(page, "Skipped files")).to_contain_text("notes.jpg: it is not a picture")
    last = region(page, NAMES[2])
    last.get_by_label("Same turn as the one before").click()
    expect(page.get_by_role("heading", name="3 pictures in 2 turns")).to_be_visible()
    press(last, "Earlier")
    expect(region(page, NAMES[1]).get_by_role("heading")).to_contain_text("Turn 3")
    press(last, "Later")
    expect(last.get_by_role("heading")).to_contain_text("Turn 3")
    last.locator("summary").click()
    last.get_by_label("Time of day in the game").fill("09:30")
    audit(page)
    read(page, scan, "prussian")

    tap(page, 90, 200)
    region(page, "The chosen piece").get_by_label("Type").select_option("red-battery")
    expect(region(page, "The chosen piece")).to_contain_text("Red artillery")
    audit(page)
    press(page, "Record")
    (tmp_path / "log.csv").write_text("turn;dice\n2;4\n", "utf-8")
    page.locator("input[aria-label='Add a log']").set_input_files(tmp_path / "log.csv")
    expect(region(page, "The written log")).to_contain_text("1 entry")
    turns = saved(page)
    assert [turn["time"] for turn in turns] == ["09:26", "09:28", "09:30"]
    kinds = [sorted(one["kind"] for one in turn["units"] if one["side"] == "red") for turn in turns]
    assert kinds == [["artillery", "infantry"]] * 3

    audit(page, "phone")
    press(page, "Open the replay")
    page.get_by_label("Photograph").check()
    audit(page, "phone")
    assert not any(game["open"] for game in room.server.get("owner", "/api/home/games")["games"])
    page.get_by_role("link", name="Back to the review").click()
    region(page, "Play on").get_by_label("From").select_option("2")
    press(region(page, "Play on"), "Play on")
    expect(page.locator(".clock")).to_have_text("09:28")
    expect(page.locator(".troop[data-block]")).to_have_count(4)
    expect(page.get_by_role("button", name="Dismiss the roll")).to_have_count(0)


def test_with_no_kit_a_tapped_example_is_found_in_every_photo(room, past):
    scan, photos = past
    page = begin(room, [photos / name for name in NAMES[:2]])
    read(page, scan)
    expect(region(page, "Pieces")).to_contain_text("0 pieces")
    expect(region(page, "Next step")).to_contain_text("no pieces yet")
    press(page, "Tap an example")
    tap(page, 330, 100)
    region(page, "The example").get_by_label("Side").select_option("blue")
    audit(page, "phone")
    press(page, "Look for pieces like it")
    press(page, "Read again")
    for turn, place in zip(saved(page), [(330, 100), (300, 110)], strict=True):
        found = [one for one in turn["units"] if math.dist((one["x_mm"], one["y_mm"]), place) < 3]
        assert [(one["side"], one["provenance"]["mark"]) for one in found] == [("blue", "seen")]


def test_a_photo_that_fits_nowhere_gives_a_record_by_four_points_and_by_hand(room, past, tmp_path):
    scan, photos = past
    Image.effect_noise((800, 600), 40).save(tmp_path / "Turn 2.png")
    page = begin(room, [photos / NAMES[0], tmp_path / "Turn 2.png"], PHONE)
    read(page, scan, width_mm=None)
    press(region(page, "Turn 2.png"), "Match four points")
    page.get_by_role("button", name="Point 1 in the photo").press("ArrowRight")
    audit(page, "phone")
    press(page, "Use these points")
    expect(page.get_by_role("option", name="2 of 2")).to_be_attached()
    press(page, "Next")
    expect(page.get_by_text("The picture Turn 2.png, straightened")).to_be_visible()
    key_press(page, page.get_by_role("button", name="Place by hand"))
    tab_to(page, page.locator(".glass.photo"))
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(region(page, "The chosen piece")).to_contain_text("56.0% across the map and 50.0% down")
    page.keyboard.press("Escape")
    expect(region(page, "The chosen piece")).to_have_count(0)
    key_press(page, page.get_by_role("button", name="Choose", exact=True))
    key_press(page, page.locator(".glass.photo"))
    expect(region(page, "The chosen piece").get_by_role("button", name="It is right")).to_be_in_viewport()
    [unit] = saved(page)[1]["units"]
    assert (unit["x_share"], unit["provenance"]["mark"]) == (pytest.approx(0.56, abs=0.001), "placed by hand")


def test_marking_the_corners_waits_for_the_width_and_leads_to_the_review_before_saving(room, past):
    page = begin(room, [past[1] / NAMES[0]])
    press(page, "On to the map")
    key_press(page, page.get_by_role("button", name="Mark its corners"))
    page.keyboard.press("Escape")
    press(page, "Mark its corners")
    press(page, "Use these corners")
    page.get_by_label("Printed width").fill("59,4 cm")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Printed width")).to_have_value("594")
    audit(page)
    press(page, "Read the pictures")
    expect(region(page, "Pieces")).to_be_visible()
    press(page, "Map")
    expect(region(page, "Next step").get_by_role("button")).to_have_text("On to the review")
    press(page, "Mark its corners")
    page.get_by_role("button", name="Point 1 in the photo").press("ArrowRight")
    press(page, "Use these corners")
    expect(region(page, "Next step").get_by_role("button")).to_have_text("Save the game")
    expect(region(page, "Pieces")).to_be_visible()
