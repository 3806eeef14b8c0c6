"""What the map says of troops: distances, contact, cover and the way that they are taken."""

from collections.abc import Iterable, Sequence

from shapely import LineString, STRtree
from shapely.geometry.base import BaseGeometry

from companion.game.field.geometry import front_middle, turn_deg
from companion.game.ruling.pairing import outline
from companion.game.truth.world import METRES_A_PACE, METRES_A_YARD, Ground, World
from companion.rules.totten.forces.troops import Troops

PACES_A_YARD = METRES_A_YARD / METRES_A_PACE
YARDS_A_MILE = 1760
ENTRENCHMENTS = ("shelter-trench", "breastwork")
PONTOON_BRIDGE = "pontoon-bridge"


def mm_of(ground: Ground, yards: float) -> float:
    return ground.mm(yards * PACES_A_YARD)


def shape(troops: Troops) -> BaseGeometry:
    return outline(troops.unit.position, troops.unit.size_mm)


def gap_yards(these: Iterable[Troops], those: Sequence[Troops]) -> float:
    """Between nearest edges."""
    return those[0].world.ground.yards(min(shape(one).distance(shape(other)) for one in these for other in those))


def range_yards(firer: Troops, target: Troops) -> float:
    """From the middle of the firer's front to the nearest point of the target."""
    return firer.world.ground.yards(front_middle(firer.unit.position, firer.unit.size_mm).distance(shape(target)))


def off_the_front_deg(troops: Troops, enemy: Troops) -> float:
    """Where the enemy stands: 0 straight ahead of these troops, 180 straight behind."""
    here = troops.unit.position
    return abs(turn_deg(here.facing_deg, here.bearing_deg(enemy.unit.position)))


def nearest_enemies(troops: Sequence[Troops]) -> dict[str, tuple[Troops, float]]:
    """For each, the nearest of another side among them, and the yards to it."""
    found = {}
    for side in {one.side for one in troops}:
        own, others = [one for one in troops if one.side == side], [one for one in troops if one.side != side]
        if others:
            index = STRtree([shape(one) for one in others])
            pairs, gaps_mm = index.query_nearest([shape(one) for one in own], return_distance=True, all_matches=False)
            for (n, other), gap_mm in zip(pairs.T, gaps_mm, strict=True):
                found[own[n].id] = others[other], own[n].world.ground.yards(float(gap_mm))
    return found


def things(world: World, kinds: Sequence[str]) -> list[BaseGeometry]:
    return [outline(unit.position, unit.size_mm) for unit in world.on_map() if unit.kind in kinds]


def is_entrenched(troops: Troops) -> bool:
    beside_mm = mm_of(troops.world.ground, troops.tables["map.beside-yards"].value)
    return any(work.distance(shape(troops)) <= beside_mm for work in things(troops.world, ENTRENCHMENTS))


def cover_of(troops: Troops, enemy: Troops | None) -> str | None:
    """The best that it has: `entrenched`, `wall` or `wood`. A village counts as walls."""
    if is_entrenched(troops):
        return "entrenched"
    ground, here = troops.world.ground, troops.unit.position
    kinds = {feature.kind for feature in ground.terrain.at(here.xy)}
    if enemy and enemy.unit.position.xy != here.xy:
        near = shape(troops).buffer(mm_of(ground, troops.tables["map.beside-yards"].value))
        toward = LineString([here.xy, enemy.unit.position.xy]).intersection(near)
        kinds |= {feature.kind for feature in ground.terrain.touching(toward, ("wall",))}
    return "wall" if kinds & {"wall", "village"} else "wood" if "wood" in kinds else None


def is_night(troops: Troops) -> bool:
    dusk, dawn = troops.tables["map.night-hours"].value
    return bool((troops.world.clock.minute / 60 - dusk) % 24 < (dawn - dusk) % 24)
