"""Troops taken together: a branch of the unit tree, or any list of units and branches."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import BODY, Unit, members
from companion.game.truth.world import World

LEAST_AGREEMENT = 0.5
"""Troops have a common front if the mean of their facings, as unit vectors, is this long."""


def troops_in(world: World, named: str | Iterable[str] | None) -> list[Unit]:
    """Each unit that is named, and each body's members on the map."""
    found: dict[str, Unit] = {}
    for unit in map(world.unit, [named] if isinstance(named, str) else named or ()):
        leaves = [leaf for leaf in members(world.units, unit) if leaf.place or unit.kind != BODY]
        if not leaves:
            raise Refused(f"{unit.name} has no troops on the map. Choose others.")
        found |= {leaf.id: leaf for leaf in leaves}
    return list(found.values())


def lineage(units: Mapping[str, Unit], unit: Unit) -> Iterator[Unit]:
    """The unit, and then each body that it lies in."""
    yield unit
    if unit.parent is not None:
        yield from lineage(units, units[unit.parent])


def branch_of(world: World, root: Unit) -> list[Unit]:
    """The unit or body, and all that lies in it, bodies too."""
    return [unit for unit in world.units.values() if any(one is root for one in lineage(world.units, unit))]


def commander(units: Mapping[str, Unit], unit: Unit) -> str | None:
    return next((one.seat for one in lineage(units, unit) if one.seat), None)


def as_one(world: World, troops: Iterable[Unit]) -> list[str]:
    """The names of these troops. A body is named in place of its members, if it has several and all are here."""
    named = {unit.id: unit for unit in troops}

    def is_whole(body: Unit) -> bool:
        present = {one.id for one in members(world.units, body) if one.place or one.id in named}
        return len(present) > 1 and present <= named.keys()

    highest = ([unit, *filter(is_whole, lineage(world.units, unit))][-1] for unit in named.values())
    return list({one.id: one.name for one in highest}.values())


def in_full(world: World, troops: Iterable[Unit]) -> str:
    names = as_one(world, troops)
    return ("; " if any("," in name for name in names) else ", ").join(names)


def in_short(world: World, troops: Iterable[Unit]) -> str:
    first, *others = as_one(world, troops)
    return f"{first} and others" if others else first


def middle(troops: Sequence[Unit]) -> Place:
    """Their centre, facing their common front, or the map's top if they have none."""
    x_mm, y_mm = (sum(axis) / len(troops) for axis in zip(*(one.position.xy for one in troops), strict=True))
    return Place(x_mm=x_mm, y_mm=y_mm, facing_deg=front_deg(troops) or 0)


def front_deg(troops: Sequence[Unit]) -> float | None:
    angles = [math.radians(one.position.facing_deg) for one in troops]
    east, north = sum(map(math.sin, angles)), sum(map(math.cos, angles))
    agreed = math.hypot(east, north) >= LEAST_AGREEMENT * len(troops)
    return round(math.degrees(math.atan2(east, north)), 2) % 360 if agreed else None


def carried(place: Place, start: Place, end: Place) -> Place:
    """Where a block comes to, when the formation that it stands in goes from `start` to `end`."""
    turn_deg = end.facing_deg - start.facing_deg
    spot = end.but(facing_deg=start.bearing_deg(place) + turn_deg).shifted(start.distance_mm(place))
    facing_deg = round(place.facing_deg + turn_deg, 2) % 360
    return Place(x_mm=round(spot.x_mm, 2), y_mm=round(spot.y_mm, 2), facing_deg=facing_deg)
