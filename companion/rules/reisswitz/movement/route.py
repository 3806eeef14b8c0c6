"""The ground that a straight march crosses."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from companion.game.field.relief import slopes_deg
from companion.game.field.terrain import XY, Feature
from companion.rules.reisswitz.movement.engineering import BROKEN_BRIDGE, PONTOON_BRIDGE
from companion.rules.reisswitz.movement.march import Going
from companion.rules.reisswitz.survey import in_paces, line, shape
from companion.rules.reisswitz.troops import Troops

WORST_FIRST: tuple[Going, ...] = ("water", "swamp", "dense-wood", "light-wood")


_Reach = tuple[Going, float, float]
"""A kind of ground, and from what share of the way to what share it lies."""


@dataclass(frozen=True)
class Route:
    paces: dict[Going, float]
    """On each kind of ground, the worst first."""
    over_a_bridge: bool
    slopes: Sequence[float] = (0.0,)
    """Of each of its equal stretches."""
    reaches: Sequence[_Reach] = ()
    """Where the ground is not open."""

    @property
    def length(self) -> float:
        return round(sum(self.paces.values()), 1)

    def parts(self) -> dict[tuple[Going, float], float]:
        """The paces on each kind of ground at each slope."""
        count = len(self.slopes)
        if count == 1:
            return {(going, self.slopes[0]): paces for going, paces in self.paces.items()}
        parts, stretch_paces = defaultdict[tuple[Going, float], float](float), self.length / count
        for n, slope in enumerate(self.slopes):
            parts["open", slope] += stretch_paces
            for going, first, last in self.reaches:
                if (share := min(last * count, n + 1) - max(first * count, n)) > 0:
                    parts[going, slope] += share * stretch_paces
                    parts["open", slope] -= share * stretch_paces
        return parts


def route(troops: Troops, start: XY, end: XY) -> Route:
    """Near a road or a bridge the ground counts as open."""
    ground, track = troops.world.ground, line(start, end)
    slopes, length = slopes_deg(ground, start, end), in_paces(ground, math.dist(start, end))
    if not (features := ground.terrain.touching(track, ("wood", "marsh", "water", "stream"))):
        return Route({"open": length}, False, slopes)
    verge_mm, least_mm = ground.mm(troops.tables["route.road-paces"].value), troops.tables["map.contact-mm"].value
    ways = ground.terrain.near(track, verge_mm, ("road", "bridge"))
    pontoons = _works(troops, PONTOON_BRIDGE)
    bridges = [way.shape for way in ways if way.kind == "bridge"] + pontoons
    rough = track
    if ways or pontoons:
        roadside = shapely.union_all([_verge(way.shape, verge_mm) for way in ways])
        broken = shapely.union_all([_verge(site, 2 * verge_mm) for site in _works(troops, BROKEN_BRIDGE)])
        # Pontoons serve even beside a broken bridge.
        served = shapely.union_all([_verge(bridge, verge_mm) for bridge in pontoons])
        rough = track.difference(roadside.difference(broken).union(served))
    paces, reaches = dict[Going, float](), list[_Reach]()
    for going in WORST_FIRST:
        if not (areas := [feature.shape for feature in features if _going(feature) == going]):
            continue
        area = areas[0] if len(areas) == 1 else shapely.union_all(areas)
        if (crossed := rough.intersection(area)).length > least_mm:
            paces[going] = in_paces(ground, crossed.length)
            for part in shapely.get_parts(crossed):
                shares = [math.dist(start, xy) / track.length for xy in shapely.get_coordinates(part)]
                reaches.append((going, min(shares), max(shares)))
        rough = rough.difference(area)
    paces["open"] = max(round(length - sum(paces.values()), 1), 0)
    waters = [feature.shape.intersection(track) for feature in features if feature.kind in ("water", "stream")]
    bridged = any(bridge.distance(water) <= verge_mm for bridge in bridges for water in waters)
    return Route(paces, bridged, slopes, reaches)


@lru_cache(512)
def _verge(way: BaseGeometry, verge_mm: float) -> BaseGeometry:
    return way.buffer(verge_mm)


def _works(troops: Troops, kind: str) -> list[BaseGeometry]:
    return [shape(unit) for unit in troops.world.on_map() if unit.kind == kind]


def _going(feature: Feature) -> Going | None:
    if feature.kind == "wood":
        return "dense-wood" if feature.properties.get("dense") else "light-wood"
    return "swamp" if feature.kind == "marsh" else "water" if feature.kind == "water" else None
