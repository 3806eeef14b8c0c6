from playwright.sync_api import expect

from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.keys import choose, go_on, keys
from tests.browser.room import LAPTOP, draw_up, open_paper, press, read_dispatches, region, take_step
from tests.served import wait_for


def photograph(table, server, **moved):
    """Of the blocks as the game has them, but for these."""
    units = (one for one in server.get("umpire")["units"] if one["x_mm"] is not None)
    blocks = [
        (one["piece"], moved.get(one["id"]) or Place(**{key: one[key] for key in Place.model_fields})) for one in units
    ]
    return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": table.photograph(blocks)}


def faces(card, *values):
    for value in values:
        card.get_by_role("group", name="Keypad").get_by_role("button", name=str(value)).click()


def test_a_turn_of_table_a_from_the_frame_to_a_beaten_piece(open_room):
    room = open_room("fuchs-berg")
    server, umpire, red = room.server, room.join("umpire", LAPTOP), room.join("red")
    table = SimulatedTable(SCENARIOS / "the-crossing" / "map.jpg", 594, read_kit(find_kit("totten")))
    checklist = region(umpire, "Table A")
    server.do("umpire", type="dice-source", source="keypad")
    server.do("red", type="note", kind="plan", to=["umpire"], text="Cross the ford.")

    take_step(umpire, "Announce 1 min")
    expect(checklist).to_contain_text("step 3 of 14")
    expect(checklist).to_contain_text("plan handed in")
    take_step(umpire, "On to step 4")
    with umpire.expect_file_chooser() as chooser:
        take_step(umpire, "Read the table")
    chooser.value.set_files(photograph(table, server, b7=Place(x_mm=328.5, y_mm=281, facing_deg=275)))
    take_step(umpire, "Confirm 1 move")
    expect(region(umpire, "Camera doubt")).to_have_count(0)

    take_step(umpire, "On to step 8")
    expect(region(umpire, "Fire for the whole field").get_by_role("checkbox").first).to_be_visible()
    card = draw_up(umpire, "Fire", "b4", "r1")
    expect(card.get_by_role("group", name="Chances")).to_contain_text("men on average")
    faces(card, 1, 1, 1)
    expect(umpire.locator(".result")).to_contain_text("men hit")

    press(checklist, "Step 9")
    take_step(umpire, "Length of fight")
    expect(card.get_by_role("group", name="Chances")).to_contain_text("5/6")
    faces(card, 4)
    take_step(umpire, "On to step 11")
    take_step(umpire, "Close combat")
    card.get_by_role("checkbox", name="The sides throw in turn").uncheck()
    expect(card).to_contain_text("The throw that Blue kept")
    faces(card, 4, 2)
    expect(umpire.locator(".result")).to_contain_text("Blue wins by 2")

    take_step(umpire, "On to step 13")
    expect(checklist).to_contain_text("turn it face down")
    assert [chore["kind"] for chore in server.get("umpire")["chores"]] == ["exchange"]
    umpire.locator("#photo").set_input_files(photograph(table, server))
    wait_for(lambda: not server.get("umpire")["chores"])
    assert server.unit("r5")["piece"] == "red-company-face-down"
    open_paper(umpire, "Pin boards")
    expect(region(umpire, "Table U")).to_contain_text("5:1, Blue to Red")
    umpire.keyboard.press("Escape")
    take_step(umpire, "Release 07:01")
    expect(read_dispatches(red).filter(has_text="beaten hand to hand")).to_have_count(1)
    expect(umpire.locator("button.next")).to_contain_text("Announce 1 min")


def test_a_product_is_followed_click_by_click_on_the_sounding_board(open_room):
    room = open_room("the-ford")
    umpire = room.join("umpire")
    room.server.do("umpire", type="rule", procedure="sounding", args={"start": 112, "factors": "2"})
    umpire.get_by_text("On the Sounding Board: 224").click()
    press(umpire, "Turn it for me")
    expect(umpire.locator(".sounding")).to_contain_text("Turn 6 clicks on.")
    press(region(umpire, "Sounding Board"), "×2")
    expect(umpire.locator(".sounding")).to_contain_text("It comes to 224.")
    expect(umpire.get_by_label("Value")).to_have_text("224")
    audit(umpire, "phone")


def test_the_big_button_leads_by_keyboard_from_the_envelopes_to_the_verdict(open_room):
    room = open_room("fuchs-berg")
    server, umpire, red = room.server, room.join("umpire", LAPTOP), room.join("red")
    checklist = region(umpire, "Table A")
    choose(umpire, "Play on screens")
    choose(umpire, "Throw for the envelopes")
    go_on(umpire, "Roll 2 dice")
    expect(umpire.locator(".result")).to_contain_text("Sealed envelopes")
    for label in ("Announce 1 min", "On to step 4", "On to step 8"):
        go_on(umpire, label)
    expect(region(umpire, "Fire for the whole field").get_by_role("checkbox").first).to_be_visible()
    audit(umpire)
    for target in ("r1", "r2"):
        server.do("umpire", type="rule", procedure="fire", unit="b4", target=target, args={"casualties": 30})
    choose(umpire, "Strike out all")
    go_on(umpire, "On to step 13")
    go_on(umpire, "Roll for all 2")
    expect(checklist.get_by_text("their task")).to_have_count(2)

    server.do("umpire", type="dice-source", source="keypad")
    server.do("umpire", type="rule", procedure="melee", unit="r5", target="b3", args={"ratios": "1:2"}, dice=[6])
    expect(region(umpire, "Pending ruling").get_by_role("group", name="Chances")).to_contain_text("Throw again")
    go_on(umpire, "Release, and ask Red")
    expect(red.get_by_text("Red's throw 1 of 2 is a 6")).to_be_visible()
    audit(red, "phone")
    choose(red, "Keep")
    key_press(umpire, umpire.get_by_role("group", name="Keypad").get_by_role("button", name="5", disabled=False))
    expect(umpire.locator(".result")).to_contain_text("Red wins by 1")

    server.do("umpire", type="advance", time="07:40")
    go_on(umpire, "Release 07:40")
    go_on(umpire, "End the problem")
    audit(umpire)
    tab_to(umpire, umpire.get_by_role("combobox", name="Winner"))
    keys(umpire, "r")
    choose(umpire, "Name the winner")
    go_on(umpire, "Release the verdict")
    expect(read_dispatches(red).first).to_contain_text("Red has won.")
    expect(umpire.locator("button.next")).to_contain_text("On to the replay")
