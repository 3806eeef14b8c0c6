"""The demo's battle, held against the march table and the ranges by plain geometry."""

from itertools import product

import pytest
import shapely
from shapely import Point

from companion.game.field.geometry import front_middle, turn_deg
from tests.scenarios.plan import plan_of

PLAN = plan_of("the-crossing")
UNITS = PLAN.units

SIGHT_PACES, WALK_PACES, ACTION_PACES, TROT_PACES = 2000, 200, 250, 600
ON_FOOT = {"infantry", "skirmishers", "foot-artillery"}
RANGE_PACES = {"infantry": 400, "skirmishers": 400, "foot-artillery": 1800, "horse-artillery": 1800}
CONTACT_MM = 2


def paces(line):
    return line.length * PLAN.paces_per_mm


def lines_between_the_sides(turn):
    blocks = PLAN.blocks_after(turn)
    red, blue = ([blocks[unit] for unit in UNITS if UNITS[unit]["side"] == side] for side in ("red", "blue"))
    return [shapely.shortest_line(*pair) for pair in product(red, blue)]


def test_the_sides_start_out_of_sight_and_see_each_other_after_one_turn():
    cover = PLAN.ground("wood", "village")
    assert min(map(paces, lines_between_the_sides(0))) > SIGHT_PACES
    assert min(paces(line) for line in lines_between_the_sides(1) if line.disjoint(cover)) < SIGHT_PACES


@pytest.mark.parametrize("turn", range(1, len(PLAN.turns) + 1))
def test_no_march_is_faster_than_its_troops_and_ground_allow(turn):
    slow_ground = PLAN.ground("bridge", "stream", "wood")
    for unit, march in PLAN.marches(turn).items():
        rate_paces = ACTION_PACES if UNITS[unit].get("troops") in ON_FOOT else TROT_PACES
        assert paces(march) <= (WALK_PACES if march.intersects(slow_ground) else rate_paces), unit


@pytest.mark.parametrize(("turn", "unit", "target"), PLAN.fights("fire"))
def test_a_firer_faces_an_enemy_in_range_with_a_clear_line(turn, unit, target):
    places, blocks = PLAN.places_after(turn), PLAN.blocks_after(turn)
    place = places[unit]
    shot = shapely.shortest_line(front_middle(place, PLAN.size_of(unit)), blocks[target])
    cover = [part for part in shapely.get_parts(PLAN.ground("wood", "village")) if part.disjoint(Point(place.xy))]
    assert UNITS[unit]["side"] != UNITS[target]["side"]
    assert paces(shot) <= RANGE_PACES[UNITS[unit]["troops"]]
    assert abs(turn_deg(place.facing_deg, place.bearing_deg(places[target]))) <= 30
    assert [other for other in blocks.keys() - {unit, target} if blocks[other].intersects(shot)] == []
    assert not shapely.intersects(cover, shot).any()


@pytest.mark.parametrize(("turn", "unit", "target"), PLAN.fights("melee"))
def test_close_combat_is_between_enemies_in_contact(turn, unit, target):
    blocks = PLAN.blocks_after(turn)
    assert UNITS[unit]["side"] != UNITS[target]["side"]
    assert blocks[unit].distance(blocks[target]) <= CONTACT_MM
