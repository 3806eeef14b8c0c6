"""One seat's knowledge through a game. This module cannot import the true state, so it cannot tell a secret."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from companion.game.knowing.knowledge import Knowledge, Report
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.values import Json
from companion.game.viewing.player_view import player_view, report_fields


class Post:
    """All of a seat's reports, of which her knowledge holds only the latest."""

    def __init__(self) -> None:
        self._reports: dict[int, Report] = {}
        self._latest: tuple[Report, ...] = ()

    def take(self, known: Knowledge) -> None:
        if known.reports is not self._latest:
            self._latest = known.reports
            self._reports |= {report.n: report for report in known.reports}

    def since(self, earlier: Knowledge | None, known: Knowledge) -> dict[str, Json]:
        """A view's `reports`, with just those that are new since `earlier` and were never withdrawn."""
        numbers = range(earlier.next_report() if earlier else 1, known.next_report())
        reports = (self._reports[n] for n in numbers if n in self._reports)
        return {"reports": [report_fields(report) for report in reports if not report.withdrawn]}


@dataclass(frozen=True)
class _Spell:
    known: Knowledge
    when: int
    told_by: int
    """The record that set the clock to this time."""


class Recollection:
    """Her turns are the times of day that she was told. Only an open table tells her the umpire's count."""

    def __init__(self, game: Game) -> None:
        self._game, self._open_table = game, game.rules.info.sight is None
        self._post = Post()
        self._spells: list[_Spell] = []
        self._first: Knowledge | None = None

    def take(self, known: Knowledge, clock_set_by: int, undone: Container[int]) -> None:
        """`undone` serves only when she sees the clock go back: a corrected clock takes no turn away."""
        self._first = self._first or known
        self._post.take(known)
        clock, spells = known.situation.clock, self._spells
        when = clock.turn if self._open_table else int(clock.minute + 1e-6)
        while spells and spells[-1].when > when and spells[-1].told_by in undone:
            spells.pop()
        told_by = spells.pop().told_by if spells and spells[-1].when == when else clock_set_by
        spells.append(_Spell(known, when, told_by))

    def opening(self, seat: Seat) -> dict[str, Json]:
        first = self._first or self._spells[0].known
        return player_view(self._game, seat, first) | {"turn": 0, "reports": []}

    def views(self, seat: Seat) -> Iterator[dict[str, Json]]:
        """Her view at the end of each turn, with that turn's reports."""
        earlier = None
        for number, spell in enumerate(self._spells, 1):
            yield {"turn": number} | player_view(self._game, seat, spell.known) | self._post.since(earlier, spell.known)
            earlier = spell.known
