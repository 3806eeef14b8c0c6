"""The move's timed phases."""

from pydantic import Field

from companion.game.ruleset import Command, Due
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.game.seats import Right
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import Clock

BUSINESS = {
    "consider": "Write signals and lay mines",
    "first-half": "Ships go the first half of their move",
    "fire": "Fire at the targets",
    "damage": "Settle the damage, with the clock stopped",
    "second-half": "Ships finish their move",
}
PHASES = tuple(BUSINESS)
TIMED = tuple(phase for phase in PHASES if phase != "damage")
NOW = "now"
HANDS_OFF = "hands_off"
"""Attribute of the game: a half-move's time has run, and the clock waits for the camera."""


class Buzzer(Command):
    """The host gives it when a phase's time has run. No seat can send it."""

    type, right = "buzzer", Right.TABLE


class Elapsed(Arguments):
    seconds: Amount = Field(title="Seconds run", description="Since the game began, without the stops for damage.")


def clock(args: Elapsed, desk: Desk) -> Result:
    lengths = {phase: desk.tables[f"clock.{phase}"] for phase in TIMED}
    moves_done, into_move = divmod(args.seconds, sum(length.value for length in lengths.values()))
    ends = 0.0
    for phase, length in lengths.items():
        begins, ends = ends, ends + length.value
        desk.note(phase.capitalize(), f"from {number(begins)} to {number(ends)} seconds into each move", length)
        if into_move < ends:
            break
    move, left = int(moves_done) + 1, ends - into_move
    desk.summary = f"Move {move}, {phase}: {number(left)} seconds left."
    return {"move": move, "phase": phase, "left": left}


def end_of_phase(now: Clock, tables: Tables) -> Due | None:
    if now.phase not in TIMED:
        return None
    return Due(f"{now.turn} {now.phase}", tables[f"clock.{now.phase}"].value, Buzzer())


def announcement(phase: str) -> AttributesSet:
    return AttributesSet(unit=None, attrs={NOW: BUSINESS[phase]})


CLOCK = Procedure("clock", "The clock", Elapsed, clock)
