"""The scenarios that have a drawn map: their ground, and their blocks at the start and after each scripted turn."""

from functools import lru_cache
from itertools import combinations

import pytest
import shapely

from companion.files.pictures import decode_picture, read_picture
from companion.game.field.geometry import turn_deg
from companion.game.proposing.readings import Expected
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable
from companion.vision.reader import TableReader
from tests.scenarios.plan import plan_of

NAMES = sorted(path.parent.name for path in SCENARIOS.glob("*/terrain.geojson"))
POSITIONS = [(name, turn) for name in NAMES for turn in range(len(plan_of(name).turns) + 1)]

each_position = pytest.mark.parametrize(("name", "turn"), POSITIONS)
each_turn = pytest.mark.parametrize(("name", "turn"), [(name, turn) for name, turn in POSITIONS if turn])


@pytest.mark.parametrize("name", NAMES)
def test_the_terrains_water_is_blue_on_the_picture(name):
    plan = plan_of(name)
    picture = read_picture(plan.map_path, longest_px=plan.width_mm)
    inshore = plan.ground("water").buffer(-1.5).boundary.segmentize(3)
    columns, rows = shapely.get_coordinates(inshore).astype(int).T
    blue, _, red = picture[rows, columns].T
    assert (blue > red).mean() > 0.9


@each_position
def test_blocks_never_overlap(name, turn):
    blocks = plan_of(name).blocks_after(turn)
    assert [(one, other) for one, other in combinations(blocks, 2) if blocks[one].intersects(blocks[other])] == []


@each_turn
def test_no_block_is_moved_into_water_or_marsh(name, turn):
    plan = plan_of(name)
    bridge, impassable = plan.ground("bridge").buffer(1), plan.ground("water", "marsh")
    off_the_bridge = {unit: block for unit, block in plan.blocks_after(turn).items() if block.disjoint(bridge)}
    assert [unit for unit, block in off_the_bridge.items() if block.intersects(impassable)] == []


@each_turn
def test_troops_pass_the_river_only_by_the_bridge_or_the_ford(name, turn):
    plan = plan_of(name)
    impassable = plan.ground("water", "marsh") - plan.ground("bridge").buffer(1)
    assert [unit for unit, march in plan.marches(turn).items() if march.intersects(impassable)] == []


def likeness(unit):
    return unit["piece"], unit.get("parent", unit["id"])


@lru_cache(1)
def table_and_reader(name):
    plan = plan_of(name)
    return SimulatedTable(plan.map_path, plan.width_mm, plan.kit), TableReader(plan.map_path, plan.width_mm, plan.kit)


@each_position
def test_the_camera_follows_every_unit_without_doubt(name, turn):
    plan, (table, reader) = plan_of(name), table_and_reader(name)
    before, after = plan.places_after(max(turn - 1, 0)), plan.places_after(turn)
    expected = [Expected(key, unit["piece"], before[key], unit.get("parent")) for key, unit in plan.units.items()]
    photograph = table.photograph((unit["piece"], after[key]) for key, unit in plan.units.items())
    seen = reader.read(decode_picture(photograph), expected).reading.seen
    assert len(seen) == len(plan.units)
    assert {block.id: (block.piece, block.doubt) for block in seen} == {
        key: (unit["piece"], None) for key, unit in plan.units.items()
    }
    for block in seen:
        real = min(after, key=lambda key: after[key].distance_mm(block.place))
        # Nothing tells the like blocks of one body apart.
        assert likeness(plan.units[real]) == likeness(plan.units[block.id]), block.id
        assert block.place.distance_mm(after[real]) < 1, block.id
        assert abs(turn_deg(block.place.facing_deg, after[real].facing_deg)) < 5, block.id
