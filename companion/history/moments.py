"""Walks a log, and keeps the state in which each turn last stood. A turn that was undone is forgotten."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from companion.game.knowing.knowledge import Knowledge
from companion.game.setup import Game
from companion.game.truth.events import Record
from companion.game.truth.state import State, blank, replayed


@dataclass(frozen=True)
class Moment:
    state: State
    beliefs: Mapping[str, Knowledge]
    """What the seats knew of it. For a turn that was worked in private, that is what its release told them."""


def steps(game: Game, records: Iterable[Record]) -> Iterator[tuple[Record, State]]:
    state = blank(game)
    for record in records:
        state = replayed(state, [record])
        yield record, state


class Turns:
    """Give it every state in order. The last of `moments` is the turn in progress."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []

    def take(self, state: State) -> None:
        turn, moments = state.world.clock.turn, self.moments
        released = bool(moments) and moments[-1].state.held and not state.held
        while moments and moments[-1].state.world.clock.turn >= turn:
            moments.pop()
        if released and moments and moments[-1].state.held and _stand_alike(moments[-1].state, state):
            moments[-1] = replace(moments[-1], beliefs=state.knowledge)
        moments.append(Moment(state, state.knowledge))


def _stand_alike(one: State, other: State) -> bool:
    places = [{unit.id: unit.place for unit in state.world.on_map()} for state in (one, other)]
    return places[0] == places[1]
