"""The tutorial, followed as it is written: whatever is pressed must be named in the step on show."""

import pytest
from playwright.sync_api import expect

from companion.game.field.geometry import Place
from companion.sim.table import SimulatedTable
from tests.browser.audit import audit
from tests.browser.room import LAPTOP, PHONE, block, drag, middle, open_paper, press, region, take_step, troops
from tests.scenarios.plan import plan_of
from tests.served import wait_for

PLAN = plan_of("tutorial")
HUSSARS = ("r1", "r2")
SOUTH_OF_THE_ROAD_MM, BEFORE_THE_DRAGOONS_MM, REPULSED_MM = (84, 118), (132, 109), (108, 114)
"""Where the first squadron goes."""
BARE_GROUND_PX, RETREAT_PX = 90, 40
AUDITED_BEFORE = ("Seat the players", "Only now", "Take it back")


class Pupil:
    def __init__(self, room, device):
        self.server, self.page = room.server, room.join("umpire", device)
        self.card = region(self.page, "Umpire's briefing")
        self.audited = device is PHONE

    def told(self, words):
        expect(self.card).to_contain_text(words)
        return words

    def go_on_to(self, words):
        if self.audited and words in AUDITED_BEFORE:
            audit(self.page, "phone")
        press(self.card, "Next")
        self.told(words)

    def press(self, name, within=None):
        press(within or self.page, self.told(name))

    def take_step(self, label):
        take_step(self.page, self.told(label))

    def sighting(self, words):
        return self.page.get_by_role("group", name="News for Red").get_by_label(self.told(words))

    def drag_the_hussars(self, to_mm):
        block(self.page, "r1").click()
        self.press("All of Hussars")
        start = self.server.unit("r1")
        (guns_px, _), (fusiliers_px, _) = (middle(block(self.page, one)) for one in ("b1", "b3"))
        px_per_mm = (fusiliers_px - guns_px) / (PLAN.units["b3"]["x_mm"] - PLAN.units["b1"]["x_mm"])
        right_mm, down_mm = to_mm[0] - start["x_mm"], to_mm[1] - start["y_mm"]
        drag(self.page, block(self.page, "r1"), right_mm * px_per_mm, down_mm * px_per_mm)
        wait_for(lambda: self.server.unit("r2")["x_mm"] == pytest.approx(to_mm[0], abs=2))

    def draw_up_fire(self):
        for one in ("b1", "r2"):
            block(self.page, one).click()
        press(region(self.page, "Selection"), "Fire")

    def rulings(self):
        return self.server.get("umpire")["rulings"]


def photograph_of_the_march():
    places = PLAN.places_after(0)
    right_mm, down_mm = (to - at for to, at in zip(SOUTH_OF_THE_ROAD_MM, places["r1"].xy, strict=True))
    for one in HUSSARS:
        places[one] = Place(x_mm=places[one].x_mm + right_mm, y_mm=places[one].y_mm + down_mm, facing_deg=90)
    table = SimulatedTable(PLAN.map_path, PLAN.width_mm, PLAN.kit)
    picture = table.photograph((PLAN.units[one]["piece"], place) for one, place in places.items())
    return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture}


def seat_the_players(pupil, room):
    pupil.go_on_to("Seat the players")
    pupil.press("Show the QR codes")
    pages = []
    for seat in ("Red", "Blue"):
        pupil.press(seat)
        expect(pupil.page.locator(".qr")).to_contain_text(seat)
        expect(pupil.page.locator(".qr a")).to_contain_text(room.server.token(seat.lower()))
        pages.append(room.join(seat.lower()))
    pupil.press("Close")
    return pages


def get_orders(pupil, red):
    pupil.go_on_to("Get orders")
    expect(troops(red, "blue")).to_have_count(0)
    red.get_by_role("button", name=pupil.told("Dispatches")).click()
    red.get_by_role("textbox").fill(pupil.told("Hussars to the high road"))
    pupil.press("Send", red)
    pupil.press("Map", red)
    expect(pupil.page.locator(".letter")).to_contain_text("Hussars to the high road")
    pupil.press("File")


def march(pupil, real_blocks):
    pupil.go_on_to("Move a body")
    if not real_blocks:
        pupil.drag_the_hussars(SOUTH_OF_THE_ROAD_MM)
        pupil.told("Tap bare ground")
        x_px, y_px = middle(block(pupil.page, "r1"))
        pupil.page.mouse.click(x_px - BARE_GROUND_PX, y_px)
        expect(region(pupil.page, "Selection")).to_have_count(0)
    pupil.go_on_to("Confirm")
    if real_blocks:
        with pupil.page.expect_file_chooser() as chooser:
            pupil.take_step("Read the table")
        chooser.value.set_files(photograph_of_the_march())
        pupil.take_step("Confirm")


def release_the_first_sighting(pupil, red, blue):
    pupil.go_on_to("Judge what they see")
    expect(pupil.sighting("Sights Dragoons")).to_be_checked()
    pupil.sighting("Sights Guns").uncheck()
    expect(troops(red, "blue")).to_have_count(0)
    pupil.go_on_to("Only now")
    pupil.take_step("Release 08:02")
    expect(troops(red, "blue")).to_have_count(1)
    expect(troops(blue, "red")).to_have_count(2)


def fire_and_undo(pupil):
    pupil.go_on_to("Rule on fire")
    pupil.draw_up_fire()
    pupil.take_step("Roll")
    (first,) = wait_for(pupil.rulings)
    pupil.go_on_to("Take it back")
    pupil.page.get_by_role("button", name=f"{pupil.told('Undo')} fire of Guns").click()
    wait_for(lambda: pupil.server.unit("r2")["lost"] == 0)
    pupil.draw_up_fire()
    pupil.page.get_by_role("button", name=pupil.told("Use the same faces")).click()
    assert wait_for(pupil.rulings)[0]["result"] == first["result"]


def charge(pupil):
    pupil.go_on_to("Charge")
    pupil.drag_the_hussars(BEFORE_THE_DRAGOONS_MM)
    block(pupil.page, "b2").click()
    pupil.press("Close combat", region(pupil.page, "Selection"))
    while len(pupil.rulings()) < 2:
        thrown = len(pupil.server.get("umpire")["rolls"])
        pupil.take_step("Roll")
        wait_for(lambda thrown=thrown: len(pupil.server.get("umpire")["rolls"]) > thrown)
    assert (pupil.rulings()[-1]["procedure"], set(pupil.rulings()[-1]["units"])) == ("melee", set(HUSSARS))


def draw_back_the_beaten(pupil):
    pupil.go_on_to("Do a chore")
    if "attacker" in pupil.rulings()[-1]["summary"]:
        pupil.drag_the_hussars(REPULSED_MM)
    else:
        block(pupil.page, "b2").click()
        drag(pupil.page, block(pupil.page, "b2"), RETREAT_PX, RETREAT_PX)
        wait_for(lambda: "b2" in [chore["unit"] for chore in pupil.server.get("umpire")["chores"]])
    expect(pupil.page.locator("button.undo")).to_contain_text("move of")
    pupil.press("All done")
    wait_for(lambda: pupil.server.get("umpire")["chores"] == [])


@pytest.mark.parametrize(("device", "real_blocks"), [(LAPTOP, False), (PHONE, True)], ids=["on screen", "with blocks"])
def test_a_new_umpire_can_follow_the_steps_to_the_end(open_room, device, real_blocks):
    room = open_room("tutorial")
    pupil = Pupil(room, device)
    red, blue = seat_the_players(pupil, room)
    get_orders(pupil, red)
    march(pupil, real_blocks)
    release_the_first_sighting(pupil, red, blue)
    fire_and_undo(pupil)
    charge(pupil)
    draw_back_the_beaten(pupil)

    pupil.go_on_to("say yes")
    pupil.sighting("Sights Guns").check()
    pupil.take_step("Release 08:04")
    expect(troops(red, "blue")).to_have_count(2)
    assert any(report["kind"] == "report" for report in room.server.get("blue")["reports"])

    pupil.go_on_to("That is every turn")
    paper = pupil.told("Replay")
    press(pupil.card, "Finish")
    expect(pupil.card).to_have_count(0)

    open_paper(pupil.page, paper)
    press(pupil.page, "Open it to the players")
    press(pupil.page, "The game is over: open it")
    press(region(red, "The replay is open"), "Watch the replay")
    expect(red.get_by_text("The truth", exact=True)).to_be_visible()
