"""The record of a game, from which the replay and every export are made. `record.schema.json` describes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pydantic_core import to_jsonable_python

from companion.errors import BadInput
from companion.game.seats import Right
from companion.game.setup import Game
from companion.game.truth.events import ClockSet, Record, Rolled, Ruled
from companion.game.truth.sources import SOURCE, pictures_of, source_of
from companion.game.truth.state import State
from companion.game.values import Json
from companion.game.viewing.player_view import player_view
from companion.game.viewing.table_view import Sensors
from companion.game.viewing.views import view
from companion.history.entries import Entry, Scribe
from companion.history.heading import heading, nominal_sheet_mm
from companion.history.moments import Moment, Turns, steps
from companion.history.recollection import Post, Recollection

Chronicle = dict[str, Json]


def chronicle(game: Game, records: Iterable[Record], seat: str | None = None) -> tuple[Chronicle, State]:
    """The whole game, or what that seat knew of it; and the state that it ends in. `records` may be read twice."""
    return _Whole(game, records).told() if seat is None else _as_known(game, records, seat)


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
    seat = game.seated(state.seats).seat(name[:100])
    if seat.may(Right.JUDGE):
        return chronicle(game, records)
    if seat.role == "spectator":
        raise BadInput("A spectator's screen has no record of its own. Name a commander's seat.")
    head = heading(game, state, seat)
    scribe = Scribe(nominal_sheet_mm(head))
    opening, *turns = map(scribe.entry, (memory.opening(seat), *memory.views(seat)))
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
        # Unheld, since working out what a release would tell is slow, and is no part of the record.
        truth = view(self._game, replace(state, held=False), self._umpire, Sensors())
        truth |= self._posts[name].since(before.state.knowledge[name] if before else None, state.knowledge[name])
        truth["units"] = [_with_provenance(state, unit) for unit in truth["units"]]
        numbers = range(before.state.seq + 1 if before else 1, state.seq + 1)
        events = [event for seq in numbers if seq not in self._last.undone for event in self._events.get(seq, ())]
        return self._scribes[None].entry(truth) | {
            "rulings": [one.ruling.plain() for one in events if isinstance(one, Ruled)],
            "rolls": [_roll(one) for one in events if isinstance(one, Rolled) and not one.roll.used],
            "dispatches": _in_the_post(truth["dispatches"], before, state),
            "pictures": [picture.plain() for picture in pictures_of(state.world)],
            "beliefs": dict(self._beliefs(before, moment)),
        }

    def _beliefs(self, before: Moment | None, moment: Moment) -> Iterator[tuple[str, Entry]]:
        game = self._game.seated(moment.state.seats)
        for seat in game.players:
            known, earlier = moment.beliefs[seat.name], before.beliefs.get(seat.name) if before else None
            shown = player_view(game, seat, known) | self._posts[seat.name].since(earlier, known)
            yield seat.name, self._scribes[seat.name].entry(shown)


def _in_the_post(dispatches: Iterable[Entry], before: Moment | None, state: State) -> list[Json]:
    """Those on their way, and those whose fate was settled in this turn."""
    earlier, letters = before.state.world.letters if before else {}, state.world.letters
    news = (one for one in dispatches if letters[one["id"]].on_its_way or earlier.get(one["id"]) != letters[one["id"]])
    return [to_jsonable_python({key: value for key, value in one.items() if key != "working"}) for one in news]


def _with_provenance(state: State, unit: Entry) -> Entry:
    """The attribute outlives the position that it is about, so it gives way to a key that does not."""
    if SOURCE not in unit["attrs"]:
        return unit
    source = source_of(state.world, state.world.units[unit["id"]])
    marks = {"provenance": source.model_dump(exclude={"turn", "place"})} if source else {}
    return unit | {"attrs": {key: value for key, value in unit["attrs"].items() if key != SOURCE}} | marks


def _roll(event: Rolled) -> Entry:
    return {"values": list(event.roll.values), "source": event.roll.source}
