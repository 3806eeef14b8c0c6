"""A turn of Livermore's game, from a photograph of the indices to the rulings."""

from playwright.sync_api import expect

from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable
from tests.browser.room import LAPTOP, press, region, take_step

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
