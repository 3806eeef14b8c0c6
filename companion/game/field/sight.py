"""Who sees whom: a limit of distance between nearest edges, and crests and cover on the line between centres."""

import math
from collections.abc import Container, Iterable

import numpy as np

from companion.game.field.relief import relief
from companion.game.field.sighting.memory import nearest_eyes
from companion.game.field.sighting.outlook import Outlook, Rays
from companion.game.field.sighting.stands import Stand, stand, stature_m
from companion.game.field.terrain import XY
from companion.game.field.units import EXPOSED_UNTIL, Unit
from companion.game.ruleset import Sight
from companion.game.truth.world import Ground, World

VISIBILITY = "visibility_paces"
"""Attribute of the game: how far anybody sees in this light and weather, in place of the usual limit."""


def seen_by(world: World, side: str | None, sight: Sight | None, among: Container[str] | None = None) -> set[str]:
    """The units, not its own, that a side sees now."""
    others = [unit for unit in world.on_map() if unit.side != side and not unit.secret]
    others = others if among is None else [unit for unit in others if unit.id in among]
    if sight is None:
        return {unit.id for unit in others}
    return set(seen_from(world, (unit for unit in world.units.values() if unit.side == side), others, sight))


def seen_from(world: World, eyes: Iterable[Unit], targets: Iterable[Unit], sight: Sight) -> dict[str, float]:
    """The paces to each target that is seen, from the nearest eye that sees it.

    What is off the map neither sees nor is seen, a thing sees nothing, and what is secret is never seen.
    """
    lookouts = frozenset(stand(unit, sight) for unit in eyes if unit.place is not None and unit.has_eyes)
    sought = {one.id: as_target(world, one, sight) for one in targets if one.place is not None and not one.secret}
    if not (lookouts and sought):
        return {}
    found, paces_a_mm = nearest_eyes(outlook(world, sight), lookouts, sought.values()), world.ground.paces(1)
    return {key: round(one[0] * paces_a_mm, 1) for key, target in sought.items() if (one := found[target])}


def crest_between(ground: Ground, start: XY, end: XY, start_m: float, end_m: float) -> bool:
    """Whether the ground rises above the line between two points that are so high over it."""
    (start, start_m), (end, end_m) = sorted([(start, start_m), (end, end_m)])
    rays = Rays(relief(ground), *(np.array([one], float) for one in (start, end, start_m, end_m)))
    return len(rays.crested(np.zeros(1, np.intp))) > 0


def in_dead_ground(ground: Ground, eye: Unit, target: Unit, sight: Sight) -> bool:
    return crest_between(ground, eye.position.xy, target.position.xy, stature_m(eye, sight), stature_m(target, sight))


def limit_paces(world: World, sight: Sight) -> float:
    """How far troops see over open ground at this hour."""
    usual = sight.paces if world.ground.sight_paces is None else world.ground.sight_paces
    return float(usual if (set_paces := world.attrs.get(VISIBILITY)) is None else set_paces)


def outlook(world: World, sight: Sight) -> Outlook:
    ground = world.ground
    limit_mm, in_cover_mm = (round(ground.mm(paces), 6) for paces in (limit_paces(world, sight), sight.in_cover_paces))
    return Outlook(relief(ground), ground.terrain.cover, limit_mm, in_cover_mm, sight.cover_m)


def as_target(world: World, unit: Unit, sight: Sight) -> Stand:
    return stand(unit, sight, unit.attrs.get(EXPOSED_UNTIL, -math.inf) >= world.clock.minute)
