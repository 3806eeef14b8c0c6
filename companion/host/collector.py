"""Keeps Python's garbage collector from holding up a game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLDS = 20_000, 2, 20
"""With Python's own, one release sets off hundreds of collections, and every few releases one of the whole game."""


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
