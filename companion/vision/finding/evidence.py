"""Weigh the signs: quickly, to pick the poses worth fitting, and then in full."""

from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from companion.vision.finding.signs import Signs
from companion.vision.raster import Array

MOST_HIDDEN = 0.5
_NONE = -99.0
_MARKS_OF_A_PLAIN_FACE = 0.77


@dataclass(frozen=True)
class Weights:
    start: float
    by_sign: dict[str, float]


# By logistic regression (docs/reference/recognition.md). The same weights serve every kit.
MARKED_WEIGHTS = Weights(
    -10.4,
    {
        "bareness": -3.0,
        "faintness": -8.0,
        "strain": -3.6,
        "hidden": -9.0,
        "likeness": 6.5,
        "flaws": -13.0,
        "marks": 14.1,
        "lost_marks": -1.5,
        "printed": -11.0,
        "rim.outline": 14.1,
        "rim.spill": -12.8,
        "rim.bare_walls": -9.5,
        "rim.barest_side": -9.0,
        "rim.oddest_side": -1.5,
    },
)
PLAIN_WEIGHTS = Weights(
    -2.9,
    {
        "bareness": -9.3,
        "strain": -4.4,
        "hidden": -9.0,
        "tint": -2.3,
        "blemish": -4.0,
        "stray_marks": -5.5,
        "printed": -11.0,
        "print_within": -7.0,
        "rim.outline": 12.4,
        "rim.faintest_side": 8.1,
        "rim.spill": -7.9,
        "rim.spill_past_walls": -9.4,
        "rim.traced": -5.5,
    },
)


def promise(signs: Signs) -> Array:
    """From the cheapest signs. A piece has about 1.5 once it is fitted, and seldom less than -1."""
    marks = signs.marks if signs.templates.marked.all() else _MARKS_OF_A_PLAIN_FACE
    total = signs.oddness - signs.misfit - signs.strain - signs.hidden + 3 * marks + signs.rim.outline - 3.1
    return np.where(signs.hidden < MOST_HIDDEN, total, _NONE)


def promise_at_any_turn(signs: Signs) -> Array:
    """For a round piece, whose print is not yet turned to fit. One seldom has less than 0."""
    return np.asarray(signs.oddness + 3 * signs.rim.outline + 2 * signs.busyness - 2 * signs.rim.spill - signs.tint - 3)


def evidence(signs: Signs) -> Array:
    """The logarithm of the odds that the piece is there."""
    weights = MARKED_WEIGHTS if signs.templates.marked.all() else PLAIN_WEIGHTS
    total = weights.start + sum(weight * attrgetter(name)(signs) for name, weight in weights.by_sign.items())
    return np.where(signs.hidden < MOST_HIDDEN, total, _NONE)
