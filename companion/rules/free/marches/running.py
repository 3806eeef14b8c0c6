"""Letting time pass: the troops follow their routes, and the umpire is told what came of it."""

import math
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Annotated, Protocol

from pydantic import Field

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.post.rides import falling_due
from companion.game.ruleset import Command, Encounter, RuleSet, Sight, Verdict
from companion.game.ruling.working import INVENTED, Ruling, Step
from companion.game.seats import Right
from companion.game.truth.change import changed
from companion.game.truth.events import Ruled, WorldEvent
from companion.game.truth.world import Clock, World, time_of_day
from companion.rules.free.marches.encounters import encounters
from companion.rules.free.marches.journey import Journey, Marching, straight
from companion.rules.free.marches.routes import journeys, marched

LONGEST_WATCH_MINUTES = 240
"""Encounters are looked for this far ahead, since each half minute costs a test of sight."""
FIRST_LOOKS_MINUTES = (3, 20)
"""Something usually happens soon, and then the rest of every route need not be worked out."""
RECKONED = INVENTED.but(caveat="an even march")
ENDS = {"arrives": "reaches the end of its route", "halts": "is stopped by the ground"}


class Timekeeping(Marching, RuleSet, Protocol):
    @property
    def sight(self) -> Sight: ...

    def coming(self, world: World) -> Sequence[Encounter]: ...

    def set_clock(self, world: World, clock: Clock, marched_mm: Mapping[str, float]) -> Sequence[WorldEvent]: ...


class RunOn(Command):
    """Ends the turn at the next event, or after `minutes` if there is none by then."""

    type, right = "run-on", Right.JUDGE
    minutes: Annotated[float, Field(strict=True, ge=0.5, le=LONGEST_WATCH_MINUTES)] = 120


def go_on(rules: Timekeeping, world: World, clock: Clock) -> list[WorldEvent]:
    minutes = clock.minute - world.clock.minute
    if minutes <= 0:
        return list(rules.set_clock(world, clock, {}))
    made = journeys(rules, world, minutes, rules.info.minutes_of(world.clock), {})
    met = encounters(world, made, min(minutes, LONGEST_WATCH_MINUTES), rules.sight)
    return _passed(rules, world, clock, made, [*met, *_ends(world, made)])


def run_on(rules: Timekeeping, world: World, command: RunOn) -> Verdict:
    for most in (*(ahead for ahead in FIRST_LOOKS_MINUTES if ahead < command.minutes), command.minutes):
        minutes, made, foreseen = _to_the_next_event(rules, world, most)
        if minutes < most:
            break
    clock = world.clock.but(minute=world.clock.minute + minutes, turn=world.clock.turn + 1, phase=rules.info.phases[0])
    return Verdict(f"running on to {time_of_day(clock.minute)}", _passed(rules, world, clock, made, foreseen))


def _to_the_next_event(rules: Timekeeping, world: World, most: float) -> tuple[float, list[Journey], list[Encounter]]:
    start = world.clock.minute
    made = journeys(rules, world, most, rules.info.minutes_of(world.clock), {})
    coming = (*rules.coming(world), *falling_due(rules, world))
    foreseen = [*_ends(world, made), *(one for one in coming if one.minute > start)]
    if not (made or foreseen):
        raise Refused("Nobody is on the march, and nothing is due. Give a body a route, or go on by a turn.")
    minutes = min([most, *(max(math.ceil(one.minute - 1e-6), math.floor(start) + 1) - start for one in foreseen)])
    met = encounters(world, made, minutes, rules.sight)
    if first := next(met, None):
        foreseen += [first, *takewhile(lambda one: one.minute == first.minute, met)]
        minutes = first.minute - start
    return minutes, made, foreseen


def foresee(rules: Timekeeping, world: World, proposed: Mapping[str, Place]) -> list[Encounter]:
    """What happens on the way in this turn: to the blocks that have moved, and to the troops that have routes."""
    minutes = rules.info.minutes_of(world.clock)
    made = [one for one in journeys(rules, world, minutes, minutes, proposed) if not one.waypoints[0].minutes]
    on_routes = {unit.id for one in made for unit in one.troops}
    moves = [(one, world.start_of(one), proposed.get(one.id, one.position)) for one in world.on_map()]
    by_hand = [
        straight(rules, world, unit, start, end, minutes)
        for unit, start, end in moves
        if start.xy != end.xy and unit.id not in on_routes
    ]
    longest = min(max([minutes, *(one.minutes for one in by_hand)]), LONGEST_WATCH_MINUTES)
    return list(encounters(world, [*(one.cut(minutes) for one in made), *by_hand], longest, rules.sight))


def _ends(world: World, made: Sequence[Journey]) -> list[Encounter]:
    return [
        Encounter(world.clock.minute + one.minutes, one.end, f"{one.marcher.name} {ENDS[one.end]}", (one.marcher.id,))
        for one in made
        if one.end
    ]


def _passed(
    rules: Timekeeping, world: World, clock: Clock, made: list[Journey], foreseen: Sequence[Encounter]
) -> list[WorldEvent]:
    minutes = clock.minute - world.clock.minute
    events = marched(world, made, minutes)
    marched_mm = {unit.id: mm for one in made if (mm := one.distance_mm(minutes)) for unit in one.troops}
    events += rules.set_clock(changed(world, events), clock, marched_mm)
    happened = sorted((one for one in foreseen if one.minute <= clock.minute + 1e-6), key=lambda one: one.minute)
    return [*events, Ruled(ruling=_account(clock, happened))] if happened else events


def _account(clock: Clock, happened: Sequence[Encounter]) -> Ruling:
    steps = [Step(label=time_of_day(one.minute), text=one.text, **RECKONED.plain()) for one in happened]
    more = f", and {len(steps) - 1} more" if len(steps) > 1 else ""
    return Ruling(
        procedure="clock",
        title="On the way",
        units=(),
        targets=(),
        args={},
        dice=(),
        result={"events": [one.plain() for one in happened]},
        summary=f"{steps[0].label} {steps[0].text}{more}",
        working=tuple(steps),
        turn=clock.turn,
        time=time_of_day(clock.minute),
    )
