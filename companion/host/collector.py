"""Keeps Python's garbage collector from holding up a game, and the C library from hoarding memory."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

THRESHOLDS = 20_000, 2, 20
"""With Python's own, one release sets off hundreds of collections, and every few releases one of the whole game."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def give_memory_back() -> None:
    """Left to itself, glibc keeps the room of a decoded photo for each thread that has ever decoded one."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries lack it.
            for option, value in ((_M_ARENA_MAX, 2), (_M_MMAP_THRESHOLD, 4 << 20), (_M_TRIM_THRESHOLD, 8 << 20)):
                ctypes.CDLL(None).mallopt(option, value)


@contextmanager
def uncollected() -> Iterator[None]:
    """For opening a game, which makes a great deal that lasts and next to no garbage. Later collections skip it all."""
    if gc.get_freeze_count():  # What an earlier game left may go at last.
        gc.unfreeze()
        gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*THRESHOLDS)
        gc.enable()
