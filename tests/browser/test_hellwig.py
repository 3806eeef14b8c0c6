from playwright.sync_api import expect

from companion.files.kit import find_kit, read_kit
from companion.files.scenario import read_scenario
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.rules.hellwig.position.squares import Grid, Square
from companion.sim.table import SimulatedTable
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.no_umpire import begin, go_on_from_the_end, key
from tests.browser.room import LAPTOP, PHONE, block, on_screen, press, region, take_step, troops

SMALL = Grid(16, 12, 30)
ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 340}}


def tap(page, *squares):
    for square in squares:
        page.mouse.click(*on_screen(page, *SMALL.place(Square.named(square), "north").xy))


def type_in(page, *squares):
    tab_to(page, page.get_by_label("Square, or two corners"))
    for square in squares:
        page.keyboard.type(f"{square}\n")


def test_a_frame_is_refused_with_its_reason_and_the_next_becomes_the_move(open_room):
    room = open_room("two-bridges")
    table, blue = room.join("table", LAPTOP), room.join("blue", ON_ITS_SIDE)
    camera = SimulatedTable(SCENARIOS / "two-bridges" / "board.png", 480, read_kit(find_kit("hellwig")), 0, (1280, 960))
    units = room.server.get("table")["units"]

    def photograph(square):
        places = {one["id"]: Place(**{name: one[name] for name in Place.model_fields}) for one in units}
        places["r1"] = SMALL.place(Square.named(square), "north")
        jpeg = camera.photograph((f"{one['side']}-{one['kind']}", places[one["id"]]) for one in units)
        table.locator("#photo").set_input_files({"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg})

    photograph("6:5")
    expect(region(table, "Illegal move")).to_contain_text("6:5 is not in a straight line from 5:3")
    audit(table, "phone")
    photograph("5:7")
    expect(region(table, "Move read")).to_contain_text("Red: Inf 5:3 to 5:7")
    take_step(table, "Confirm the move")
    expect(region(blue, "Record")).to_contain_text("Inf 5:3 to 5:7")
    expect(blue.locator(".to-move")).to_contain_text("Blue to move")
    expect(blue.locator(".threatened")).to_be_attached()

    region(blue, "The board").scroll_into_view_if_needed()
    tap(blue, "5:10")
    expect(blue.get_by_role("heading", name="Infantry on 5:10")).to_be_in_viewport()
    expect(blue.locator(".legal")).to_be_attached()
    tap(blue, "5:9")
    take_step(blue, "March to 5:9")
    expect(block(table, "b3")).to_contain_text("5:9")
    table.get_by_role("button", name="Undo").click()
    expect(region(blue, "Record")).not_to_contain_text("5:9")

    blue.set_viewport_size({"width": 667, "height": 270})
    squares, tools = (blue.locator(part).bounding_box() for part in (".leaflet-container", ".tools"))
    assert tools["x"] >= squares["x"] + squares["width"] - 1


def give(page, label):
    step = page.locator("button.next:enabled", has_text=label)
    key_press(page, step)
    expect(step).to_have_count(0)


def test_a_game_is_played_from_nothing_to_victory_by_keyboard(open_room):
    table, red, blue = begin(open_room, "The Border Forts", "Show the QR codes")
    type_in(red, "21:4")
    expect(red.get_by_role("alert")).to_contain_text("21:4 is off the board")
    type_in(red, "16:4", "15:5")
    expect(block(red, "r9")).to_contain_text("15:5")
    type_in(blue, "16:14")
    audit(blue, "phone")
    key(blue, "Keep in reserve")
    expect(troops(blue, "blue")).to_have_count(13)
    give(red, "My army is set up")
    expect(troops(blue, "red")).to_have_count(0)
    give(blue, "My army is set up")
    expect(red.locator(".to-move")).to_contain_text("Red to move")

    type_in(red, "8:4-10:3")
    expect(red.locator("button.next")).to_be_disabled()
    type_in(red, "8:7")
    audit(red)
    give(red, "March to 8:7")
    expect(region(blue, "News")).to_contain_text("Red: Corps 8:4-10:3 to 8:7-10:6")
    give(blue, "Pass")

    expect(red.locator("button.next")).to_have_text("Pass")
    type_in(red, "15:5")
    tab_to(red, red.locator(".chart"))
    expect(red.locator(".keys")).to_contain_text("15:5 · Red dragoons facing north")
    for stroke in ("ArrowUp", "Enter", "Escape", *["ArrowUp"] * 7, "Enter"):
        red.keyboard.press(stroke)
    give(red, "March to 15:13")
    give(blue, "Pass")
    expect(red.locator("button.next")).to_have_text("Pass")
    type_in(red, "15:13", "16:14")
    give(red, "March to 16:14")
    expect(region(blue, "News")).to_contain_text("Red holds Blue’s fortress")
    give(blue, "Pass")
    give(red, "Pass")
    for page in (table, red, blue):
        expect(region(page, "Victory")).to_contain_text("Red wins")
    audit(table)
    audit(blue, "phone")
    go_on_from_the_end(table, (red, blue))


def test_the_table_edits_the_board_and_saves_a_scenario_that_opens(open_room, tmp_path):
    table = open_room("two-bridges").join("table", LAPTOP)
    press(table, "Edit the board")
    press(table, "Blue’s fortress")
    tap(table, "2:9")
    audit(table, "laptop")
    expect(table.locator('[data-ground="blue_fortress"]')).not_to_have_attribute("d", "")
    for label in ("Save the scenario", "Save the picture"):
        with table.expect_download() as download:
            press(table, label)
        download.value.save_as(tmp_path / download.value.suggested_filename)
    setup = read_scenario(tmp_path / "scenario.toml").game.setup
    assert (setup.options["blue_fortress"], setup.options["bridge"], setup.height_mm) == ("2:9", "5:6 12:7", 360)

    take_step(table, "Finish editing")
    tap(table, "5:3", "5:5")
    take_step(table, "March to 5:5")
    expect(table.locator(".to-move")).to_contain_text("Blue to move")
