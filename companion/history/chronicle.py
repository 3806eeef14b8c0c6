"""The record of a game, from which the replay and every export are made. `record.schema.json` describes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from companion.errors import BadInput
from companion.game.events import ClockSet, Record, Rolled, Ruled
from companion.game.player_view import player_view
from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.sources import SOURCE, pictures_of, source_of
from companion.game.state import State
from companion.game.table_view import Sensors
from companion.game.values import Json, hint
from companion.game.views import view
from companion.history.entries import Entry, Scribe
from companion.history.heading import heading, nominal_sheet_mm
from companion.history.moments import Moment, Turns, steps
from companion.history.recollection import Post, Recollection

Chronicle = dict[str, Json]


def chronicle(game: Game, records: Iterable[Record], seat: str | None = None) -> tuple[Chronicle, State]:
    """The whole game, or what that seat knew of it; and the state that it ends in. `records` may be read twice."""
    return _Whole(game, records).told() if seat is None else _as_known(game, records, seat)


def seats_of(game: Game, state: State) -> Mapping[str, Seat]:
    return game.seats


def _as_known(game: Game, records: Iterable[Record], name: str) -> tuple[Chronicle, State]:
    memory, clock_set_by, minute = Recollection(game), [0], None
    for record, state in steps(game, records):
        while clock_set_by[-1] in state.undone:
            clock_set_by.pop()
        if state.world.clock.minute != minute and any(isinstance(event, ClockSet) for event in record.events):
            clock_set_by.append(record.seq)
        minute = state.world.clock.minute
        if name in state.knowledge:
            memory.take(state.knowledge[name], clock_set_by[-1], state.undone)
    seats = seats_of(game, state)
    if name not in seats:
        raise BadInput(f"This game has no seat called {name[:80]!r}; {hint(name, list(seats))}")
    if seats[name].may(Right.JUDGE):
        return chronicle(game, records)
    head = heading(game, state, seats[name])
    scribe = Scribe(nominal_sheet_mm(head))
    opening, *turns = map(scribe.entry, (memory.opening(seats[name]), *memory.views(seats[name])))
    return head | {"opening": opening, "turns": turns}, state


class _Whole:
    def __init__(self, game: Game, records: Iterable[Record]) -> None:
        self._game, self._turns = game, Turns()
        self._posts: dict[str, Post] = defaultdict(Post)
        self._events: dict[int, list[Ruled | Rolled]] = {}
        for record, state in steps(game, records):
            if not self._events:
                self._first = state
            self._events[record.seq] = [event for event in record.events if isinstance(event, Ruled | Rolled)]
            self._turns.take(state)
            for name, known in state.knowledge.items():
                self._posts[name].take(known)
        self._last = self._turns.moments[-1].state
        # A game with no umpire has no seat that knows the truth.
        self._umpire = game.keeper.but(role="umpire")
        self._head = heading(game, self._last, self._umpire)
        self._scribes: dict[str | None, Scribe] = defaultdict(lambda: Scribe(nominal_sheet_mm(self._head)))

    def told(self) -> tuple[Chronicle, State]:
        first, moments = Moment(self._first, self._first.knowledge), self._turns.moments
        opening = self._entry(first, first) | {"turn": 0}
        turns = [self._entry(before, moment) for before, moment in zip([None, *moments], moments, strict=False)]
        return self._head | {"opening": opening, "turns": turns}, self._last

    def _entry(self, before: Moment | None, moment: Moment) -> Entry:
        state, name = moment.state, self._umpire.name
        own = self._posts[name].since(before and before.state.knowledge[name], state.knowledge[name])
        # Unheld, since working out what a release would tell is slow, and is no part of the record.
        shown = replace(state, held=False, knowledge={**state.knowledge, name: own})
        truth = view(self._game, shown, self._umpire, Sensors())
        truth["units"] = [_with_source(state, unit) for unit in truth["units"]]
        numbers = range(before.state.seq + 1 if before else 1, state.seq + 1)
        events = [event for seq in numbers if seq not in self._last.undone for event in self._events.get(seq, ())]
        return self._scribes[None].entry(truth) | {
            "rulings": [one.ruling.plain() for one in events if isinstance(one, Ruled)],
            "rolls": [_roll(one) for one in events if isinstance(one, Rolled) and not one.roll.used],
            "pictures": [picture.plain() for picture in pictures_of(state.world)],
            "beliefs": dict(self._beliefs(before, moment)),
        }

    def _beliefs(self, before: Moment | None, moment: Moment) -> Iterator[tuple[str, Entry]]:
        for name, seat in seats_of(self._game, moment.state).items():
            if seat.role == "player":
                known = self._posts[name].since(before.beliefs.get(name) if before else None, moment.beliefs[name])
                yield name, self._scribes[name].entry(player_view(self._game, seat, known))


def _with_source(state: State, unit: Entry) -> Entry:
    """The attribute outlives the position that it is about, so it gives way to a key that does not."""
    if SOURCE not in unit["attrs"]:
        return unit
    source = source_of(state.world, state.world.units[unit["id"]])
    marks = {"source": source.model_dump(exclude={"turn", "place"})} if source else {}
    return unit | {"attrs": {key: value for key, value in unit["attrs"].items() if key != SOURCE}} | marks


def _roll(event: Rolled) -> Entry:
    return {"values": list(event.roll.values), "source": event.roll.source}
