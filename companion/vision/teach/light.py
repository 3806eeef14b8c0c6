"""The light that fell on a straightened sheet, and the sheet as it would look under an even, white one."""

import numpy as np
from numpy.polynomial.legendre import legvander2d

from companion.vision.raster import lengths
from companion.vision.teach.pixels import Array, reduced, times

WHITE = 238
_FIT_PX = 96
_PAPER_DEGREE, _MAP_DEGREE = 6, 3
_ROUNDS = 8
_PAPER_VARIES_BY = 0.04
_WEIGHT_OF_INK = 0.03
_MOST_CAST = 1.45
"""Paper whose strongest channel is more than this times its weakest is coloured, and not just warmly lit."""


def level_paper(sheet: Array) -> tuple[Array, Array]:
    """A plain sheet evened out, and the colour that its paper then has. What lies on it has no say."""
    logs = _logs(sheet)
    fitted = np.broadcast_to(np.median(logs, (0, 1)), logs.shape)
    for round_ in range(_ROUNDS):
        tolerance = _PAPER_VARIES_BY * max(1, _ROUNDS - 2 * round_)
        weights = 1 / (1 + (lengths(logs - fitted) / tolerance) ** 2) ** 2
        fitted = _smooth(logs, weights, min(round_ + 1, _PAPER_DEGREE))
    paper = np.exp(np.percentile(fitted, 75, (0, 1)))
    paper = np.full(3, WHITE) if _is_white(paper) else paper
    return times(sheet, paper / np.exp(fitted)), paper.astype(np.float32)


def level_map(picture: Array) -> Array:
    """Ink only darkens paper, so the light is a smooth surface laid over the brightest parts."""
    logs = _logs(picture)
    brightness = logs.mean(2, keepdims=True)
    weights = np.ones(logs.shape[:2])
    for _ in range(_ROUNDS):
        light = _smooth(brightness, weights, _MAP_DEGREE)
        weights = np.where((brightness > light)[..., 0], 1, _WEIGHT_OF_INK)
    paper = np.exp(np.median((logs - light)[weights == weights.max()], 0))
    # A map's paper is seldom quite white, so only half of its cast is taken for the lamp's.
    tint = np.sqrt(paper / paper.max()) if _is_white(paper) else paper / paper.max()
    return times(picture, WHITE * tint / paper / np.exp(light))


def _is_white(colour: Array) -> bool:
    """Lamps and daylight shift red against blue. They make no paper green or pink."""
    blue, green, red = np.log(colour)
    return bool(colour.max() < _MOST_CAST * colour.min() and abs(green - (blue + red) / 2) < 0.08)


def _logs(picture: Array) -> Array:
    return np.asarray(np.log(reduced(picture, _FIT_PX) + 1.0))


def _smooth(values: Array, weights: Array, degree: int) -> Array:
    rows, columns = weights.shape
    x, y = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows))
    low = np.add.outer(range(degree + 1), range(degree + 1)).ravel() <= degree
    terms = legvander2d(x.ravel(), y.ravel(), [degree, degree])[:, low]
    weighted = terms.T * weights.ravel()
    shares = np.linalg.lstsq(weighted @ terms, weighted @ values.reshape(rows * columns, -1))[0]
    return np.asarray((terms @ shares).reshape(values.shape).clip(values.min(), values.max()))
