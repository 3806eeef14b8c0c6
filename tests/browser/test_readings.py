import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.game.field.geometry import Place
from companion.game.proposing.readings import UNSURE_IDENTITY, Seen, TableReading, Throw
from companion.resources import KITS
from tests.browser.crossing import Tabletop
from tests.browser.room import LAPTOP, draw_up, press, region, release, take_step
from tests.browser.sensed import Sensed
from tests.browser.skirmish import write_skirmish
from tests.served import wait_for

MARKER = """
[[piece]]
name = "red-{kind}"
side = "red"
kind = "{kind}"
size_mm = [5, 12, 1]
face = "red-skirmishers.png"
"""


def seen(unit, piece, x_mm, y_mm, doubt=None):
    return Seen(unit, f"red-{piece}", Place(x_mm=x_mm, y_mm=y_mm, facing_deg=90), 1.0, doubt)


def at(server, *units):
    return [(server.unit(unit)["x_mm"], server.unit(unit)["y_mm"]) for unit in units]


def test_a_body_is_asked_about_once_and_may_be_said_to_be_another(open_room):
    room = open_room("the-crossing", server_type=Sensed)
    server, umpire = room.server, room.join("umpire")
    doubt = region(umpire, "Camera doubt")

    def ask(y_mm):
        wings = [seen(unit, "half-battalion", x_mm, y_mm, UNSURE_IDENTITY) for unit, x_mm in (("r3", 261), ("r4", 250))]
        server.see(TableReading(tuple(wings)))
        expect(doubt).to_contain_text("Is this Fusilier Battalion?")

    room.tolerated = "status of 404"  # These readings come with no picture to crop.
    ask(240)
    press(doubt, "Yes")
    expect(doubt).to_have_count(0)
    assert at(server, "r3", "r4") == [(261, 240), (250, 240)]

    ask(270)
    press(doubt, "No")
    press(doubt, "I will place them myself")
    expect(doubt).to_have_count(0)
    assert at(server, "r3", "r4") == [(261, 240), (250, 240)]

    ask(150)
    press(doubt, "No")
    expect(doubt.get_by_role("button", name="It is")).to_have_count(1)
    press(doubt, "It is Musketeer Regiment")
    wait_for(lambda: sorted(at(server, "r5", "r6")) == [(250, 150), (261, 150)])
    assert sorted(at(server, "r3", "r4")) == [(224, 205), (235, 205)]
    assert server.get("umpire")["chores"] == []


def test_an_arrow_names_its_troops_and_their_target_and_a_tap_selects_them(open_room, tmp_path):
    kit = shutil.copytree(KITS / "prussian", tmp_path / "kit") / "kit.toml"
    kit.write_text(kit.read_text() + "".join(MARKER.format(kind=kind) for kind in ("arrow", "sword", "counter")))
    room = open_room(write_skirmish(tmp_path, kit=kit), server_type=Sensed)
    umpire = room.join("umpire", LAPTOP)
    markers = seen(None, "arrow", 292, 200), seen(None, "sword", 292, 230, "it is dim"), seen(None, "counter", 400, 99)
    room.server.see(TableReading(markers))

    expect(umpire.locator(".marker .piece")).to_have_count(3)
    expect(umpire.locator(".marker .tie")).to_have_count(2)
    expect(umpire.locator(".marker .aim")).to_have_count(1)
    expect(umpire.get_by_role("listitem").filter(has_text="Sword of Red Musketeers")).to_contain_text("it is dim")
    expect(umpire.get_by_role("button", name="Counter by no block")).to_be_attached()
    press(umpire, "Arrow of Red Fusiliers, pointing at Blue Grenadiers")
    expect(region(umpire, "Selection")).to_contain_text("171 paces from Blue Grenadiers")
    expect(region(umpire, "Selection")).to_contain_text("About 2 minutes' march")
    room.server.do("umpire", type="place", unit="b1", x_mm=291, y_mm=200, facing_deg=270)
    expect(region(umpire, "Selection")).to_contain_text("A minute's march or so")


def test_ground_that_no_photo_has_shown_is_hatched_until_one_does(skirmish):
    umpire = skirmish.join("umpire")
    photo = Tabletop(skirmish.server).photograph()
    whole = cv2.imdecode(np.frombuffer(photo["buffer"], np.uint8), cv2.IMREAD_COLOR)
    west = photo | {"buffer": cv2.imencode(".jpg", whole[:, : whole.shape[1] * 2 // 3])[1].tobytes()}
    hatching, card = umpire.locator(".unseen-ground"), region(umpire, "Ground not seen")

    umpire.locator("#photo").set_input_files(west)
    expect(hatching).to_be_visible()
    expect(card).to_contain_text("keeps 1 block there")
    expect(region(umpire, "Camera doubt")).to_have_count(0)
    with umpire.expect_file_chooser() as chooser:
        press(card, "Add a photo")
    chooser.value.set_files(photo)
    expect(hatching).to_have_count(0)

    release(umpire, "09:02")
    umpire.locator("#photo").set_input_files(west)
    expect(hatching).to_be_visible()


@pytest.mark.parametrize("pending", [True, False])
def test_a_doubtful_roll_is_used_only_at_his_tap(open_room, skirmish_file, pending):
    room = open_room(skirmish_file, server_type=Sensed)
    server, umpire = room.server, room.join("umpire")
    press(draw_up(umpire, "Fire", "r1", "b1"), "Tray")
    if pending:
        take_step(umpire, "Ask the tray")
        expect(region(umpire, "Pending ruling")).to_be_visible()
    roll = umpire.locator(".roll")

    server.hear(Throw("camera", 1, (2, 2), None))
    expect(roll).to_contain_text("Nobody asked")
    expect(roll.get_by_role("button", name="Use it")).to_have_count(0)
    server.hear(Throw("camera", 2, (4,), None, doubtful=True))
    expect(roll).to_contain_text("unsure")
    assert server.get("umpire")["rulings"] == []
    press(roll, "Use it")
    expect(umpire.locator(".result .die")).to_have_attribute("aria-label", "4")
    expect(roll).to_have_count(0)


def test_the_blocks_that_have_come_and_gone_take_one_answer(open_room):
    room = open_room("the-crossing", server_type=Sensed)
    room.tolerated = "status of 404"
    server, umpire = room.server, room.join("umpire")
    count = len(server.get("umpire")["units"])
    server.see(TableReading((seen(None, "exchange", 100, 60),), missing=("r3", "r4")))
    expect(region(umpire, "Come and gone")).to_contain_text("2 blocks gone and 1 new")
    press(umpire, "Yes to all")
    expect(region(umpire, "Camera doubt")).to_have_count(0)
    assert (at(server, "r3", "r4"), len(server.get("umpire")["units"])) == ([(None, None)] * 2, count + 1)
