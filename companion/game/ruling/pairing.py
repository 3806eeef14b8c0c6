"""Who can fire on whom: each unit's enemies in sight and in reach, and the one that it would choose."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from companion.game.field.geometry import Place, Size, footprint, front_middle, turn_deg
from companion.game.field.sight import in_dead_ground, seen_by
from companion.game.field.units import AIM, NEUTRAL, UNDER, Unit
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.ruleset import Sight
from companion.game.truth.world import Ground, World

AIMS_TRIED = 6
"""How many of the nearest enemies are tried for a clear line."""
ONLOOKERS = MARKER_KINDS | {"commander"}


def range_paces(ground: Ground, firers: Sequence[Unit], targets: Sequence[Unit]) -> float:
    """The least from the middle of a firer's front to a target's edge."""
    gaps_mm = (shapely.distance(front_middle(one.position, one.size_mm), _outlines(targets)).min() for one in firers)
    return round(ground.paces(float(min(gaps_mm))), 1)


class Pairing:
    def __init__(self, world: World, reach_paces: Mapping[str, float], sight: Sight | None) -> None:
        self._world, self._reach_paces, self._sight = world, reach_paces, sight
        self._blocks = [one for one in world.on_map() if UNDER not in one.attrs and one.has_eyes]
        self._index = shapely.STRtree(_outlines(self._blocks))
        self._seen = {side: seen_by(world, side, sight) for side in {world.units[one].side for one in reach_paces}}
        self._in_reach: dict[str, dict[str, float]] = {}

    def in_reach(self, firer: Unit) -> dict[str, float]:
        """The paces to each enemy that its side sees and it can reach, the nearest first."""
        if firer.id not in self._in_reach:
            self._in_reach[firer.id] = self._survey(firer) if firer.id in self._reach_paces else {}
        return self._in_reach[firer.id]

    def aim(self, firer: Unit) -> Unit | None:
        """As it has been told; or else at the nearest troops that it has a clear line to, or at the nearest."""
        if (ordered := firer.attrs.get(AIM)) in self.in_reach(firer):
            return self._world.units[ordered]
        enemies = (self._world.units[one] for one in self.in_reach(firer))
        tried = [one for one in enemies if one.kind not in ONLOOKERS][:AIMS_TRIED]
        return next((one for one in tried if not self.hindrance(firer, one)), tried[0] if tried else None)

    def hindrance(self, firer: Unit, target: Unit) -> str | None:
        start, end = firer.position, target.position
        if start.xy == end.xy:
            return None
        if abs(turn_deg(start.facing_deg, start.bearing_deg(end))) > 90:
            return "the target is behind the firer"
        if self._sight and in_dead_ground(self._world.ground, firer, target, self._sight):
            return "a crest lies in the line of fire"
        if self._world.ground.terrain.cover_crossed(start.xy, end.xy).between_mm:
            return "a wood or village lies in the line of fire"
        crossed = (
            self._blocks[n] for n in sorted(self._index.query(shapely.LineString([start.xy, end.xy]), "crosses"))
        )
        between = (one for one in crossed if one.id not in (firer.id, target.id) and one.kind not in ONLOOKERS)
        return next((f"{one.name} stands in the line of fire" for one in between), None)

    def _survey(self, firer: Unit) -> dict[str, float]:
        ground, muzzle = self._world.ground, front_middle(firer.position, firer.size_mm)
        within = self._index.query(muzzle, "dwithin", ground.mm(self._reach_paces[firer.id] + 0.05))
        near = [n for n in within if self._blocks[n].id in self._seen[firer.side] and self._blocks[n].side != NEUTRAL]
        gaps_mm = shapely.distance(muzzle, self._index.geometries.take(near)) if near else ()
        found = [(round(ground.paces(float(mm)), 1), self._blocks[n]) for n, mm in zip(near, gaps_mm, strict=True)]
        # Along a line of blocks several are as near by their edges, and the one opposite should be taken.
        found.sort(key=lambda one: (one[0], math.dist(one[1].position.xy, firer.position.xy)))
        return {unit.id: paces for paces, unit in found}


@lru_cache(4096)
def outline(place: Place, size_mm: Size) -> BaseGeometry:
    """A unit with no block is a point."""
    return footprint(place, size_mm) if all(size_mm) else shapely.Point(place.xy)


def _outlines(units: Sequence[Unit]) -> list[BaseGeometry]:
    return [outline(one.position, one.size_mm) for one in units]
