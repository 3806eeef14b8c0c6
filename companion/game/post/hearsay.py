"""What the umpire makes up, put in the very form that the truth would have."""

import math
from collections.abc import Sequence
from contextlib import suppress

from companion.errors import CompanionError
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.knowing.fog.masks import TROOPS
from companion.game.knowing.fog.words import ARMS, counted
from companion.game.post.commands import Told
from companion.game.post.letter import Letter, Reported
from companion.game.post.rides import ride
from companion.game.setup import Game
from companion.game.truth.state import State


def told(game: Game, side: str, seen_from: XY | None, troops: Sequence[Told]) -> tuple[Reported, ...]:
    enemy = next((seat.side for seat in game.players if seat.side != side), None) or side
    return tuple(_as_seen(game, one.side or enemy, seen_from, one) for one in troops)


def dated_back(game: Game, state: State, letter: Letter) -> Letter:
    """To arrive now. True dispatches are written only at times at which the clock has stood."""
    now = letter.minute
    minutes = (ride(game.rules, state.world, letter).due_minute or now) - now
    stood = [*(step.before.clock.minute for step in state.steps), now]
    written = max((minute for minute in stood if minute + minutes <= now), default=min(stood))
    return letter.but(minute=written, due_minute=min(written + minutes, now))


def _as_seen(game: Game, side: str, seen_from: XY | None, one: Told) -> Reported:
    """Unless he has given the words, they have the detail that such a distance allows."""
    kind, words, tables = one.kind, one.words or ARMS.get(one.kind, one.kind), game.rules.tables
    if seen_from and not one.words and kind != TROOPS:
        paces = game.ground.paces(math.dist(seen_from, (one.x_mm, one.y_mm)))
        if paces > tables["sight.arm-paces"].value:
            kind = words = TROOPS
        elif paces <= tables["sight.detail-paces"].value:
            with suppress(CompanionError):  # These rules may know no such troops.
                usual = game.rules.muster(game.ground, Unit(id="", name="", side=side, kind=kind), {})
                words = counted(1, game.rules.looks(usual))
    return Reported(side=side, kind=kind, words=words, x_mm=round(one.x_mm), y_mm=round(one.y_mm))
