"""The faces that two pips could belong to. Every face but the one has pips in two opposite corners."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from companion.vision.dice.pattern import Pattern
from companion.vision.dice.picture import circle, colours_at
from companion.vision.dice.pips import Pip
from companion.vision.raster import Array, lengths

LONGEST_DIAGONAL_RADII = 16.0
_SHORTEST_DIAGONAL_RADII = 3.0
"""From pin-pricks to fat pips that nearly touch."""

_MOST_DIAGONAL_RATIO = 1.45
_MOST_OBLONG = 1.5
_MOST_OBLONG_SIX = 2.6
"""The face is square, but the rows of its six are often longer than they are far apart."""

_SITE_SLACK_RADII = 0.75
_SITE_SLACK_SHARE = 0.2
"""Of the half diagonal, if that is more."""

_SITE_RINGS = np.array([0.5, 1.5])[:, None, None] * circle(8)
_INKED_SHARE = 0.5
_AMID_REACH = 1.2


class _Site(NamedTuple):
    centre_px: Array
    pip: Pip | None


class Diagonal:
    """Lengths are in pip radii, with the picture drawn out until the pips are round: there the face is square."""

    def __init__(self, picture: Array, first: Pip, second: Pip, others: list[Pip]) -> None:
        self._picture, self._ends, self._others = picture, (first, second), others
        self._shape_px = (first.shape_px + second.shape_px) / 2
        self._centre_px = (first.centre_px + second.centre_px) / 2
        self._to_round = to_round = np.linalg.inv(self._shape_px)
        self._half = (second.centre_px - self._centre_px) @ to_round
        self._reach = float(lengths(self._half))
        self._places = (np.array([pip.centre_px for pip in others]).reshape(-1, 2) - self._centre_px) @ to_round

    def patterns(self) -> Iterator[Pattern]:
        if not _SHORTEST_DIAGONAL_RADII < 2 * self._reach < LONGEST_DIAGONAL_RADII:
            return
        middle = self._filled(np.zeros(2))
        yield from self._pattern(middle, self._steps(self._half[::-1] * (-1, 1)))
        ratios = lengths(self._places) / self._reach
        for third in self._places[(ratios < _MOST_DIAGONAL_RATIO) & (ratios > 1 / _MOST_DIAGONAL_RATIO)]:
            yield from self._four_cornered(third, middle)

    def _four_cornered(self, third: Array, middle: list[_Site]) -> Iterator[Pattern]:
        steps = self._steps(third)
        spans = lengths(steps)
        if spans.max() > _MOST_OBLONG_SIX * spans.min() or not (corners := self._filled(third, -third)):
            return
        if rows := self._filled(steps[0], -steps[0]) or self._filled(steps[1], -steps[1]):
            yield from self._pattern(corners + rows, steps, np.sqrt(spans.prod()) / spans)
        elif spans.max() < _MOST_OBLONG * spans.min():
            yield from self._pattern(corners + middle, steps)

    def _steps(self, third: Array) -> Array:
        """From the middle to the middles of two sides, given a third corner."""
        return np.array([(self._half + third) / 2, (self._half - third) / 2])

    def _pattern(self, sites: list[_Site], steps: Array, squaring: Array | float = 1) -> Iterator[Pattern]:
        """Nothing, if a pip that it leaves out lies among its own."""
        pips = (*self._ends, *(site.pip for site in sites if site.pip))
        sites_px = np.array([end.centre_px for end in self._ends] + [site.centre_px for site in sites])
        # A glint in a pip is a spot too, but no pip of its own.
        sites_round = (sites_px - self._centre_px) @ self._to_round
        left_out = lengths(self._places[:, None] - sites_round).min(axis=1) > 1
        if _are_clear_of(self._places[left_out], steps):
            neighbours = tuple(compress(self._others, left_out))
            yield Pattern(pips, sites_px, self._shape_px @ steps.T * squaring, neighbours)

    def _filled(self, *places: Array) -> list[_Site]:
        """Nothing, unless every place holds a pip, or failing that a spot of its ink."""
        sites = []
        for place in places:
            misses = lengths(self._places - place)
            if len(misses) and misses.min() < max(_SITE_SLACK_RADII, _SITE_SLACK_SHARE * self._reach):
                pip = self._others[misses.argmin()]
                sites.append(_Site(pip.centre_px, pip))
            elif self._is_inked(place):
                sites.append(_Site(self._centre_px + place @ self._shape_px, None))
            else:
                return []
        return sites

    def _is_inked(self, place: Array) -> bool:
        like = self._ends[0]
        colours = colours_at(self._picture, self._centre_px + (place + _SITE_RINGS) @ self._shape_px)
        within, without = (lengths(colours - like.ink) < _INKED_SHARE * like.contrast).mean(axis=1)
        return bool(within > 0.5 >= without)


def _are_clear_of(places: Array, steps: Array) -> bool:
    """Cramer's rule with the division left out, since three pips in a line give steps that have no inverse."""
    (a, b), (c, d) = steps
    return bool((np.abs(places @ [[d, -b], [-c, a]]).max(axis=1) >= _AMID_REACH * abs(a * d - b * c)).all())
