"""Troops that have been given the minutes to swim a river come out on its far bank."""

import math
from collections.abc import Iterator, Sequence

from shapely import LineString, Point, get_parts, line_merge, union_all

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.proposing.stacks import moved
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import World, time_of_day
from companion.rules.free.marches.routes import halts
from companion.rules.livermore.forces.position import mm_of
from companion.rules.livermore.forces.record import Swim
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import A_MOMENT, Troops, on_the_field
from companion.rules.livermore.forces.words import tell

NUDGE_MM = 3
"""A block that has been moved further has left its bank."""


def set_out(swimmers: Sequence[Troops], desk: Desk) -> list[WorldEvent]:
    """They have had their delay already, and land at its end."""
    if any(one.arm == "artillery" for one in swimmers):
        raise Refused("Guns cannot swim. Choose infantry or cavalry, or build a bridge.")
    events = halts(swimmers[0].world, [one.unit for one in swimmers], desk)
    for one in swimmers:
        if landing := _far_bank(one):
            swim = Swim(bank=one.unit.position, landing=landing, at=one.record.busy_until or one.now)
            desk.note("Crossing", f"{one.name} is on the far bank at {time_of_day(swim.at)}", INVENTED)
            events += recorded(one, swim=swim.plain())
        else:
            desk.hindrance(f"{one.name} faces no river close by, so you must set it across yourself", INVENTED)
    return events


def _far_bank(troops: Troops) -> Place | None:
    ground, here = troops.world.ground, troops.unit.place
    if here is None:
        return None
    ahead = LineString([here.xy, here.shifted(math.hypot(ground.width_mm, ground.height_mm)).xy])
    water = union_all([one.shape for one in ground.terrain.touching(ahead, ("water",))])
    reaches = get_parts(line_merge(ahead.intersection(water)))
    spans = [sorted(ahead.project(Point(one.coords[end])) for end in (0, -1)) for one in reaches]
    half_mm = troops.unit.size_mm[1] / 2
    if not spans or min(spans)[0] > half_mm + mm_of(troops.tables["swim.bank-yards"].value, ground):
        return None
    landing = here.shifted(min(spans)[1] + half_mm)
    return landing.but(x_mm=round(landing.x_mm, 2), y_mm=round(landing.y_mm, 2)) if ground.holds(landing) else None


def landings(world: World, minute: float, tables: Tables) -> Iterator[WorldEvent]:
    """Troops that have been beaten, moved or given a route meanwhile do not cross."""
    for one in on_the_field(world, tables):
        if (swim := one.record.swim) is None:
            continue
        if one.is_out or one.pace is not None or one.unit.position.distance_mm(swim.bank) > NUDGE_MM:
            yield from recorded(one, swim=None)
        elif swim.at < minute + A_MOMENT:
            yield from (*recorded(one, swim=None), *moved(world, one.unit, swim.landing))
            yield from tell([one], "across the river")
