import json
import math
import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.files.taught import TAUGHT_KITS
from companion.game.field.geometry import Place
from companion.game.proposing.readings import FAINT
from companion.sim.table import SimulatedTable
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.quick_start import Umpire
from tests.browser.room import LAPTOP, PHONE, Room, open_paper, press, region, troops
from tests.machine.home_server import HomeServer
from tests.served import wait_for
from tests.shared import SHARED, needs_shared
from tests.vision.teaching import (
    MAP,
    MAP_WIDTH_MM,
    PLAIN_BLOCKS,
    WHITE,
    jpeg,
    laid_out,
    plain_kit,
    prussian,
    sheet_table,
)

MOST_TAPS = 39
REFUSED = "Failed to load resource"


@pytest.fixture
def room(browser):
    with HomeServer() as server, closing(Room(browser, server)) as room:
        yield room
        assert room.faults == []


def started(room):
    room.server.learn_seats()
    return room.server.get("umpire"), room.server.get("umpire", "/api/setup")


def commanders(view):
    """The seat that commands each unit."""
    bodies = {body["id"]: body for body in view["bodies"]}

    def seat(one):
        return one["seat"] or (one["parent"] and seat(bodies[one["parent"]]))

    return [(unit, seat(unit)) for unit in view["units"]]


def wings(pieces, fewest=8):
    """The two parts that the widest gap across the map divides them into."""
    cuts = []
    for angle in map(math.radians, range(0, 180, 10)):
        along = {one["id"]: one["x_mm"] * math.cos(angle) + one["y_mm"] * math.sin(angle) for one in pieces}
        row, steps = sorted(pieces, key=lambda one, along=along: along[one["id"]]), sorted(along.values())
        cuts += [(steps[n] - steps[n - 1], row[:n], row[n:]) for n in range(fewest, len(row) - fewest)]
    return max(cuts, key=lambda cut: cut[0])[1:]


@needs_shared
def test_sixty_blocks_go_from_two_photos_to_four_players_first_orders_in_under_forty_taps(room, record_property):
    scene = SHARED / "scenes" / "game-prussian-2"
    shutil.copytree(SHARED / "scenes/kits/prussian", TAUGHT_KITS.path / "club")
    truth = json.loads((scene / "truth.json").read_text())["frames"][0]["pieces"]
    umpire = Umpire(room, LAPTOP)
    page = umpire.page
    umpire.give("Photograph the empty map", scene / "empty.jpg")
    expect(page.locator(".handle")).to_have_count(4)
    audit(page, "phone")
    umpire.press("Straighten it")
    umpire.tap_map(0.2, 0.5)
    umpire.tap_map(0.2 + 468.75 / 841, 0.5)
    umpire.fill("Distance between them", "5,000")
    umpire.fill("Printed width", "841")
    if (rounding := page.get_by_role("button", name="Make it 1 : 8,000")).count():
        umpire.tap(rounding)
    umpire.press("Approve it for the players")
    umpire.press(re.compile("Reisswitz"))
    umpire.give("Photograph the blocks", scene / "frame-01.jpg")
    expect(region(page, "Commands")).to_be_visible()
    while region(page, "Doubtful block").count():
        umpire.press("It is right", region(page, "Doubtful block").first)
    wanted = {}
    for side in ("red", "blue"):
        own = [one for one in truth if one["type"].startswith(side)]
        for seat, wing in zip((side, f"{side} 2"), wings(own), strict=True):
            umpire.ring([(one["x_mm"] / 841, one["y_mm"] / 594) for one in wing])
            expect(region(page, "Command")).to_be_visible()
            if (other := page.get_by_role("button", name=f"I meant {side}")).count():
                umpire.tap(other)
            expect(region(page, "Command")).to_contain_text(f"{len(wing)} units")
            wanted |= {one["id"]: seat for one in wing}
            if seat != side:
                umpire.press("A new player")
    umpire.start(60)
    umpire.press("Show the QR codes")
    for seat in ("Red", "Red 2", "Blue", "Blue 2"):
        umpire.press(seat, page.locator(".drawer"))
        expect(page.locator(".qr strong")).to_have_text(seat)
    view, setup = started(room)
    player = room.join("blue 2")
    player.get_by_role("button", name="Dispatches").click()
    player.locator("textarea").fill("Advance to the ridge.")
    player.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Advance to the ridge.").first).to_be_attached()
    record_property("taps", umpire.taps)
    assert umpire.taps <= MOST_TAPS
    assert (view["rules"], setup["map"]["scale"]) == ("reisswitz", 8000)
    assert len({unit["name"] for unit in view["units"]}) == 60 and view["chores"] == []
    for unit, seat in commanders(view):
        true = min(truth, key=lambda one: math.dist((one["x_mm"], one["y_mm"]), (unit["x_mm"], unit["y_mm"])))
        assert (unit["piece"], seat) == (true["type"], wanted.pop(true["id"]))


def with_two_doubts(room, route):
    """The real reading, but that its first block is doubted, and a stain is taken for another."""
    reading = json.loads(room.server.ask("owner", "/api/home/start/blocks", route.request.post_data_json)[1])
    reading["blocks"][0]["doubt"] = FAINT
    reading["blocks"].append({"piece": "red-squadron", "x_mm": 300, "y_mm": 200, "facing_deg": 0, "doubt": FAINT})
    route.fulfill(json=reading)


def test_on_a_phone_a_doubtful_a_false_and_a_missing_block_are_mended_and_a_reload_loses_nothing(room):
    blocks = [("red-half-battalion", Place(x_mm=120 + 22 * n, y_mm=120, facing_deg=180)) for n in range(3)]
    blocks += [("blue-squadron", Place(x_mm=400, y_mm=300)), ("blue-battery", Place(x_mm=200, y_mm=320))]
    photo = SimulatedTable(MAP, MAP_WIDTH_MM, prussian()).photograph(blocks)
    umpire = Umpire(room, PHONE)
    page = umpire.page
    umpire.give("Choose a scan or PDF", MAP)
    umpire.fill("Printed width", f"{MAP_WIDTH_MM / 10} cm")
    umpire.fill("Or the scale", "1:7,500")
    umpire.press("Approve it for the players")
    room.tolerated = REFUSED
    umpire.give("Photograph the blocks", {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"})
    expect(page.get_by_role("alert")).to_contain_text("not a picture")
    page.route("**/start/blocks", lambda route: with_two_doubts(room, route))
    umpire.give("Photograph the blocks", {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(page.get_by_role("button", name="Start with 4 units")).to_be_enabled()
    expect(page.get_by_text("2 doubtful blocks will be left out")).to_be_visible()
    audit(page)
    umpire.press("It is right", region(page, "Doubtful block").first)
    expect(region(page, "Commands")).to_contain_text("Red 1st Brigade")
    umpire.tap(page.locator(".troop", has_text="Blue artillery"))
    umpire.press("Not a block", region(page, "Block"))
    umpire.tap_map(186 / MAP_WIDTH_MM, 150 / 420)
    umpire.press("Red commander")
    page.reload()
    umpire.start(5)
    view, setup = started(room)
    assert setup["map"]["scale"] == 7500 and [body["name"] for body in view["bodies"]] == ["Red 1st Brigade"]
    kinds = sorted((unit["kind"], unit["parent"] is not None) for unit in view["units"])
    assert kinds == [("cavalry", False), ("commander", True), *[("infantry", True)] * 3]


def test_a_club_with_no_camera_starts_from_a_pdf_in_sheets_and_a_pasted_table(room, tmp_path):
    pdf = Canvas(str(tmp_path / "map.pdf"), (200 * mm, 150 * mm))
    for n in range(4):
        pdf.drawString(100, 100, f"Sheet {n + 1}")
        pdf.showPage()
    pdf.save()
    table = (
        "Army\tBrigade\tUnit\tBlocks\tMen\tPlayer\nFrench\tFoy\t6th Line\t4\tmany\tAnna\nBritish\tPack\t<b>Hussars\t2"
    )
    umpire = Umpire(room, LAPTOP)
    page = umpire.page
    umpire.give("Choose a scan or PDF", tmp_path / "map.pdf")
    expect(page.get_by_label("Printed width")).to_have_value("400")
    umpire.fill("Or the scale", "8000")
    umpire.press("Approve it for the players")
    umpire.press("Set out on the screen")
    room.tolerated = REFUSED
    umpire.give("Choose a CSV file", {"name": "a.csv", "mimeType": "text/csv", "buffer": table.encode("utf-16")})
    expect(page.get_by_role("alert")).to_contain_text("Line 2: men is “many”")
    audit(page, "phone")
    page.reload()
    expect(page.get_by_label("Table of forces")).to_have_value(table)
    umpire.fill("Table of forces", table.replace("many", "1,800"))
    umpire.press("Swap the sides")
    expect(page.get_by_text("French is Blue and British is Red")).to_be_visible()
    for name, y_share in (("Foy", 0.2), ("Pack", 0.8)):
        expect(region(page, "Setting out")).to_contain_text(name)
        umpire.tap_map(0.5, y_share)
    umpire.start(6)
    expect(troops(page, "blue")).to_have_count(4)
    view, setup = started(room)
    assert [seat["seat"] for seat in setup["seats"]] == ["umpire", "red", "anna"]
    assert (setup["map"]["height_mm"], view["chores"]) == (pytest.approx(300, abs=0.5), [])
    line = [(unit["attrs"]["men"], round(unit["y_mm"] / 10), seat) for unit, seat in commanders(view)[:4]]
    assert line == [(450, 6, "anna")] * 4 and not any(unit["on_table"] for unit in view["units"])

    page.goto(f"{room.origin}/games")
    press(page, "Quick start")
    press(region(page, "Earlier maps"), "Our game")
    expect(region(page, "Size and scale")).to_contain_text("1 : 8,000. The map is 400 × 300 mm")
    press(page, "Turn it")
    expect(region(page, "Size and scale")).to_contain_text("1 : 8,000. The map is 300 × 400 mm")


def test_plain_blocks_are_taught_on_the_way_face_the_enemy_and_are_told_what_they_are(room, tmp_path):
    bought = plain_kit(tmp_path / "bought", PLAIN_BLOCKS)
    red, blue = (next(name for name in bought.pieces if name.startswith(side)) for side in ("red", "blue"))
    sheet = jpeg(sheet_table(tmp_path, bought, WHITE).frame(laid_out([red, blue], columns=2)))
    blocks = [(red, Place(x_mm=x_mm, y_mm=100)) for x_mm in (200, 240)] + [(blue, Place(x_mm=220, y_mm=300))]
    photo = SimulatedTable(MAP, MAP_WIDTH_MM, bought).photograph(blocks)
    umpire = Umpire(room, PHONE)
    umpire.give("Choose a scan or PDF", MAP)
    umpire.fill("Printed width", str(MAP_WIDTH_MM))
    umpire.fill("Or the scale", "8000")
    umpire.press("Approve it for the players")
    umpire.press("Teach another kit")
    umpire.give("Take a photo", {"name": "sheet.jpg", "mimeType": "image/jpeg", "buffer": sheet})
    umpire.press("Find the pieces")
    umpire.fill("Name of the kit", "Wooden")
    umpire.press("Save the kit")
    umpire.give("Photograph the blocks", {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(region(umpire.page, "Commands")).to_be_visible()
    umpire.ring([(x_mm / MAP_WIDTH_MM, y_mm / 420) for x_mm in (180, 260) for y_mm in (90, 130)])
    umpire.press("Cavalry")
    umpire.start(3)
    found = [(one["name"], math.cos(math.radians(one["facing_deg"])) > 0) for one in started(room)[0]["units"]]
    assert found == [("Red 1st Squadron", False), ("Red 2nd Squadron", False), ("Blue 1st Unit", True)]


def test_a_map_is_measured_and_troops_are_set_out_and_ringed_by_keyboard_alone(room):
    page = Umpire(room, LAPTOP).page
    chart = page.get_by_role("application")

    def choose(name):
        expect(button := page.get_by_role("button", name=name, exact=True)).to_be_enabled()
        key_press(page, button)

    def keys(*names):
        tab_to(page, chart)
        for name in names:
            page.keyboard.press(name)

    def write(label, text):
        tab_to(page, page.get_by_label(label))
        page.keyboard.type(text)

    expect(page.get_by_role("button", name="Choose a scan or PDF")).to_be_visible()
    audit(page)
    with page.expect_file_chooser() as chooser:
        choose("Choose a scan or PDF")
    chooser.value.set_files(MAP)
    expect(page.locator(".ground image")).to_be_attached()
    keys("Enter", *["ArrowRight"] * 10, "Enter")
    write("Distance between them", "1000")
    audit(page)
    choose("Approve it for the players")
    audit(page)
    choose("Set out on the screen")
    for n, step in enumerate(("ArrowLeft", "ArrowRight"), 1):
        keys(*[step] * 4, "Enter")
        choose("Red squadron")
        expect(page.get_by_role("button", name=f"Start with {n} unit")).to_be_enabled()
    page.keyboard.press("Escape")
    expect(region(page, "Block")).to_have_count(0)
    left, right, up, down = ([f"Arrow{way}"] * 2 for way in ("Left", "Right", "Up", "Down"))
    keys(*up, *left, " ", *right * 2, "Enter", *down * 2, "Enter", *left * 2, " ")
    expect(region(page, "Command")).to_contain_text("1 unit")
    choose("A new player")
    expect(region(page, "Commands")).to_contain_text("Red 2")
    audit(page)
    choose("Start with 2 units")
    expect(region(page, "Empty seats")).to_be_visible()
    view, _ = started(room)
    assert [seat for _, seat in sorted(commanders(view), key=lambda one: one[0]["x_mm"])] == [None, "red 2"]


def test_in_play_a_pasted_brigade_is_added_and_set_out_with_one_tap(room):
    room.server.play("the-crossing")
    page = room.join("umpire", LAPTOP)
    open_paper(page, "Roster")
    page.get_by_text("Paste forces from a spreadsheet").click()
    page.get_by_label("Table of forces").fill("Side\tBrigade\tName\tCount\nRed\tRelief\tLandwehr\t4")
    press(page, "Add 4 units")
    expect(page.locator(".map-note")).to_contain_text("Relief")
    page.locator(".chart").click()
    wait_for(lambda: [one["x_mm"] is not None for one in room.server.get("umpire")["units"][-4:]] == [True] * 4)
    assert room.server.get("umpire")["units"][-1]["name"] == "Landwehr (4)"
