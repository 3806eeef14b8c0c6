"""Groups of like pips that lie as the pips of one face do, under any slant or stretch."""

from collections.abc import Sequence
from itertools import combinations, compress, islice

import numpy as np

from companion.vision.dice.diagonal import LONGEST_DIAGONAL_RADII, Diagonal
from companion.vision.dice.pattern import Pattern
from companion.vision.dice.pips import Pip
from companion.vision.raster import Array, lengths

_MOST_DIAGONALS = 450
"""Enough for two dozen sixes. A woven cloth offers thousands, but its spots come last."""

_NEAREST_RADII = 1.4
_MOST_SIZE_RATIO = 1.7
_MOST_COLOUR_GAP = 0.65


def find_patterns(picture: Array, pips: Sequence[Pip]) -> list[Pattern]:
    """Every reading that the pips allow. Most are parts of a face, or straddle two."""
    fellows = _fellows(pips)
    patterns = {
        frozenset([pip]): Pattern((pip,), pip.centre_px[None], pip.shape_px, tuple(fellows[pip])) for pip in pips
    }
    pairs = ((first, second) for first, second in combinations(pips, 2) if second in fellows[first])
    for first, second in islice(pairs, _MOST_DIAGONALS):
        others = [pip for pip in dict.fromkeys(fellows[first] + fellows[second]) if pip not in (first, second)]
        for pattern in Diagonal(picture, first, second, others).patterns():
            patterns.setdefault(frozenset(pattern.pips), pattern)
    return list(patterns.values())


def _fellows(pips: Sequence[Pip]) -> dict[Pip, list[Pip]]:
    """For each pip, those that are near enough and like enough to share its face."""
    if not pips:
        return {}
    radii, contrasts = np.array([(pip.radius_px, pip.contrast) for pip in pips]).T
    apart = _gaps([pip.centre_px for pip in pips]) / np.maximum.outer(radii, radii)
    colour_gaps = np.maximum(_gaps([pip.ink for pip in pips]), _gaps([pip.ground for pip in pips]))
    alike = (
        (apart > _NEAREST_RADII)
        & (apart < LONGEST_DIAGONAL_RADII)
        & (np.maximum.outer(radii, radii) < _MOST_SIZE_RATIO * np.minimum.outer(radii, radii))
        & (colour_gaps < _MOST_COLOUR_GAP * np.maximum.outer(contrasts, contrasts))
    )
    return {pip: list(compress(pips, row)) for pip, row in zip(pips, alike, strict=True)}


def _gaps(vectors: list[Array]) -> Array:
    stacked = np.array(vectors)
    return lengths(stacked[:, None] - stacked)
