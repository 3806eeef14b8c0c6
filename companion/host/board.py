"""A notice board: each seat's view as finished bytes. The game's thread posts them, and web threads only read."""

import threading
from collections.abc import Mapping


class Board:
    def __init__(self, seats: Mapping[str, bytes]) -> None:
        self.open = True
        """False once the game is closed, which ends its streams."""
        self._views = dict(seats)
        self._changed = {seat: threading.Condition() for seat in seats}

    def post(self, seat: str, view: bytes) -> None:
        """Wakes the seat's streams only if the bytes differ: even an empty update would tell that something moved."""
        with self._changed.setdefault(seat, threading.Condition()):
            if view != self._views.get(seat):
                self._views[seat] = view
                self._changed[seat].notify_all()

    def view(self, seat: str) -> bytes:
        return self._views[seat]

    def next_view(self, seat: str, last: bytes, within_s: float) -> bytes | None:
        """The newest view, once it is not `last`. A slow reader thus skips those in between."""
        with self._changed[seat]:
            changed = self._changed[seat].wait_for(lambda: self._views[seat] != last, within_s)
            return self._views[seat] if changed else None
