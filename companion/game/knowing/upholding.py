"""What an undo leaves standing. A sighting that did not rest on the undone step must not betray that there was one."""

from collections.abc import Iterator

from companion.game.knowing.briefing import as_she_sees
from companion.game.knowing.fog.vantage import vantage
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.state import State


def upheld(game: Game, state: State, undone: int) -> Iterator[e.SightingsUpheld]:
    """`state` is as the undo has left it. What is still true in it rests on the step before."""
    for seat in game.briefed:
        known = state.knowledge[seat.name]
        resting = {key: one for key, trail in known.trails.items() for one in trail if one.basis == undone}
        now = as_she_sees(vantage(game.rules, state.world), seat, known) if resting else {}
        if true := tuple(key for key, one in resting.items() if now.get(key) == (one.unit, one.condition)):
            yield e.SightingsUpheld(seat=seat.name, units=true, undone=undone, basis=state.basis)
