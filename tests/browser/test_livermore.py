"""Livermore's game: a turn from a photograph of the indices, and a whole problem on screens."""

from playwright.sync_api import expect

from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.keys import choose, go_on, keys
from tests.browser.room import LAPTOP, block, press, read_dispatches, region, take_step

INDICES = [
    ("blue-long-arrow", Place(x_mm=367, y_mm=192, facing_deg=251)),
    ("red-sword", Place(x_mm=277, y_mm=232, facing_deg=90)),
]


def show_the_table(umpire, table, pieces):
    photo = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": table.photograph(pieces)}
    with umpire.expect_file_chooser() as chooser:
        take_step(umpire, "Read the table")
    chooser.value.set_files(photo)


def test_an_arrow_in_a_photograph_leads_to_fire_a_turned_block_and_a_march(open_room):
    room = open_room("the-rear-guard")
    server, umpire = room.server, room.join("umpire", LAPTOP)
    server.do("umpire", type="dice-source", source="keypad")
    table = SimulatedTable(SCENARIOS / "the-rear-guard" / "map.jpg", 594, read_kit(find_kit("livermore")))
    units = server.get("umpire")["units"]
    blocks = [(one["piece"], Place(**{key: one[key] for key in Place.model_fields})) for one in units]

    show_the_table(umpire, table, [*blocks, *INDICES])
    expect(umpire.locator(".card.moves")).to_contain_text("Battery K fires on 4th Bn, 3rd Infantry")
    take_step(umpire, "Confirm 2 changes")
    expect(region(umpire, "Table I")).to_contain_text("Battery K on 4th Bn, 3rd Infantry")
    take_step(umpire, "Fire")
    ruling = region(umpire, "Ruling")
    expect(ruling.get_by_role("button", name="target standing", exact=True).first).to_have_attribute(
        "aria-pressed", "true"
    )
    press(ruling, "6")
    expect(umpire.get_by_text("Turn the block of 4th Bn, 3rd Infantry to show 2 scores").first).to_be_visible()
    assert server.unit("r3-4")["lost"] == server.get("umpire")["rulings"][-1]["result"]["casualties"]
    take_step(umpire, "Dispersal")
    for face in ("6", "5"):
        press(ruling, face)
    take_step(umpire, "March")
    expect(region(umpire, "Table I")).to_contain_text("step 6 of 8")
    assert server.unit("r3-4")["x_mm"] > 260


def throw(umpire, *faces):
    keypad = umpire.get_by_role("group", name="Keypad")
    for face in faces:
        key_press(umpire, keypad.get_by_role("button", name=str(face), disabled=False))


def test_the_big_button_leads_by_keyboard_from_the_first_arrow_to_the_verdict(open_room):
    room = open_room("the-rear-guard")
    server, umpire, red = room.server, room.join("umpire", LAPTOP), room.join("red")
    server.do("umpire", type="dice-source", source="keypad")
    choose(umpire, "Play on screens")
    for firer, target in (("r3-1", "b5-1"), ("b5-1", "r3-1")):
        block(umpire, firer).click()
        block(umpire, target).click()
        choose(umpire, "Arrow: keep firing")
        go_on(umpire, "Make the ruling")
        expect(region(umpire, "Ruling")).to_have_count(0)
    server.do("umpire", type="place", unit="r-sq1", x_mm=425, y_mm=312, facing_deg=90)
    server.do("umpire", type="route", unit="r8", points=[[250, 220]])

    go_on(umpire, "Fire all 2")
    expect(umpire.locator(".pegging")).to_contain_text("On the Firing Board, line 1")
    audit(umpire)
    throw(umpire, 1, 1)
    go_on(umpire, "March")
    go_on(umpire, "Charge")
    expect(umpire.locator(".pegging summary")).to_be_in_viewport()
    audit(umpire, "phone")
    throw(umpire, 6, 6)
    for ruling, faces in (("Melee losses", (1, 1)), ("Rout", (1,))):
        go_on(umpire, ruling)
        throw(umpire, *faces)
    go_on(umpire, "Clock on to 07:31")
    go_on(umpire, "Release 07:31")
    expect(umpire.locator("button.next")).to_contain_text("Fire all 2")
    assert {one["time"] for one in server.get("umpire")["rulings"] if one["procedure"] == "fire"} == {"07:30"}

    block(umpire, "r3-1").click()
    choose(umpire, "Cease fire")
    expect(umpire.locator(".standing-fire")).to_have_count(1)
    server.do("umpire", type="advance", time="08:30")
    go_on(umpire, "Release 08:30")
    go_on(umpire, "End the problem")
    audit(umpire, "phone")
    tab_to(umpire, umpire.get_by_role("combobox", name="Winner"))
    keys(umpire, "b", "Tab", *"Held.", "Enter")
    go_on(umpire, "Release the verdict")
    expect(read_dispatches(red).first).to_contain_text("Blue has won. Held.")
    go_on(umpire, "On to the replay")
    expect(umpire.get_by_role("button", name="Open it to the players")).to_be_visible()
    keys(umpire, "Escape")
    choose(umpire, "Play on")
    expect(region(umpire, "Table I")).to_be_visible()
