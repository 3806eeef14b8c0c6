from playwright.sync_api import expect

from companion.files.kit import find_kit, read_kit
from companion.files.scenario import read_scenario
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.rules.hellwig.position.squares import Grid, Square
from companion.sim.table import SimulatedTable
from tests.browser.room import LAPTOP, block, on_screen, press, region, take_step, troops

SMALL, FORTS = Grid(16, 12, 30), Grid(20, 15, 30)


def tap(page, grid, *squares):
    for square in squares:
        page.mouse.click(*on_screen(page, *grid.place(Square.named(square), "north").xy))


def type_in(page, squares):
    page.get_by_label("Square, or two corners").fill(squares)
    page.keyboard.press("Enter")


def test_a_frame_is_refused_with_its_reason_and_the_next_becomes_the_move(open_room):
    room = open_room("two-bridges")
    table, blue = room.join("table", LAPTOP), room.join("blue")
    camera = SimulatedTable(SCENARIOS / "two-bridges" / "board.png", 480, read_kit(find_kit("hellwig")), 0, (1280, 960))
    units = room.server.get("table")["units"]

    def photograph(square):
        places = {one["id"]: Place(**{key: one[key] for key in Place.model_fields}) for one in units}
        places["r1"] = SMALL.place(Square.named(square), "north")
        jpeg = camera.photograph((f"{one['side']}-{one['kind']}", places[one["id"]]) for one in units)
        table.locator("#photo").set_input_files({"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg})

    photograph("6:5")
    expect(region(table, "Illegal move")).to_contain_text("6:5 is not in a straight line from 5:3")
    photograph("5:7")
    expect(region(table, "Move read")).to_contain_text("Red: Inf 5:3 to 5:7")
    take_step(table, "Confirm the move")
    expect(region(blue, "Record")).to_contain_text("Inf 5:3 to 5:7")
    expect(blue.locator(".to-move")).to_contain_text("Blue to move")
    expect(blue.locator(".threatened")).to_be_attached()

    tap(blue, SMALL, "5:10")
    expect(blue.locator(".legal")).to_be_attached()
    tap(blue, SMALL, "5:9")
    take_step(blue, "March to 5:9")
    expect(block(table, "b3")).to_contain_text("5:9")
    table.get_by_role("button", name="Undo").click()
    expect(region(blue, "Record")).not_to_contain_text("5:9")


def test_two_set_up_unseen_and_play_to_victory(open_room):
    room = open_room("border-fort")
    red, blue = room.join("red", LAPTOP), room.join("blue")
    tap(red, FORTS, "16:4", "15:5")
    expect(block(red, "r9")).to_contain_text("15:5")
    type_in(blue, "16:14")
    press(blue, "Keep in reserve")
    take_step(red, "My army is set up")
    expect(troops(blue, "red")).to_have_count(0)
    take_step(blue, "My army is set up")
    expect(red.locator(".to-move")).to_contain_text("Red to move")

    tap(red, FORTS, "8:4")
    press(red, "Form a corps")
    tap(red, FORTS, "10:3", "8:7")
    take_step(red, "March to 8:7")
    expect(region(blue, "Record")).to_contain_text("Corps 8:4-10:3 to 8:7-10:6")
    take_step(blue, "Pass")
    for start, end in (("15:5", "15:13"), ("15:13", "16:14")):
        expect(red.locator("button.next")).to_have_text("Pass")
        tap(red, FORTS, start, end)
        take_step(red, f"March to {end}")
        take_step(blue, "Pass")
    expect(region(blue, "News")).to_contain_text("Red holds Blue’s fortress")
    take_step(red, "Pass")
    expect(region(blue, "Victory")).to_contain_text("Red wins")


def test_the_table_edits_the_board_and_saves_a_scenario_that_opens(open_room, tmp_path):
    table = open_room("two-bridges").join("table", LAPTOP)
    press(table, "Edit the board")
    press(table, "Blue’s fortress")
    tap(table, SMALL, "2:9")
    expect(table.locator('[data-ground="blue_fortress"]')).not_to_have_attribute("d", "")
    for label in ("Save the scenario", "Save the picture"):
        with table.expect_download() as download:
            press(table, label)
        download.value.save_as(tmp_path / download.value.suggested_filename)
    setup = read_scenario(tmp_path / "scenario.toml").game.setup
    assert (setup.options["blue_fortress"], setup.options["bridge"], setup.height_mm) == ("2:9", "5:6 12:7", 360)

    take_step(table, "Finish editing")
    tap(table, SMALL, "5:3", "5:5")
    take_step(table, "March to 5:5")
    expect(table.locator(".to-move")).to_contain_text("Blue to move")
