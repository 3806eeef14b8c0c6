"""When a dispatch falls due. Its courier makes for wherever its addressee is now, so that time may change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from companion.game.field.terrain import XY
from companion.game.field.units import Unit, members
from companion.game.identity import Very
from companion.game.knowing.fog.stations import place_of, with_her
from companion.game.post.letter import Letter
from companion.game.post.ways import way
from companion.game.ruleset import Encounter, RuleSet
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import BY_THE_UMPIRE, INVENTED, Step
from companion.game.truth.world import World, time_of_day

RIDES_REMEMBERED = 1024


@dataclass(frozen=True)
class Ride:
    due_minute: float | None
    """None if a commander's dispatch, or one for troops, has an end off the map. It waits for the umpire."""
    points: tuple[XY, ...] = ()
    working: tuple[Step, ...] = ()

    def at(self, share: float) -> XY | None:
        legs = list(pairwise(self.points))
        left_mm = min(max(share, 0), 1) * sum(math.dist(*leg) for leg in legs)
        for (x, y), (to_x, to_y) in legs:
            if left_mm <= (leg_mm := math.hypot(to_x - x, to_y - y)) and leg_mm:
                return x + (to_x - x) * left_mm / leg_mm, y + (to_y - y) * left_mm / leg_mm
            left_mm -= leg_mm
        return self.points[-1] if self.points else None


def addressee(world: World, letter: Letter) -> list[Unit]:
    if letter.seat is not None:
        return with_her(world, letter.seat, letter.side)
    troops = world.units.get(letter.unit or "")
    return members(world.units, troops) if troops else []


def ride(rules: RuleSet, world: World, letter: Letter, end: XY | None = None) -> Ride:
    """`end` stands in for the addressee's true place."""
    desk, start = Desk(rules.tables), letter.paper.place
    if end is None and (troops := [one for one in addressee(world, letter) if one.place]):
        # An order to a body is given to its nearest troops.
        nearest = min(troops, key=lambda one: math.dist(one.position.xy, start or (0, 0)))
        end = place_of(troops if letter.seat else [nearest])
    points = _points(world, (start, *letter.via, end), desk) if start and end else ()
    if letter.due_minute is not None:
        desk.note("Due", time_of_day(letter.due_minute), BY_THE_UMPIRE)
        return Ride(letter.due_minute, points, tuple(desk.working))
    if not points:
        # A commander who has lost all her troops must still be told so.
        waits = letter.author or (start and letter.seat is None)
        return Ride(None if waits else letter.minute)
    paces = world.ground.paces(sum(math.dist(*leg) for leg in pairwise(points)))
    minutes, working = _timed(Very([rules]), paces, letter.means or rules.info.means[0])
    return Ride(letter.minute + minutes, points, (*desk.working, *working))


def next_due(rules: RuleSet, world: World, letter: Letter) -> float | None:
    """When it arrives, or if it has, when its seal is broken."""
    return letter.paper.opens_minute if letter.stage == "sealed" else ride(rules, world, letter).due_minute


def falling_due(rules: RuleSet, world: World) -> Iterator[Encounter]:
    """So that time which is left to run stops for them."""
    for letter in (one for one in world.letters.values() if one.on_its_way):
        if (minute := next_due(rules, world, letter)) is not None:
            yield Encounter(minute, "due", f"A dispatch falls due for {letter.paper.addressee or letter.reader}", ())


@lru_cache(RIDES_REMEMBERED)
def _timed(very: Very[RuleSet], paces: float, means: str) -> tuple[float, tuple[Step, ...]]:
    (rules,) = very.objects
    desk = Desk(rules.tables)
    return rules.ride(paces, means, desk), tuple(desk.working)


def _points(world: World, stops: tuple[XY, ...], desk: Desk) -> tuple[XY, ...]:
    points = [stops[0]]
    for start, end in pairwise(stops):
        found = way(world.ground, start, end)
        if found is None:
            desk.note("Way", "there is none by land, so he is taken to cross the water", INVENTED)
        elif len(found) > 2:
            straight = world.ground.in_words(world.ground.paces(math.dist(start, end)))
            desk.note("Way", f"round water or marsh; as the crow flies it is {straight}", INVENTED)
        points += (found or (start, end))[1:]
    return tuple(points)
