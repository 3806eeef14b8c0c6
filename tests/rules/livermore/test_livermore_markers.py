"""Swords and arrows as orders, and blocks and checks as the record."""

import pytest

from companion.game.proposing.readings import Seen, TableReading
from tests.rules.livermore.field import Field, blue, marker, red
from tests.shared import SHARED, needs_shared

ARROW, SWORD = marker("red-arrow", 120), marker("red-sword", 125)


def test_an_arrow_proposes_firer_target_range_and_angle_and_fills_the_ruling():
    field = Field(red(), blue(facing_deg=340))
    [proposal] = field.picture(ARROW)
    assert proposal["text"].startswith("Name of r fires on Name of b: 4")
    assert "70° off its front, common fire for 5 minutes" in proposal["text"]
    field.umpire("confirm")
    assert field.picture(ARROW) == []
    [task] = field.tasks("fire")
    assert (task["units"], task["targets"]) == (["r"], ["b"])
    fire = field.rule("fire", "r", dice=[6])
    assert fire.args["with"] == ["enfilade"]
    assert field.attrs("b")["lost"] == fire.result["casualties"] > 0
    assert field.tasks("fire") == []


@pytest.mark.parametrize(
    ("piece", "markers", "said"),
    [
        ("skirmishers", [ARROW, marker("red-arrow", 151)], "rapid fire for 5 minutes"),
        ("skirmishers", [marker("red-arrow", 107.5)], "common fire for 3 minutes"),
        ("skirmishers", [SWORD], "marches 400 yards at the walk in 5 minutes"),
        ("skirmishers", [marker("red-sword", 104.5)], "marches 200 yards at the walk in 2.5 minutes"),
        ("skirmishers", [SWORD, marker("red-sword", 166)], "marches 800 yards at the walk in 10 minutes"),
        ("skirmishers", [marker("red-long-sword", 134)], "marches 800 yards at the double"),
        ("cavalry", [marker("red-long-sword", 136)], "marches 1,200 yards at the trot"),
        ("skirmishers", [SWORD, marker("red-arrow", 161)], "5 minutes, then fires on"),
        ("skirmishers", [marker("red-sword", 125, 94), marker("red-arrow", 120, 106)], "by rushes"),
        ("artillery", [marker("red-arrow", 122)], "canister for 5 minutes"),
        ("artillery", [marker("red-long-arrow", 131)], "case for 10 minutes"),
        ("artillery", [marker("red-long-arrow", 131), marker("red-arrow", 171)], "shell for 5 minutes"),
    ],
)
def test_what_indices_say(piece, markers, said):
    [proposal] = Field(red(piece=piece), blue()).picture(*markers)
    assert said in proposal["text"]


def test_a_doubtful_arrow_is_a_question_and_a_denied_one_stays_denied():
    field, unsure = Field(), marker("red-arrow", 120, doubt="half in shadow")
    [proposal] = field.picture(unsure)
    field.umpire("confirm")
    assert proposal["doubtful"] and "arrow" not in field.attrs("r")
    field.umpire("dismiss", proposals=[proposal["id"]])
    assert field.picture(unsure) == []


def test_a_spent_arrow_orders_nothing_more_and_the_camera_sees_it_taken_up():
    field = Field()
    field.picture(ARROW)
    field.umpire("confirm")
    field.turns(4)
    assert field.tasks("fire") and field.chores() == []
    field.turns()
    assert field.tasks("fire") == [] and field.picture(ARROW) == []
    assert field.chores() == ["At Name of r, take up its indices"]
    assert [one["kind"] for one in field.picture()] == ["chore"]
    field.umpire("confirm")
    assert field.chores() == []
    assert [one["kind"] for one in field.picture(ARROW)] == ["order"]


def test_an_undone_arrow_becomes_a_chore_and_not_a_proposal():
    field = Field()
    field.picture(ARROW)
    field.umpire("confirm")
    field.umpire("undo")
    assert field.picture(ARROW) == [] and field.chores() == ["At Name of r, take up its indices"]
    field.umpire("chores-done")
    assert field.chores() == [] and field.view("umpire")["proposals"] == []


def test_an_arrow_that_has_gone_is_asked_about():
    field = Field()
    field.picture(ARROW)
    field.umpire("confirm")
    [proposal] = field.picture()
    assert proposal["doubtful"]
    field.umpire("confirm", proposals=[proposal["id"]])
    assert "arrow" not in field.attrs("r")


def test_a_sword_marches_in_the_sixth_step_once_a_turn_though_its_block_hides_it():
    field = Field()
    field.picture(SWORD)
    field.umpire("confirm")
    for phase in ("movement", "charges", "fire", "movement"):
        field.umpire("advance", phase=phase)
    field.turns()
    assert field.world.units["r"].place.x_mm == pytest.approx(100 + 88 / 5, abs=0.1)
    field.umpire("chores-done")
    assert field.picture() == []
    field.turns(5)
    assert field.world.units["r"].place.x_mm == pytest.approx(180, abs=0.1)


def test_an_arrow_at_a_swords_point_waits_for_the_march():
    field = Field()
    field.picture(SWORD, marker("red-arrow", 161))
    field.umpire("confirm")
    field.turns(4)
    assert field.tasks("fire") == []
    field.turns()
    assert field.tasks("fire") and field.attrs("r")["arrow"]["minutes"] == 5


def test_the_camera_checks_that_a_block_was_turned_to_the_right_face():
    field = Field()
    field.rule("fire", "r", "b", [1], base=11)
    assert field.chores() == ["Turn the block of Name of b to show 2 scores"]
    assert [one["doubt"] for one in field.picture(b="blue-skirmishers-1")] == ["It was to show a blue-skirmishers-2"]
    assert [one["kind"] for one in field.picture(b="blue-skirmishers-2")] == ["chore"]
    field.umpire("confirm")
    assert field.chores() == []


def test_a_block_that_is_turned_unasked_brings_its_loss_into_the_record():
    field = Field(red(), blue(companies=4))
    field.picture(b="blue-skirmishers-2")
    field.umpire("confirm")
    assert field.attrs("b")["lost"] == 40


def test_the_camera_checks_the_markers_of_a_dispersal_and_its_sword_orders_no_march():
    field = Field(red(), blue(lost=5))
    field.rule("dispersal", "b", dice=[3, 4], numeral=7)
    assert field.chores()[0].endswith("to show 2 scores, and lay a check, a minute mark and a sword")
    spot = field.world.units["b"].place
    field.show(TableReading((Seen("b", "blue-skirmishers-2", spot, 1.0),)))
    field.umpire("confirm")
    assert field.chores() == ["At Name of b, lay a check, a minute mark and a sword"]
    laid = [
        marker("check", spot.x_mm - 11),
        marker("minute-mark", spot.x_mm, 120),
        marker("blue-sword", spot.x_mm + 25),
    ]
    assert field.picture(*laid[:2]) == []
    assert [one["kind"] for one in field.picture(*laid)] == ["chore"]
    field.umpire("confirm")
    assert field.chores() == []
    field.turns(8)
    assert field.chores() == ["At Name of b, take up a check and a sword"]
    field.turns(2)
    field.umpire("chores-done")
    assert field.chores() == [] and "markers" not in field.attrs("b")


@needs_shared
def test_a_kit_with_no_blank_face_and_one_size_of_arrow_plays_too():
    kit = SHARED / "scenes" / "kits" / "american"
    field = Field(
        red(piece="artillery-1"), blue(x_mm=300, piece="infantry-1"), blue("worn", 300, 200, "infantry-3"), kit=str(kit)
    )
    assert (field.attrs("b")["lost"], field.attrs("worn")["lost"]) == (0, 15)
    field.picture(marker("red-arrow", 120))
    field.umpire("confirm")
    assert field.rule("fire", "r", dice=[1], minutes=3).args["shot"] == "case"
    assert field.world.units["b"].piece == "blue-infantry-2"
