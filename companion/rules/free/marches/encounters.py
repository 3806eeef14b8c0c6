"""Who comes in sight of whom, or near to whom, while troops are on their way."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.game.field.heights.grid import Floats
from companion.game.field.sight import outlook
from companion.game.field.sighting.outlook import Flags
from companion.game.field.sighting.stands import gaps_mm, near_pairs
from companion.game.field.units import NEUTRAL
from companion.game.ruleset import Encounter, Sight
from companion.game.truth.world import World
from companion.rules.free.marches.journey import Journey
from companion.rules.free.marches.tracks import Tracks

STEP_MINUTES = 0.5
"""Two bodies of horse that gallop at each other close by less than the widest contact in this time."""


def encounters(world: World, journeys: Sequence[Journey], minutes: float, sight: Sight) -> Iterator[Encounter]:
    """In order of time. Each is told once for a body, and not if it held already at the start."""
    if (minutes := min(minutes, max((one.minutes for one in journeys), default=0))) <= 0:
        return
    world = replace(world, units={**world.units, **{unit.id: unit for one in journeys for unit in one.troops}})
    watch, start = _Watch(world, sight), world.clock.minute
    tracks = Tracks(watch.units, journeys, sight, start)
    last = tracks.at(0)
    watch.news(start, last, np.ones(len(last), bool))
    for step in range(1, math.ceil(minutes / STEP_MINUTES) + 1):
        passed = min(step * STEP_MINUTES, minutes)
        stands = tracks.at(passed)
        yield from watch.news(start + passed, stands, (stands != last).any(axis=1))
        last = stands


class _Watch:
    """It remembers what it has told, and looks again only along lines of which an end has moved."""

    def __init__(self, world: World, sight: Sight) -> None:
        self.units = [unit for unit in world.on_map() if unit.has_eyes and unit.side != NEUTRAL]
        self._ground, self._outlook, self._contact_paces = world.ground, outlook(world, sight), sight.contact_paces
        self._bodies = [world.units.get(unit.parent or "", unit) for unit in self.units]
        self._body_ids = np.array([body.id for body in self._bodies], str)
        self._sides = np.array([unit.side for unit in self.units], str)
        self._showing = np.array([not unit.secret for unit in self.units], bool)
        self._unseen = {unit.side: self._showing & (self._sides != unit.side) for unit in self.units}
        self._met: set[tuple[float, str, str]] = set()

    def news(self, minute: float, stands: Floats, moved: Flags) -> list[Encounter]:
        return [*self._sightings(minute, stands, moved), *self._contacts(minute, stands)]

    def _sightings(self, minute: float, stands: Floats, moved: Flags) -> Iterator[Encounter]:
        for side, unseen in self._unseen.items():
            own, seen = self._sides == side, np.zeros(len(stands), bool)
            for eyes, targets in ((own, unseen & moved), (own & moved, unseen & ~moved)):
                seen[targets] = self._outlook.nearest(stands[eyes], stands[targets])[1] >= 0
            for body in {self._bodies[n].id: self._bodies[n] for n in np.flatnonzero(seen)}.values():
                unseen &= self._body_ids != body.id
                yield Encounter(minute, "sight", f"{side.capitalize()} sights {body.name}", (body.id,))

    def _contacts(self, minute: float, stands: Floats) -> Iterator[Encounter]:
        widest_mm = self._ground.mm(max(self._contact_paces, default=0))
        pairs: list[tuple[int, int, float]] = []
        for side in self._unseen:
            ones, others = (np.flatnonzero(self._showing & them) for them in (self._sides == side, self._sides < side))
            ones_near, others_near = near_pairs(stands[ones], stands[others], widest_mm)
            if len(ones_near):
                ones, others = ones[ones_near], others[others_near]
                apart_mm = gaps_mm(stands[ones], stands[others])
                pairs += zip(ones.tolist(), others.tolist(), apart_mm.tolist(), strict=True)
        for paces in self._contact_paces:
            reach_mm = round(self._ground.mm(paces), 6)
            for one, other in ((self._bodies[n], self._bodies[m]) for n, m, mm in sorted(pairs) if mm <= reach_mm):
                if (paces, one.id, other.id) not in self._met:
                    self._met.add((paces, one.id, other.id))
                    text = f"{one.name} and {other.name} come within {self._ground.in_words(paces)}"
                    yield Encounter(minute, "contact", text, (one.id, other.id))
