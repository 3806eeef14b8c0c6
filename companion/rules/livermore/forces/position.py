"""What troops have around them: woods, houses, walls and field works."""

import math
from collections.abc import Iterator

from shapely import LineString

from companion.game.field.geometry import Place, turn_deg
from companion.game.field.terrain import XY
from companion.game.ruleset import Sight
from companion.game.ruling.pairing import outline
from companion.game.ruling.tables import Figure, Tables
from companion.game.truth.world import METRES_A_PACE, METRES_A_YARD, Ground
from companion.game.values import Json
from companion.rules import free
from companion.rules.livermore.forces.troops import Troops

EARTHWORKS = frozenset({"shelter-trench", "breastwork", "gun-pit", "loopholes"})
WORKS = EARTHWORKS | {"abatis"}
HOUSES = "houses"
"""Attribute of the game: `[x_mm, y_mm, battery-minutes]` for each place in a village that guns have fired on."""
PACES_A_YARD = METRES_A_YARD / METRES_A_PACE


def mm_of(yards: float, ground: Ground) -> float:
    return yards / ground.yards(1)


def sight_of(tables: Tables) -> Sight:
    return free.Rules(tables).sight


def off_the_front_deg(place: Place, other: Place) -> float:
    return abs(turn_deg(place.facing_deg, place.bearing_deg(other))) if place.xy != other.xy else 0.0


def stands_in(troops: Troops, kind: str) -> bool:
    return bool(troops.world.ground.terrain.at(troops.unit.position.xy, (kind,)))


def shelter(troops: Troops, enemy: XY) -> set[str]:
    """The kinds of ground and of work that lie around the troops, or just before them toward that point."""
    ground, here = troops.world.ground, troops.unit.position.xy
    held = outline(troops.unit.position, troops.unit.size_mm).buffer(_cover_mm(troops))
    found = {one.kind for one in ground.terrain.at(here, ("wood", "village"))}
    if here != enemy and not (before := LineString([here, enemy]).intersection(held)).is_empty:
        found |= {one.kind for one in ground.terrain.touching(before, ("wall", "stream"))}
    works = (one for one in troops.world.on_map() if one.kind in WORKS)
    found |= {one.kind for one in works if held.intersects(outline(one.position, one.size_mm))}
    if "village" in found and battered(troops) >= endurance(troops).value:
        found -= {"village", "loopholes"}
    return found


def endurance(troops: Troops) -> Figure:
    """Of the houses that the troops hold. A village is of wood, unless its `defences` are solid or fortified."""
    villages = troops.world.ground.terrain.at(troops.unit.position.xy, ("village",))
    stone = any(one.properties.get("defences") in ("solid", "fortified") for one in villages)
    return troops.tables["building.stone" if stone else "building.wooden"]


def battered(troops: Troops) -> float:
    return float(sum(minutes for *_, minutes in houses_held(troops)))


def houses_held(troops: Troops) -> Iterator[list[Json]]:
    houses = troops.world.attrs.get(HOUSES, ())
    return (one for one in houses if math.dist(one[:2], troops.unit.position.xy) <= _cover_mm(troops))


def _cover_mm(troops: Troops) -> float:
    return mm_of(troops.tables["fire.cover-yards"].value, troops.world.ground)
