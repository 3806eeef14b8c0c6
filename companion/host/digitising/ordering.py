"""The order of pictures that nobody has arranged, and which of them are of one moment."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from companion.files.capture import natural
from companion.store.album import Picture

ONE_MOMENT_S = 30
"""The longest pause between two photos on one walk round the table."""
MOST_OF_ONE_MOMENT = 12
"""A longer run of quick pictures is a time-lapse, or prints being copied."""


def arranged(pictures: Sequence[Picture]) -> list[Picture]:
    """By capture time. One that has none follows the picture that comes before it by name."""
    named = sorted(pictures, key=lambda one: (_by_name(one), one.at_s or 0, one.name))
    if len({one.taken for one in named if one.taken}) < 2:  # A clock that was never set says nothing.
        return [one.but(joins=False) for one in named]
    times, last = {}, datetime.min
    for picture in named:
        times[picture.id] = last = picture.taken or last
    ordered = sorted(named, key=lambda one: times[one.id])
    runs = [[ordered[0]]]
    for earlier, later in pairwise(ordered):
        if not _at_once(earlier, later):
            runs.append([])
        runs[-1].append(later)
    return [one.but(joins=n > 0 and len(run) <= MOST_OF_ONE_MOMENT) for run in runs for n, one in enumerate(run)]


def _by_name(picture: Picture) -> list[tuple[int, str]]:
    return natural(picture.name if picture.at_s is None else picture.name.rpartition(" at ")[0])


def _at_once(earlier: Picture, later: Picture) -> bool:
    """Between two frames of a video something has moved, however close they are."""
    if earlier.taken is None or later.taken is None or earlier.at_s is not None or later.at_s is not None:
        return False
    return (later.taken - earlier.taken).total_seconds() <= ONE_MOMENT_S
