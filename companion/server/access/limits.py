"""How much one seat may ask of the server."""

import threading
import time
from collections.abc import Callable

from werkzeug.exceptions import TooManyRequests

MOST_COMMAND_BYTES = 64_000
MOST_TABLE_BYTES = 1_000_000
"""A table of forces, or a new game with its blocks."""
MOST_PICTURE_BYTES = 50_000_000
REQUESTS_A_SECOND = 50
BURST = 100
MOST_STREAMS = 25


class Allowance:
    """One seat's bucket of requests, and its open streams."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.streams = 0
        self._now = now
        self._left, self._at = float(BURST), now()
        self._lock = threading.Lock()

    def spend_request(self) -> None:
        with self._lock:
            now = self._now()
            self._left, self._at = min(BURST, self._left + (now - self._at) * REQUESTS_A_SECOND), now
            if self._left < 1:
                raise TooManyRequests(
                    f"A seat may send {REQUESTS_A_SECOND} requests a second. Wait a moment.", retry_after=1
                )
            self._left -= 1

    def open_stream(self) -> None:
        with self._lock:
            if self.streams >= MOST_STREAMS:
                raise TooManyRequests(f"A seat may hold {MOST_STREAMS} streams. Close some of its tabs.")
            self.streams += 1

    def close_stream(self) -> None:
        with self._lock:
            self.streams -= 1
