from dataclasses import replace

import pytest

from companion.game.field.sight import VISIBILITY
from companion.game.truth.change import changed
from companion.rules.free.marches.running import RunOn
from tests.ground import HILL, hillside
from tests.rules.reisswitz.field import MM_A_PACE, RULES, Field, says, strip
from tests.tabletop import unit


def marched(terrain, start_mm, paces, piece="half-battalion", **args):
    field = Field(unit("r", "red", start_mm, 300, piece), terrain=terrain)
    field.place("r", start_mm + paces * MM_A_PACE, 300)
    return field.rule("march", "r", **args)


@pytest.mark.parametrize(
    ("degrees", "up", "down"), [(4, 200, 200), (8, 150, 200), (13, 100, 100), (18, 50, 50), (23, 0, 0)]
)
def test_a_march_takes_its_slope_from_the_map(degrees, up, down):
    rates = [marched(hillside(degrees, 300, 500), 400, paces).result["rate"] for paces in (200, -200)]
    assert rates == [up, down]


def test_only_the_steep_part_of_a_march_is_slow_and_the_umpires_own_slope_prevails():
    terrain, start_mm = hillside(13, 400, 500), 400 - 400 * MM_A_PACE
    assert marched(terrain, start_mm, 600).result["exact_moves"] == 400 / 200 + 200 / 100
    assert marched(terrain, start_mm, 600, slope=0).result["exact_moves"] == 3
    assert marched(terrain, start_mm, 600, slope=13).result["exact_moves"] == 6


def test_a_blocks_move_is_judged_by_its_slopes_and_woods_together():
    field = Field(unit("r", "red", 400, 300), terrain=[*hillside(13, 400, 500), strip("wood", 410, 500)])
    assert [field.remark("r", 400 + paces * MM_A_PACE) for paces in (-200, 300)] == [None, "needs 6 minutes"]
    cliff = Field(unit("r", "red", 400, 300), terrain=hillside(25, 410, 500))
    assert cliff.remark("r", 430) == "crosses a slope of 25°, which stops infantry"


@pytest.mark.parametrize(("degrees", "pace", "paces"), [(13, None, 500), (25, None, 0), (25, 100, 1000)])
def test_a_route_is_slowed_or_stopped_by_a_hill_unless_the_umpire_gives_a_rate(degrees, pace, paces):
    field = Field(unit("r", "red", 320, 300), terrain=hillside(degrees, 300, 500))
    field.do("umpire", type="route", unit="r", points=[[480, 300]], pace=pace)
    field.advance(5)
    assert field.world.units["r"].position.x_mm == pytest.approx(320 + paces * MM_A_PACE, abs=0.5)


def test_running_on_stops_when_the_march_comes_over_the_crest():
    field = Field(unit("r", "red", 340, 300), unit("b", "blue", 500, 300), terrain=HILL)
    field.do("umpire", type="route", unit="r", points=[[440, 300]])
    assert not field.enemies("red")
    field.do("umpire", type="run-on")
    assert 390 < field.world.units["r"].position.x_mm < 405
    assert "Red sights" in field.world.rulings[-1].summary
    assert field.enemies("red")


def test_at_night_a_march_sights_the_enemy_only_within_the_visibility():
    field = Field(unit("r", "red", 100, 300), unit("b", "blue", 300, 300))
    field.do("umpire", type="route", unit="r", points=[[290, 300]])
    night = replace(field.world, attrs={VISIBILITY: 600})
    night = changed(night, RULES.decide(night, field.game.keeper, RunOn()).events)
    assert 550 <= (291 - night.units["r"].position.x_mm) / MM_A_PACE <= 600


def test_each_battery_has_its_own_slope_and_a_steep_one_spoils_canister():
    guns = unit("g1", "red", 380, 300, "battery"), unit("g2", "red", 410, 270, "battery")
    field = Field(*guns, unit("b", "blue", 410, 300), terrain=hillside(13, 300, 500))
    made = field.rule("fire", ["g1", "g2"], "b", dice=[6, 6])
    assert [abs(one["slope"]) > 10 for one in made.args["each"]] == [True, False]
    assert says(made, "bad, on a slope of more than 10°")
    assert not says(field.rule("fire", "g1", "b", dice=[6], slope=0), "bad, on a slope")


def test_troops_behind_a_crest_shelter_from_all_but_howitzers():
    field = Field(unit("g", "red", 350, 300, "battery"), unit("b", "blue", 450, 300), terrain=HILL)
    made = field.rule("fire", "g", "b", dice=[6])
    assert (made.result["points"], made.args["effect"]) == (0, "bad")
    assert [step.text for step in made.working if step.hinders] == ["a crest lies in the line of fire"]
    assert field.rule("fire", "g", "b", dice=[6], firer="howitzer").result["points"] > 0


@pytest.mark.parametrize(
    ("attacker", "defender", "args", "slope"), [("r", "b", {}, 17), ("b", "r", {}, -17), ("r", "b", {"slope": 0}, 0)]
)
def test_close_combat_takes_the_slope_up_to_the_defender(attacker, defender, args, slope):
    field = Field(unit("r", "red", 391, 300), unit("b", "blue", 400, 300), terrain=hillside(17, 300, 500))
    assert field.rule("melee", attacker, defender, winner="attacker", fate="repulsed", **args).args["slope"] == slope


def test_a_squadron_is_known_by_its_uniform():
    field = Field(unit("h", "red", 9, 9, "squadron", troops="hussars"), unit("c", "red", 9, 40, "squadron"))
    assert [RULES.looks(one) for one in field.world.on_map()] == ["squadron of hussars", "squadron of light cavalry"]
