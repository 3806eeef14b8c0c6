"""The turn button: one press reads the table, and a second confirms what that reading showed. It never releases."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from companion.errors import CompanionError, Refused
from companion.game.seats import Right
from companion.game.truth.world import Clock
from companion.host.host import Host
from companion.host.session import Session

LOOK_FOR_S = 1.0
"""A second press that comes sooner was made before the umpire could have seen the reading."""
FORGET_AFTER_S = 120.0


@dataclass(frozen=True)
class _Shown:
    proposals: frozenset[str]
    clock: Clock
    at_s: float


class TurnButton:
    """Whether it awaits a second press depends on nothing secret, since a lamp shows that to the room."""

    def __init__(self, host: Host, read_table: Callable[[], None], now: Callable[[], float] = time.monotonic) -> None:
        self._host, self._read_table, self._now = host, read_table, now
        self._shown: _Shown | None = None
        self._failure: tuple[str, float] | None = None

    @property
    def awaits_second_press(self) -> bool:
        shown, session = self._shown, self._host.session
        return shown is not None and shown.clock == session.public_clock and self._is_recent(shown.at_s)

    @property
    def problem(self) -> str | None:
        """Why the last press did nothing."""
        failure = self._failure
        return failure[0] if failure and self._is_recent(failure[1]) else None

    def press(self) -> None:
        shown = self._shown if self.awaits_second_press else None
        if shown and self._now() - shown.at_s < LOOK_FOR_S:
            return
        self._shown = self._failure = None
        try:
            if shown:
                self._host.call(lambda session: _confirm(session, shown.proposals))
            else:
                self._read_table()
                self._shown = self._host.call(lambda session: _Shown(_sure(session), session.public_clock, self._now()))
        except CompanionError as error:
            self._failure = f"The button {'confirmed' if shown else 'read'} nothing. {error}", self._now()

    def _is_recent(self, at_s: float) -> bool:
        return self._now() - at_s < FORGET_AFTER_S


def _sure(session: Session) -> frozenset[str]:
    return frozenset(one.id for one in session.shown_proposals() if one.doubt is None)


def _confirm(session: Session, shown: frozenset[str]) -> None:
    """Those that the umpire has meanwhile answered on the page are simply gone."""
    keeper, sure = session.game.keeper, _sure(session)
    if not sure <= shown:
        raise Refused("The table has changed since the first press. Press again to read it.")
    if sure:
        if keeper.may(Right.JUDGE):
            session.submit(keeper, {"type": "hold"})
        session.submit(
            keeper, {"type": "confirm", "proposals": [one.id for one in session.proposals if one.id in sure]}
        )
