import pytest
from playwright.sync_api import expect

from tests.browser.room import (
    LAPTOP,
    block,
    drag,
    label,
    middle,
    on_screen,
    open_paper,
    press,
    region,
    swipe,
    take_step,
)
from tests.served import wait_for


@pytest.fixture
def brigade(skirmish):
    """Red's two units are a brigade within a corps, which also has a battery."""
    corps, brigade = {"id": "corps", "name": "Corps"}, {"id": "brigade", "name": "Brigade", "parent": "corps"}
    guns = {"id": "guns", "name": "Guns", "piece": "red-battery", "parent": "corps", "x_mm": 150, "y_mm": 300}
    red = {"side": "red"}
    skirmish.server.do("umpire", type="add", bodies=[corps | red, brigade | red], units=[guns | red])
    skirmish.server.do("umpire", type="hand-over", units=["r1", "r2"], body="brigade")
    skirmish.server.do("umpire", type="chores-done")
    return skirmish


def places(server, *ids):
    return [tuple(server.unit(one)[key] for key in ("x_mm", "y_mm", "facing_deg")) for one in ids]


def named(server, name):
    view = server.get("umpire")
    return next((one for one in view["units"] + view["bodies"] if one["name"] == name), None)


def selected(umpire):
    return region(umpire, "Selection").get_by_role("heading")


def organise(umpire):
    umpire.get_by_text("Organise").click()
    return umpire.locator(".organise")


def test_a_branch_is_dragged_and_wheeled_in_one_step_each_and_on_screens_leaves_no_chore(brigade):
    server, umpire = brigade.server, brigade.join("umpire")
    open_paper(umpire, "Camera")
    press(region(umpire, "Camera"), "Play on screens")
    expect(umpire.locator("button.next")).to_contain_text("Release 09:02")
    block(umpire, "r2").tap()
    press(umpire, "All of Brigade")
    press(umpire, "All of Corps")
    expect(selected(umpire)).to_have_text("Corps")
    before = places(server, "r1", "r2", "guns")
    x, y = middle(block(umpire, "guns"))
    swipe(umpire, (x, y), (x, y - 15), (x, y - 30))
    expect(umpire.locator(".undo")).to_contain_text("move of Corps")
    steps_mm = [new[1] - old[1] for old, new in zip(before, places(server, "r1", "r2", "guns"), strict=True)]
    assert steps_mm == pytest.approx([steps_mm[0]] * 3, abs=0.05)
    assert steps_mm[0] < -20
    expect(umpire.get_by_text("at the table")).to_have_count(0)
    umpire.locator(".undo").tap()
    wait_for(lambda: places(server, "r1", "r2", "guns") == before)

    press(umpire, "Clear the selection")
    label(umpire, "Brigade").tap()
    expect(selected(umpire)).to_have_text("Brigade")
    (x, y), (knob_x, knob_y) = on_screen(umpire, 280, 215), middle(umpire.locator(".knob"))
    quarter_on = x - (knob_y - y), y + (knob_x - x)
    swipe(umpire, (knob_x, knob_y), ((knob_x + quarter_on[0]) / 2, (knob_y + quarter_on[1]) / 2), quarter_on)
    expect(umpire.locator(".undo")).to_contain_text("move of Brigade")
    one, other = places(server, "r1", "r2")
    assert [*one, *other] == pytest.approx([295, 215, 180, 265, 215, 180], abs=3)


def test_a_mouse_drags_a_body_by_its_label(brigade):
    umpire = brigade.join("umpire", LAPTOP)
    drag(umpire, label(umpire, "Brigade"), -80, 0)
    expect(umpire.get_by_text("Brigade: 2 blocks")).to_be_visible()
    (x_mm, _, _), (other_x_mm, _, _) = places(brigade.server, "r1", "r2")
    assert x_mm == pytest.approx(other_x_mm, abs=0.05)
    assert x_mm < 270


def test_a_patrol_is_detached_renamed_and_merged_back(brigade):
    server, umpire = brigade.server, brigade.join("umpire", LAPTOP)
    men = server.unit("r2")["attrs"]["men"]
    block(umpire, "r2").click()
    organise(umpire).get_by_label("Men in the patrol").fill("25")
    press(umpire, "Detach a patrol")
    expect(selected(umpire)).to_have_text("Patrol of Red Musketeers")
    expect(umpire.locator(".troop.pale")).to_have_count(1)
    assert server.unit("r2")["attrs"]["men"] == men - 25

    fold = organise(umpire)
    fold.get_by_label("Name", exact=True).fill("<b>Scouts")
    fold.get_by_label("Lost").fill("5")
    press(fold, "Save")
    expect(selected(umpire)).to_have_text("<b>Scouts")
    block(umpire, "r2").click()
    press(umpire, "Merge into it")
    expect(umpire.locator(".troop.pale")).to_have_count(0)
    assert (server.unit("r2")["attrs"]["men"], server.unit("r2")["lost"]) == (men, 5)


def test_troops_are_added_changed_formed_handed_over_and_disbanded(brigade):
    server, umpire = brigade.server, brigade.join("umpire", LAPTOP)
    open_paper(umpire, "Roster")
    umpire.get_by_text("Add a unit").click()
    new = umpire.get_by_role("form", name="New unit")
    new.get_by_label("Name").fill("Ambush")
    new.get_by_label("Men").fill("1200")
    new.get_by_label("Sort of troops").select_option(label="Red infantry, with no block")
    press(new, "Add, and set out")
    expect(umpire.get_by_text("Tap the map where Ambush stands")).to_be_visible()
    umpire.mouse.click(*on_screen(umpire, 200, 120))
    expect(selected(umpire)).to_have_text("Ambush")

    fold = organise(umpire)
    fold.get_by_label("Its kind").select_option("cavalry")
    wait_for(lambda: "trot" in named(server, "Ambush")["paces"])
    fold.get_by_label("Its block").select_option("red-squadron")
    expect(region(umpire, "Setting out")).to_contain_text("red-squadron for Ambush")
    fold.get_by_label("Played with a block").click()
    expect(region(umpire, "Setting out")).to_have_count(0)
    assert named(server, "Ambush")["attrs"]["men"] == 1200

    fold.get_by_label("A new body's name").fill("Flank guard")
    press(fold, "Form a body")
    expect(selected(umpire)).to_have_text("Flank guard")
    organise(umpire).get_by_label("Hand over to").select_option(label="Corps")
    wait_for(lambda: named(server, "Flank guard")["parent"] == "corps")
    press(umpire, "Disband")
    expect(region(umpire, "Selection")).to_have_count(0)
    assert (named(server, "Flank guard"), named(server, "Ambush")) == (None, None)


def test_four_commanders_fit_a_phone_and_each_sees_which_troops_are_hers(open_room):
    room = open_room("the-convoy")
    umpire, vanguard = room.join("umpire"), room.join("red-vanguard")
    expect(umpire.locator(".chip")).to_have_count(4)
    for chip in umpire.locator(".chip").all():
        expect(chip).to_be_in_viewport(ratio=1)
    expect(vanguard.locator('.troop.pale[data-block="r2"]')).to_have_count(1)

    open_paper(umpire, "Roster")
    region(umpire, "Roster").get_by_role("button", name="1st Brigade").tap()
    organise(umpire).get_by_label("Hand over to").select_option(label="Red vanguard's command")
    expect(region(umpire, "Selection")).to_contain_text("Under Red vanguard")
    room.server.do("umpire", type="release")
    expect(vanguard.locator('.troop:not(.pale)[data-block="r2"]')).to_have_count(1)
    press(vanguard, "Briefing")
    hers, theirs = vanguard.locator(".roster").all()
    expect(hers).to_contain_text("1st Brigade")
    expect(theirs).to_contain_text("2nd Brigade")


def test_pasted_bodies_are_set_out_with_a_tap_each(skirmish):
    server, umpire = skirmish.server, skirmish.join("umpire", LAPTOP)
    open_paper(umpire, "Roster")
    umpire.get_by_text("Paste forces from a spreadsheet").click()
    rows = ["side\tbody\tname\tkind", "red\tLeft\tA\tinfantry", "red\tLeft\tB\tinfantry", "red\tRight\tC\tcavalry"]
    umpire.locator(".paste textarea").fill("\n".join(rows))
    press(umpire, "Add 3 units")
    expect(umpire.get_by_text("Tap the map where Left stands")).to_be_visible()
    umpire.mouse.click(*on_screen(umpire, 400, 120))
    expect(umpire.get_by_text("Tap the map where Right stands")).to_be_visible()
    take_step(umpire, "Stop setting out")
    assert [named(server, name)["x_mm"] for name in "ABC"] == [pytest.approx(400, abs=30)] * 2 + [None]
