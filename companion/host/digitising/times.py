"""The game's time of day in each turn, which no picture shows."""

from collections.abc import Sequence
from itertools import pairwise

from companion.game.truth.world import MINUTES_A_DAY

NOMINAL_START_MINUTE = 8 * 60


def turn_minutes(stated: Sequence[int | None], usual_turn: float) -> list[float]:
    """Turns between two that she has timed are spread evenly, and those beyond them are of the usual length."""
    known = [(n, float(minute)) for n, minute in enumerate(stated) if minute is not None] or [(0, NOMINAL_START_MINUTE)]
    first, start = known[0]
    minutes = [(start - first * usual_turn) % MINUTES_A_DAY + n * usual_turn for n in range(first + 1)]
    for (earlier, was), (later, now) in pairwise(known):
        last, passed = minutes[-1], (now - was) % MINUTES_A_DAY
        minutes += [last + passed * n / (later - earlier) for n in range(1, later - earlier + 1)]
    return minutes + [minutes[-1] + n * usual_turn for n in range(1, len(stated) - len(minutes) + 1)]
