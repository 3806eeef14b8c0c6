import re
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.files.kit import find_kit, read_kit
from companion.files.taught import APPROVED_MAPS
from companion.game.field.geometry import Place
from companion.sim.table import SimulatedTable
from companion.store.home import owner_token
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.room import PHONE, Room, middle, press, region
from tests.served import COMMAND, Served
from tests.vision.teaching import MAP, MAP_WIDTH_MM, SMALL_PX, jpeg, laid_out, prussian, sheet_table

BATTALION, SQUADRON = "red-half-battalion", "blue-squadron"


class Teaching(Served):
    """`companion teach` with no photo."""

    def __init__(self):
        argv = [*COMMAND, "teach", "--host", "127.0.0.1", "--port", "0"]
        self.process = subprocess.Popen(argv, stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])


@pytest.fixture
def room(browser):
    with Teaching() as server, closing(Room(browser, server)) as room:
        yield room
        assert room.faults == []


@pytest.fixture
def page(room):
    page = room.device(PHONE).new_page()
    page.goto(f"{room.origin}/teach#{owner_token()}")
    return page


def give_photo(page, data, button="Take a photo"):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data})


def on_screen(page, point_px):
    script = (
        "(svg, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [at.x, at.y] }"
    )
    return page.locator("svg.photo").evaluate(script, list(point_px))


def test_from_two_photos_on_a_phone_to_a_game_that_reads_the_table(page, room, tmp_path):
    blocks = laid_out([BATTALION, SQUADRON, BATTALION, "red-commander"], [270, 0, 270, 0], columns=2)
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()
    audit(page, "phone")
    give_photo(page, jpeg(sheet_table(tmp_path, prussian()).frame(blocks)))
    expect(page.locator(".handle")).to_have_count(4)
    audit(page)
    press(page, "Find the pieces")
    expect(region(page, "Piece 1")).to_contain_text("2 found")
    audit(page)
    press(region(page, "Piece 1"), "Turn its front to the top")
    region(page, "Piece 1").get_by_label("Name").fill("<b>Guards</b>")
    region(page, "Piece 2").get_by_label("Kind").select_option("artillery")
    press(region(page, "Piece 3"), "Drop this piece")
    page.reload()
    page.get_by_label("Name of the kit").fill("Club set")
    press(page, "Save the kit")
    expect(page.get_by_text("is saved, with 2 types")).to_be_visible()
    kit = read_kit(find_kit("club set"))
    assert list(kit.pieces) == ["<b>Guards</b>", "blue-artillery"]

    table = SimulatedTable(MAP, MAP_WIDTH_MM, prussian())
    give_photo(page, table.photograph([]))
    room.tolerated = "status of 400"
    page.get_by_label("Width").fill("59400")
    press(page, "Straighten it")
    expect(page.get_by_role("alert")).to_have_text("“Width” is 59400: it should be less than or equal to 10000.")
    page.get_by_label("Width").fill(str(MAP_WIDTH_MM))
    press(page, "Straighten it")
    page.get_by_label("Name of the map").fill("Valley")
    audit(page, "phone")
    assert APPROVED_MAPS.indexes() == {}
    press(page, "Approve it for the players")
    press(page, "Quick start")
    press(region(page, "Earlier maps"), "valley")
    page.get_by_label("Or the scale").fill("8000")
    press(page, "Approve it for the players")
    photo = table.photograph([(BATTALION, Place(x_mm=200, y_mm=150, facing_deg=40))])
    give_photo(page, photo, "Photograph the blocks")
    press(page, "Start with 1 unit")
    expect(page.locator('.troop[data-block][data-side="red"]')).to_have_count(1)


def outline_by_finger(page, top_px):
    page.mouse.click(*on_screen(page, top_px.mean(0)))
    for handle, corner_px in zip(page.locator(".handle").all(), top_px, strict=True):
        page.mouse.move(*middle(handle))
        page.mouse.down()
        page.mouse.move(*on_screen(page, corner_px), steps=2)
        page.mouse.up()


def outline_by_keys(page, top_px):
    steer(page, page.locator(".sights"), on_screen(page, top_px.mean(0)), "Shift+")
    page.keyboard.press("Enter")
    for handle, corner_px in zip(page.locator(".handle").all(), top_px, strict=True):
        tab_to(page, handle)
        for shift in ("", "Shift+"):
            steer(page, handle, on_screen(page, corner_px), shift)


def steer(page, mark, to, shift):
    """Presses the arrows until the mark has just passed that place on the screen."""
    for axis, arrows in enumerate((("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))):
        short = middle(mark)[axis] < to[axis]
        while (was := middle(mark)[axis]) != to[axis] and (was < to[axis]) == short:
            page.keyboard.press(shift + arrows[short])
            assert middle(mark)[axis] != was


@pytest.mark.parametrize("outline", [outline_by_finger, outline_by_keys])
def test_a_block_is_outlined_by_hand_where_it_stands_on_the_map(page, outline):
    table = SimulatedTable(MAP, MAP_WIDTH_MM, prussian(), frame_px=SMALL_PX)
    give_photo(page, table.photograph([(BATTALION, Place(x_mm=300, y_mm=200))]))
    page.get_by_label("Paper").select_option("another size")
    page.get_by_label("Long side").fill("594,0")
    page.get_by_label("Short side").fill("420")
    press(page, "Find the pieces")
    expect(page.get_by_text("The sheet is not plain")).to_be_visible()
    key_press(page, page.get_by_role("button", name="Outline one by hand"))
    expect(page.get_by_role("application")).to_be_focused()
    audit(page, "phone")
    top_px = table.camera.project([(290, 195.5), (310, 195.5), (310, 204.5), (290, 204.5)], 5) + 0.5
    outline(page, top_px)
    press(page, "Add this piece")
    size = re.search(r"([\d.]+) × ([\d.]+) mm", region(page, "Piece 1").inner_text())
    assert [float(side) for side in size.groups()] == pytest.approx([20, 9], abs=0.5)


def test_a_file_that_is_no_photo_is_explained_and_a_stranger_is_sent_to_sign_in(page, room):
    room.tolerated = "Failed to load resource"
    give_photo(page, b"not a picture")
    expect(page.get_by_role("alert")).to_contain_text("it is not a picture")
    page.goto(f"{room.origin}/teach#wrong")
    expect(page.get_by_text("This page is for the owner or the umpire")).to_be_visible()
