"""The umpire's hand on the blocks and the clock, whatever the rules say."""

import math
import re
from typing import Annotated

from pydantic import Field

from companion.errors import BadInput, Refused
from companion.game.field.bodies import carried, in_short, middle, troops_in
from companion.game.field.drawing_up import drawn_up
from companion.game.field.geometry import Place
from companion.game.field.units import BODY, UNDER, Unit, members
from companion.game.proposing.stacks import moved, moved_together, stacked_under
from companion.game.ruleset import Command, Coordinate, Name, RuleInfo, Verdict
from companion.game.ruling.working import number
from companion.game.seats import Right
from companion.game.truth.events import AttributesSet, ClockSet, Placed, WorldEvent
from companion.game.truth.world import MINUTES_A_DAY, Clock, TurnMinutes, World, time_of_day
from companion.game.values import hint


class PlaceUnit(Command):
    type, right = "place", Right.JUDGE
    unit: Name
    x_mm: Coordinate
    y_mm: Coordinate
    facing_deg: Coordinate | None = None


class Shift(Command):
    """Moves units and bodies as they stand to one another, and wheels them about their middle."""

    type, right = "shift", Right.JUDGE
    units: Annotated[tuple[Name, ...], Field(min_length=1, max_length=2000)]
    dx_mm: Coordinate = 0
    dy_mm: Coordinate = 0
    turn_deg: Coordinate = 0


class RemoveUnit(Command):
    """Takes a unit off the map. It keeps its record, and can be placed again."""

    type, right = "remove", Right.JUDGE
    unit: Name


class Stack(Command):
    """Puts `unit` under `target`, where the camera cannot see it. It then moves with the top block."""

    type, right = "stack", Right.JUDGE
    unit: Name
    target: Name


class Advance(Command):
    """Goes to the next phase, to a named phase of this turn, to the start of a later turn, or to a time of day."""

    type, right = "advance", Right.TABLE
    phase: Name | None = None
    turns: Annotated[int, Field(strict=True, ge=1, le=720)] | None = None
    time: Name | None = None


class TurnLength(Command):
    """For this turn and those after it."""

    type, right = "turn-length", Right.JUDGE
    minutes: Annotated[TurnMinutes, Field(strict=True)]


def place(world: World, command: PlaceUnit) -> Verdict:
    unit = world.unit(command.unit)
    if unit.kind == BODY and (waiting := members(world.units, unit)) and not any(one.place for one in waiting):
        places = drawn_up(waiting, world.ground, command.x_mm, command.y_mm, command.facing_deg)
        return Verdict(f"setting out of {unit.name}", moved_together(world, places))
    troops = troops_in(world, unit.id)
    start = middle(troops) if unit.kind == BODY else unit.place
    kept_deg = start.facing_deg if start else 0.0
    facing_deg = kept_deg if command.facing_deg is None else command.facing_deg % 360
    spot = Place(x_mm=command.x_mm, y_mm=command.y_mm, facing_deg=facing_deg)
    events = _in_formation(world, troops, spot) if unit.kind == BODY else moved(world, unit, spot)
    return Verdict(f"move of {unit.name}", events)


def shift(world: World, command: Shift) -> Verdict:
    troops = troops_in(world, command.units)
    start = middle(troops)
    x_mm, y_mm = start.x_mm + command.dx_mm, start.y_mm + command.dy_mm
    spot = Place(x_mm=x_mm, y_mm=y_mm, facing_deg=start.facing_deg + command.turn_deg)
    return Verdict(f"move of {in_short(world, troops)}", _in_formation(world, troops, spot))


def _in_formation(world: World, troops: list[Unit], spot: Place) -> list[WorldEvent]:
    start = middle(troops)
    return moved_together(world, {one.id: carried(one.position, start, spot) for one in troops})


def remove(world: World, command: RemoveUnit) -> Verdict:
    gone = dict.fromkeys(one.id for one in troops_in(world, command.unit))
    return Verdict(f"removal of {world.unit(command.unit).name}", moved_together(world, gone))


def stack(world: World, command: Stack) -> Verdict:
    unit, target = _troops(world, command.unit), _troops(world, command.target)
    top = world.units.get(target.attrs.get(UNDER, ""), target)
    if top.id == unit.id or top.side != unit.side:
        raise Refused("A block can lie only under another of its own side. Choose such a block.")
    events: list[WorldEvent] = []
    for one in [unit, *stacked_under(world, unit)]:
        events += [Placed(unit=one.id, place=top.position), AttributesSet(unit=one.id, attrs={UNDER: top.id})]
    return Verdict(f"stacking of {unit.name}", events)


def turn_length(world: World, command: TurnLength) -> Verdict:
    clock = world.clock.but(turn_minutes=command.minutes)
    return Verdict(f"turn of {number(command.minutes)} minutes", [ClockSet(clock=clock)])


def advance(world: World, command: Advance, info: RuleInfo) -> Verdict:
    clock = advanced(world.clock, command, info)
    label = f"step to {clock.phase}".replace("-", " ")
    if clock.minute < world.clock.minute:
        label = f"setting back to {time_of_day(clock.minute)}"
    elif clock.turn != world.clock.turn:
        label = f"advance to {time_of_day(clock.minute)}"
    return Verdict(label, [ClockSet(clock=clock)])


def advanced(clock: Clock, command: Advance, info: RuleInfo) -> Clock:
    if [command.phase, command.turns, command.time].count(None) < 2:
        raise BadInput("`advance` takes `phase` or `turns` or `time`. Give only one of them.")
    if command.time is not None:
        return _set_to(clock, command.time, info)
    if command.phase is not None:
        if command.phase not in info.phases:
            raise BadInput(f"This game has no such phase; {hint(command.phase, list(info.phases))}")
        return clock.but(phase=command.phase)
    if command.turns is None and clock.phase != info.phases[-1]:
        return clock.but(phase=info.phases[info.phases.index(clock.phase) + 1])
    turns = command.turns or 1
    return clock.but(
        minute=clock.minute + turns * info.minutes_of(clock), turn=clock.turn + turns, phase=info.phases[0]
    )


def _set_to(clock: Clock, time: str, info: RuleInfo) -> Clock:
    """To the nearest such time. Going on, the turns between pass; going back only corrects the clock."""
    found = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", time)
    if not found:
        raise BadInput(f"{time!r} is not a time of day. Write it from 00:00 to 23:59.")
    if not info.umpired:
        raise Refused(f"In {info.title} the clock follows the turns. Go on with `advance` alone.")
    of_the_day = 60 * int(found[1]) + int(found[2])
    days = max(0, math.floor((clock.minute - of_the_day) / MINUTES_A_DAY + 0.5))
    minute = of_the_day + days * MINUTES_A_DAY
    if minute == clock.minute:
        raise Refused(f"It is {time_of_day(minute)} already. Give another time.")
    if minute < clock.minute:
        return clock.but(minute=float(minute))
    turns = math.ceil((minute - clock.minute) / info.minutes_of(clock))
    return clock.but(minute=float(minute), turn=clock.turn + turns, phase=info.phases[0])


def _troops(world: World, unit_id: str) -> Unit:
    unit = world.unit(unit_id)
    if unit.kind == BODY:
        raise Refused(f"{unit.name} is a body of troops, and has no block of its own. Name one of its units.")
    return unit
