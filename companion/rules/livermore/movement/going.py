"""A march over the map's own ground."""

import math
from collections.abc import Mapping

from shapely import LineString, Point

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.relief import slope_deg, slopes_deg
from companion.game.field.terrain import XY
from companion.game.proposing.blocks import STILL
from companion.game.ruling.desk import Desk
from companion.game.ruling.pairing import outline
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, number
from companion.game.truth.world import World
from companion.game.values import Json
from companion.rules.livermore.forces.position import mm_of
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.movement.march import Gait, Going, March, Stretch, gaits_of, march

PONTOON_BRIDGE, BROKEN_BRIDGE = "pontoon-bridge", "broken-bridge"
BESIDE_A_ROAD_YARDS = 25


def going_between(world: World, start: XY, end: XY) -> Going | None:
    """None if water bars the way."""
    terrain, beside_mm = world.ground.terrain, mm_of(BESIDE_A_ROAD_YARDS, world.ground)
    way = Point(start) if start == end else LineString([start, end])
    kinds = {one.kind for one in terrain.along(start, end)}
    if not kinds & {"water", "wood", "marsh"}:
        return "hard"
    near = {one.kind for one in terrain.touching(way.buffer(beside_mm), ("road", "bridge"))}
    if "water" in kinds:
        works = (one for one in world.on_map() if one.kind in (PONTOON_BRIDGE, BROKEN_BRIDGE))
        near |= {one.kind for one in works if way.distance(outline(one.position, one.size_mm)) <= beside_mm}
        return "hard" if PONTOON_BRIDGE in near or (near and BROKEN_BRIDGE not in near) else None
    return "hard" if "road" in near else "wood" if "wood" in kinds else "soft"


def yards_a_minute(troops: Troops, gait: Gait, start: XY, end: XY) -> float:
    going = going_between(troops.world, start, end)
    if troops.kind is None or going is None:
        return 0.0
    slopes, desk = slopes_deg(troops.world.ground, start, end), Desk(troops.tables)
    rates = [Stretch(troops.kind, gait, slope, going).yards_a_minute(desk) for slope in slopes]
    return len(rates) / sum(1 / rate for rate in rates) if all(rates) else 0.0


def remark(troops: Troops, end: Place) -> str | None:
    """What the umpire should know of a block's move. A hand may set it down a little too far."""
    start, ground = troops.world.start_of(troops.unit), troops.world.ground
    yards = ground.yards(start.distance_mm(end) - STILL[0])
    if troops.kind is None or yards <= 0:
        return None
    rates = {gait: yards_a_minute(troops, gait, start.xy, end.xy) for gait in gaits_of(troops.kind, troops.tables)}
    if not any(rates.values()):
        return "water or a slope bars the straight way"
    free = max(troops.turn_minutes - troops.minutes_until(troops.record.busy_until), 0)
    easiest = next((gait for gait, rate in rates.items() if rate * free >= yards), None)
    if easiest is None:
        waits = troops.turn_minutes - free
        return f"needs {math.ceil(waits + yards / next(rate for rate in rates.values() if rate))} minutes"
    return None if easiest == "walk" else f"at the {easiest}"


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops = next((one for unit in case.units if (one := Troops(unit, case.world, desk.tables)).kind), None)
    if troops is None:
        raise Refused("Only troops and trains march. Choose some.")
    place, ground = troops.unit.position, case.world.ground
    ahead = place.shifted(mm_of(desk.tables["index.sword"].value, ground)).xy
    slope, going = slope_deg(ground, place.xy, ahead), going_between(case.world, place.xy, ahead)
    desk.note("Slope", f"{number(slope)}° straight ahead", INVENTED, "slope")
    desk.note("Ground", f"{going or 'water'} straight ahead", INVENTED, "ground")
    gait = {"gait": troops.pace} if isinstance(troops.pace, str) else {}
    return {"troops": troops.kind, "minutes": troops.turn_minutes, "slope": slope, "ground": going or "soft"} | gait


MARCH = Procedure("march", "March", March, march, _fill, takes="unit")
