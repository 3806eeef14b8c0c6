"""Limits of deployment, rivers, marshes and hollows."""

import pytest

from companion.errors import BadInput, Refused
from companion.game.field.geometry import Place
from tests.ground import contour
from tests.rules.livermore.field import Field, blue, red, ruling
from tests.tabletop import square

RIVER = square(130, 100, 20, "water")
RIDGE = contour(20, (155, 0), (155, 594))


def guns(**more):
    return red(piece="artillery", **more)


def place(field, name="r"):
    return field.world.units[name].position.xy


@pytest.mark.parametrize("limit", ["0,0 150,594", "150,594; 0,0", "0,0 150,0 150,594 0,594"])
def test_troops_beyond_their_limit_of_deployment_are_pointed_out_until_play_begins(limit):
    field = Field(red(x_mm=145), red("far", 160, 200), blue(), options={"red-deploys": limit})

    def remark(x_mm):
        return field.game.rules.remark(field.world, field.world.units["r"], Place(x_mm=x_mm, y_mm=100))

    assert [task["units"] for task in field.tasks("indices")] == [["far"]]
    assert (remark(150), remark(155)) == (None, "beyond its side's limit of deployment")
    assert b"deploys" not in field.raw_view("blue")
    field.umpire("advance", phase="movement")
    assert (field.tasks("indices"), remark(155)) == ([], None)
    field.turns()
    assert (field.tasks("indices"), remark(155)) == ([], None)


@pytest.mark.parametrize("limit", ["", "west", "0,0", "0,0 1", "0,0 0,9", "0,0 inf,9", "0,0 9,9 9,0 0,9", True])
def test_a_limit_that_marks_off_no_ground_is_bad_input(limit):
    with pytest.raises(BadInput, match="two opposite corners"):
        Field(options={"blue-deploys": limit})


@pytest.mark.parametrize("steps", [(1, 1, 1), (2, 5)])
def test_swimmers_land_on_the_far_bank_when_their_minutes_have_run(steps):
    field = Field(terrain=[RIVER, square(160, 100, 10, "water"), square(190, 100, 5, "water")])
    field.rule("delay", "r", cause="swimming", minutes=3)
    for turns in steps:
        assert place(field) == (100, 100)
        field.umpire("advance", turns=turns)
    assert place(field) == (170 + field.world.units["r"].size_mm[1] / 2, 100)
    assert "r" not in field.world.began and "swim" not in field.attrs("r")
    assert field.view("red")["reports"][-1]["text"] == "Name of r: across the river."


def test_swimmers_who_have_left_the_bank_do_not_cross():
    field = Field(terrain=[RIVER])
    field.rule("delay", "r", cause="swimming", minutes=1)
    field.place("r", 80, 100)
    field.turns(2)
    assert place(field) == (80, 100) and "swim" not in field.attrs("r")


@pytest.mark.parametrize("terrain", [[], [square(170, 100, 10, "water")], [square(610, 100, 500, "water")]])
def test_with_no_near_river_or_no_far_bank_the_umpire_is_told(terrain):
    field = Field(terrain=terrain)
    assert "faces no river" in field.rule("delay", "r", cause="swimming", minutes=1).working[-1].text
    field.turns()
    assert place(field) == (100, 100)


def test_guns_cannot_swim():
    with pytest.raises(Refused, match="cannot swim"):
        Field(guns(), terrain=[RIVER]).rule("delay", "r", cause="swimming")


@pytest.mark.parametrize(
    ("ground", "shot", "found"),
    [
        (RIDGE, "shell", "target-sheltered"),
        (RIDGE, "percussion", "target-sheltered"),
        (RIDGE, "case", "indirect"),
        (square(155, 100, 20), "shell", "indirect"),
        (square(209, 100, 20, "marsh"), "percussion", "swamp-percussion"),
        (square(209, 100, 20, "marsh"), "shell", "swamp-shell"),
    ],
)
def test_the_map_says_what_the_ground_does_to_each_kind_of_shot(ground, shot, found):
    fire = Field(guns(), blue(), terrain=[ground]).rule("fire", "r", "b", [1], shot=shot)
    assert set(fire.args["with"]) - {"unopposed"} == {found}
    assert not any(step.hinders for step in fire.working)


@pytest.mark.parametrize(("lost", "due"), [(4, True), (14, True), (19, False)])
def test_dispersal_falls_due_at_the_first_three_scores_only(lost, due):
    field = Field(red(), blue(lost=lost))
    field.rule("fire", "r", "b", [1], pegged=40, target_scores=0)
    assert ("dispersal" in [task["ruling"] for task in field.tasks("results")]) == due


@pytest.mark.parametrize(("slope", "mark"), [(45, "sourced"), (-45, "reconstructed")])
def test_the_article_bars_only_the_climb_to_infantry(slope, mark):
    march = ruling("march", troops="infantry", slope=slope)
    assert (march["result"]["possible"], march["working"][-1]["mark"]) == (False, mark)


def test_distances_are_told_in_yards():
    field = Field(red(), blue(lost=5))
    beaten = field.rule("dispersal", "b", dice=[1, 1])
    yards = round((place(field, "b")[0] - 209) * 5)
    assert f"Name of b: {yards} yards" in [step.text for step in beaten.working]
    met = field.game.rules.foresee(field.world, {"r": Place(x_mm=place(field, "b")[0] - 15, y_mm=100, facing_deg=90)})
    assert met[-1].text.endswith("come within 82 yards")
