from playwright.sync_api import expect

from companion.game.field.geometry import Place
from tests.browser.crossing import Tabletop
from tests.browser.room import LAPTOP, on_screen, open_paper, press, region, swipe, take_step

BRIEFING = "Umpire's briefing"
A_WEEK_MS = 7 * 24 * 60 * 60 * 1000


def terrain(server):
    return [one["properties"] for one in server.get("umpire", "/api/setup")["terrain"]["features"]]


def test_terrain_is_drawn_by_finger_and_mouse_shown_on_every_page_of_his_and_erased(skirmish):
    server, phone, laptop = skirmish.server, skirmish.join("umpire"), skirmish.join("umpire", LAPTOP)
    press(phone, "Draw terrain")
    phone.get_by_label("Kind of terrain").select_option("dense wood")
    phone.get_by_label("Its name").fill("Copse")
    swipe(phone, *(on_screen(phone, *point) for point in ((350, 100), (430, 100), (430, 180), (350, 180))))
    press(laptop, "Draw terrain")
    expect(laptop.locator(".terrain")).to_have_count(1)

    laptop.get_by_label("Kind of terrain").select_option("road")
    laptop.mouse.move(*on_screen(laptop, 330, 120))
    laptop.mouse.down()
    laptop.mouse.move(*on_screen(laptop, 480, 120), steps=5)
    laptop.mouse.up()
    expect(phone.locator(".terrain")).to_have_count(2)
    assert terrain(server) == [{"kind": "wood", "name": "Copse", "dense": True}, {"kind": "road"}]

    press(laptop, "Erase")
    expect(laptop.locator(".undo")).to_be_enabled()
    laptop.mouse.click(*on_screen(laptop, 390, 155))
    expect(phone.locator(".terrain")).to_have_count(1)
    assert terrain(server) == [{"kind": "road"}]
    phone.get_by_label("Keep the terrain shown").check()
    for page, shown in ((phone, 1), (laptop, 0)):
        take_step(page, "Finish drawing")
        expect(page.locator(".terrain")).to_have_count(shown)


def test_a_briefing_written_in_play_reaches_its_player_at_the_release(skirmish):
    umpire, red = skirmish.join("umpire"), skirmish.join("red")
    open_paper(umpire, "Briefings")
    press(umpire.locator(".brief").nth(1), "Write")
    umpire.get_by_label("Text of the briefing").fill("Hold the <ford>.")
    umpire.reload()
    open_paper(umpire, "Briefings")
    press(umpire, "Save")
    expect(umpire.locator(".idea").nth(1)).to_contain_text("Hold the <ford>.")
    expect(region(red, "New briefing")).to_have_count(0)

    skirmish.server.do("umpire", type="release")
    press(region(red, "New briefing"), "Read it")
    expect(red.get_by_text("Hold the <ford>.")).to_be_visible()
    press(red, "Map")
    expect(region(red, "New briefing")).to_have_count(0)


def test_his_own_briefing_keeps_its_place_and_can_be_closed_and_reopened(open_room):
    umpire = open_room("the-convoy").join("umpire")
    card = region(umpire, BRIEFING)
    press(card, "Next")
    expect(card).to_contain_text("Briefing 2 of")
    press(card, "Close the briefing")
    umpire.reload()
    expect(region(umpire, "News")).to_be_attached()
    expect(card).to_have_count(0)
    open_paper(umpire, "Briefings")
    press(umpire, "Step through it")
    expect(card).to_contain_text("Briefing 2 of")


def test_another_day_the_blocks_are_ticked_off_from_pictures_and_none_is_taken_for_a_move(skirmish):
    server, umpire, table = skirmish.server, skirmish.join("umpire", LAPTOP), Tabletop(skirmish.server)
    units, places = server.get("umpire")["units"], table.places
    table.places = {}
    umpire.locator("#photo").set_input_files(table.photograph())
    expect(region(umpire, "Cleared table")).to_contain_text("4 blocks are gone")
    expect(region(umpire, "Camera doubt")).to_have_count(0)
    press(umpire, "Set the blocks out again")
    expect(umpire.locator(".halo.wanted")).to_have_count(4)

    table.places = {"r1": places["r1"], "b1": places["b1"], "b2": Place(x_mm=500, y_mm=100, facing_deg=270)}
    umpire.locator("#photo").set_input_files(table.photograph())
    expect(region(umpire, "Setting out")).to_contain_text("2 blocks to set out")
    expect(region(umpire, "Camera doubt")).to_contain_text("out of place")

    table.places = places
    umpire.locator("#photo").set_input_files(table.photograph())
    expect(region(umpire, "Setting out")).to_have_count(0)
    expect(umpire.locator("button.next")).to_contain_text("Read the table")
    view = server.get("umpire")
    assert (view["units"], view["proposals"], view["held"], view["undo"]) == (units, [], False, None)

    umpire.clock.set_fixed_time((umpire.evaluate("Date.now()") + A_WEEK_MS) / 1000)
    umpire.reload()
    press(region(umpire, "Resuming"), "Yes")
    expect(region(umpire, "Resuming")).to_have_count(0)
