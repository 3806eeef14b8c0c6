from playwright.sync_api import expect

from companion.files.scenario import find_scenario, read_scenario
from companion.game.field.geometry import Place
from companion.sim.table import SimulatedTable
from tests.browser.audit import audit, key_press, tab_to
from tests.browser.no_umpire import begin, go_on_from_the_end, key
from tests.browser.room import LAPTOP, PHONE, label, middle, on_screen, open_paper, press, region, take_step, troops
from tests.served import wait_for

COUNT_BEEPS = """() => {
  const { start } = OscillatorNode.prototype;
  window.beeps = [];
  OscillatorNode.prototype.start = function () { beeps.push(this.frequency.value); start.call(this); };
}"""


def tab(page, title):
    page.get_by_role("navigation", name="Pages").get_by_role("button", name=title).click()


def photograph(server, moved, markers):
    scenario = read_scenario(find_scenario("the-narrows"))
    models = [
        (
            f"{one['side']}-{one['kind']}",
            moved.get(one["id"], Place(**{name: one[name] for name in Place.model_fields})),
        )
        for one in server.get("table")["units"]
    ]
    picture = SimulatedTable(scenario.map_path, 594, scenario.kit).photograph(models + markers)
    return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture}


def end_the_phase(red, blue):
    key(red, "Done")
    expect(red.locator(".state-of-play")).to_contain_text("Waiting for Blue")
    before = blue.locator(".state-of-play strong").inner_text()
    key(blue, "Done")
    for captain in (red, blue):
        expect(captain.locator(".state-of-play")).not_to_contain_text(before)


def test_a_battle_is_fought_from_nothing_to_victory_by_keyboard(open_room):
    table, red, blue = begin(open_room, "The narrows", "Seat the captains")
    key(red, "Lay a mine in secret")
    red.keyboard.press("Escape")
    key(red, "Lay a mine in secret")
    audit(red, "phone")
    key(red, "Lay the mine")
    expect(label(red, "Mine")).to_be_attached()
    expect(troops(blue, "red")).to_have_count(3)
    end_the_phase(red, blue)

    key(red, "Petrel")
    key_press(red, red.get_by_role("slider", name="Helm"), "PageDown")
    expect(red.get_by_role("slider", name="Helm")).to_have_attribute("aria-valuetext", "18° to port")
    for captain, ships in ((red, ("Petrel", "Halcyon", "Skua")), (blue, ("Meridian", "Lodestar", "Zenith"))):
        for ship in ships:
            expect(region(captain, f"Sheet of {ship}")).to_be_visible()
            key(captain, "Steam")
        expect(captain.locator(".state-of-play")).to_contain_text("Tap Done to go on")
    end_the_phase(red, blue)

    tab_to(red, red.locator(".paper-target.live"))
    for stroke in ("ArrowUp", "Enter"):
        red.keyboard.press(stroke)
    expect(region(red, "Latest ruling")).to_contain_text("Halcyon fires 6-inch at Blue destroyer")
    expect(red.locator(".paper-target.live")).to_be_focused()
    audit(red)
    key(blue, "Fire at her middle")
    expect(region(table, "Latest ruling")).to_contain_text("Meridian fires")
    expect(region(red, "Latest ruling")).to_contain_text("Halcyon fires")
    end_the_phase(red, blue)
    end_the_phase(red, blue)

    expect(red.get_by_text("That course crosses your own mine.")).to_be_visible()
    end_the_phase(red, blue)
    expect(region(red, "News")).to_contain_text("has gone off under Halcyon")
    expect(region(blue, "News")).to_contain_text("has gone off under a Red cruiser")
    for _ in range(30):
        if region(table, "Result").is_visible():
            break
        before = table.locator(".undo").inner_text()
        key_press(table, table.locator("button.next:enabled"))
        expect(table.locator(".undo:enabled")).not_to_have_text(before, use_inner_text=True)
    for page in (table, red, blue):
        expect(region(page, "Result")).to_contain_text("Victory for Red")
    audit(table)
    audit(blue, "phone")
    go_on_from_the_end(table, (red, blue))


def test_from_a_frame_to_a_torpedo_hit_and_from_a_tap_on_the_target_to_victory(open_room):
    room = open_room("the-narrows")
    server = room.server
    for seat, ship, x_mm in (("red", "r2", 160), ("blue", "b2", 434)):
        server.do("table", type="advance", phase="first-half")
        server.do(seat, type="steam", unit=ship, x_mm=x_mm, y_mm=165)
    server.do("table", type="advance", turns=1)
    server.do("table", type="advance", phase="first-half")
    server.do("table", type="chores-done")
    table, red = room.join("table", LAPTOP), room.join("red")

    # Petrel turns to starboard and lays a torpedo from her port side, across Lodestar's course.
    petrel, torpedo = Place(x_mm=250, y_mm=215, facing_deg=149), Place(x_mm=267, y_mm=202, facing_deg=55)
    table.locator("#photo").set_input_files(photograph(server, {"r2": petrel}, [("red-torpedo", torpedo)]))
    take_step(table, "Confirm 1 move")
    audit(table, "laptop")
    region(table, "Camera doubt").locator("button.primary").click()
    expect(red.locator(".strip")).to_have_count(1)
    take_step(table, "Next phase")
    ruling = region(table, "Latest ruling")
    expect(ruling).to_contain_text("A torpedo strikes Lodestar")
    ruling.get_by_text("The working").click()
    expect(ruling).to_contain_text("sourced")

    server.do("table", type="terms", options={"gunnery": "pistol"})
    red.get_by_role("combobox", name="Target").select_option(index=2)
    expect(red.get_by_text("Then tap the puncture")).to_be_visible()
    red.locator(".paper-target.live .hull").first.tap()
    audit(red, "phone")
    press(red, "Enter the puncture")
    expect(ruling).to_contain_text("Halcyon fires 6-inch")
    expect(red.locator(".paper-target.live .shell").first).to_have_class("shell hit")

    server.do("blue", type="break-off")
    press(red, "Agree")
    for page in (red, table):
        expect(region(page, "Result")).to_contain_text("Victory for Red")


def test_the_table_runs_the_clock_and_never_sees_a_mine_or_a_signal(open_room, tmp_path):
    text = find_scenario("the-narrows").read_text().replace("[map]", 'tables = "quick.toml"\n[map]')
    for name in ("chart.png", "coast.geojson"):
        text = text.replace(name, (find_scenario("the-narrows").parent / name).as_posix())
    (tmp_path / "scenario.toml").write_text(text)
    (tmp_path / "quick.toml").write_text("[clock]\nconsider = 8\nfirst-half = 600\n")
    room = open_room(tmp_path / "scenario.toml")
    table, red = room.join("table", LAPTOP), room.join("red")
    press(red, "Lay a mine in secret")
    red.touchscreen.tap(*middle(red.locator(".chart")))
    press(red, "Lay the mine")
    expect(troops(red, "red")).to_have_count(4)
    tab(red, "Signals")
    red.get_by_label("Your signal").fill("<b>Follow me</b>")
    press(red, "Send")
    expect(red.locator(".dispatch")).to_contain_text("<b>Follow me</b>")

    table.evaluate(COUNT_BEEPS)
    press(table, "Start")
    expect(red.locator(".state-of-play")).to_contain_text("First half")
    assert wait_for(lambda: table.evaluate("beeps")) == [330]
    press(table, "Pause")
    expect(red.get_by_role("timer")).to_contain_text("paused")
    expect(troops(table, "red")).to_have_count(3)
    expect(table.locator("body")).not_to_contain_text("Follow me")
    open_paper(table, "Seats")
    expect(region(table, "Seats").get_by_role("button", name="Red")).to_have_count(0)
    expect(region(table, "Seats")).to_contain_text("asks for the owner’s key")

    red.touchscreen.tap(*on_screen(red, 400, 380))
    press(red, "Steam")
    expect(region(red, "Sheet of Petrel")).to_be_visible()
    assert room.server.get("red")["units"][0]["attrs"]["making"] == 31


def test_a_fleet_is_bought_and_fights_by_the_rules_of_1940(open_room):
    room = open_room("the-open-sea")
    table, red = room.join("table", LAPTOP), room.join("red")
    open_paper(table, "Terms")
    table.get_by_role("combobox", name="Rules").select_option(index=1)
    red.get_by_label("Name").fill("Kittiwake")
    red.get_by_text("Her design").click()
    red.get_by_label("Guns", exact=True).fill("2x8")
    audit(red, "phone")
    audit(table, "laptop")
    press(red, "Buy her")
    press(red, "Kittiwake")
    expect(region(red, "Sheet of Kittiwake")).to_contain_text("2 × 8-inch")
    room.server.do("table", type="advance", phase="fire")
    red.get_by_label("Range, yards").fill("9,000")
    press(red, "Fire")
    expect(red.locator(".marks .shell")).to_have_count(8)


def test_a_small_phone_on_its_side_keeps_the_orders_and_the_result_in_sight(open_room):
    room = open_room("the-open-sea")
    room.tolerated = "status of 400"
    server = room.server
    table, red = room.join("table", LAPTOP), room.join("red", PHONE | {"viewport": {"width": 667, "height": 340}})
    red.get_by_text("Her design").click()
    red.get_by_label("Knots").fill("-4")
    press(red, "Buy her")
    expect(red.get_by_role("alert")).to_have_text("“Knots” is -4: it should be greater than or equal to 0.")
    server.do("table", type="terms", options={"models": True})
    server.do("table", type="advance", phase="second-half")
    expect(red.get_by_role("button", name="Steam")).to_be_in_viewport(ratio=1)

    for seat in ("red", "blue"):
        server.do(seat, type="done")
    press(table, "Go on without reading")
    expect(red.locator(".state-of-play")).to_contain_text("Move 2 · Consider")
    tab(red, "Sheets")
    server.do("blue", type="break-off", concede=True)
    expect(region(red, "Result")).to_be_in_viewport()
