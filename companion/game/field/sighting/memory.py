"""The latest answers about sight, from which the next is made by looking again only where something has moved.

An answer depends on nothing but its key, and is never changed. So undo, other games and other threads cannot spoil one.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from companion.game.field.sighting.outlook import Outlook
from companion.game.field.sighting.stands import Stand

ANSWERS_KEPT = 64
SPARE_TARGETS = 500
"""An answer keeps targets that are no longer asked about, until it has twice those that are, and so many more."""

Found = Mapping[Stand, tuple[float, Stand] | None]
"""For each target, the millimetres to the nearest eye that sees it, and that eye."""


@dataclass(frozen=True, eq=False)
class _Answer:
    outlook: Outlook
    eyes: frozenset[Stand]
    found: Found


_answers: list[_Answer] = []
"""It is copied or replaced in one step. If two threads replace it at once, an answer is merely forgotten."""


def nearest_eyes(outlook: Outlook, eyes: frozenset[Stand], targets: Collection[Stand]) -> Found:
    last = _likest(outlook, eyes)
    gone, come = last.eyes - eyes, eyes - last.eyes
    wanted = set(targets)
    keeps_all = not (gone or come) and len(last.found) <= 2 * len(wanted) + SPARE_TARGETS
    found = dict(last.found) if keeps_all else {one: last.found[one] for one in wanted & last.found.keys()}
    if gone:
        found = {target: seen for target, seen in found.items() if not seen or seen[1] not in gone}
    unknown = wanted - found.keys()
    for target, seen in _look(outlook, come, found.keys()).items():
        if seen and seen < (found[target] or (np.inf,)):
            found[target] = seen
    found |= _look(outlook, eyes, unknown)
    others = [one for one in _answers.copy() if gone or come or one is not last]
    _answers[:] = [_Answer(outlook, eyes, found), *others[: ANSWERS_KEPT - 1]]
    return found


def _likest(outlook: Outlook, eyes: frozenset[Stand]) -> _Answer:
    """The answer whose eyes differ least from these. One that is no help is not taken."""
    likest, least = _Answer(outlook, frozenset(), {}), len(eyes)
    for one in _answers.copy():
        if abs(len(one.eyes) - len(eyes)) < least and not eyes.isdisjoint(one.eyes) and one.outlook == outlook:
            differences = len(one.eyes) + len(eyes) - 2 * len(one.eyes & eyes)
            likest, least = (one, differences) if differences < least else (likest, least)
    return likest


def _look(outlook: Outlook, eyes: Collection[Stand], targets: Collection[Stand]) -> Found:
    if not (eyes and targets):
        return {}
    lookouts, sought = list(eyes), list(targets)
    gaps_mm, seers = outlook.nearest(np.array(lookouts, float), np.array(sought, float))
    answers = zip(sought, gaps_mm.tolist(), seers.tolist(), strict=True)
    return {target: (gap_mm, lookouts[seer]) if seer >= 0 else None for target, gap_mm, seer in answers}
