"""Of all that the photographs show at each place, what is most likely the map itself."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from companion.vision.past.filling import filled
from companion.vision.past.layers import Layer, wide_median
from companion.vision.preparing.cover import fine_lines
from companion.vision.raster import Array, Grid, blur, broad_parts, grow, lengths, resize, shrink

FACTOR = 2
"""Layers are compared on a grid this many times coarser: a pixel is a millimetre."""

_ALIKE = 22
_WORTH_OF_AGREEMENT = 60
_MOSTLY = 0.7
_FAINTEST_PRINT = 0.35
_HALF_AN_ARM_PX = 9
_PAPER_REACH_CELLS = 25


def paper_of(picture: Array) -> Array:
    """The colour that most of the ground has, within about 50 mm."""
    return resize(wide_median(shrink(picture, 4), _PAPER_REACH_CELLS), (picture.shape[1], picture.shape[0]))


class Stack:
    def __init__(self, layers: Sequence[Layer], grid: Grid) -> None:
        self._layers, self._grid, coarse = layers, grid, grid.coarser(FACTOR)
        self._colours = np.zeros((len(layers), *coarse.shape, 3), np.uint8)
        self._in_view = np.zeros((len(layers), *coarse.shape), bool)
        for layer, colours, in_view in zip(layers, self._colours, self._in_view, strict=True):
            window = coarse.window(layer.warp.grid.coarser(FACTOR))
            colours[window] = blur(shrink(layer.picture, FACTOR), 0.8)
            in_view[window] = ~grow(~layer.in_view[::FACTOR, ::FACTOR], 3)
        votes = self._votes(self._in_view)
        usual = filled(self._pick(votes.argmax(0)), np.asarray(~self._in_view.any(0)))
        paper = paper_of(usual).astype(np.float32)
        self._oddness = np.array([cv2.convertScaleAbs(lengths(colours - paper)) for colours in self._colours])
        usual_oddness, outvoted = lengths(usual - paper), self._in_view & (votes < votes.max(0))
        arms = [
            _arms(colours, usual, few, usual_oddness - oddness)
            for colours, few, oddness in zip(self._colours, outvoted, self._oddness, strict=True)
        ]
        clear = self._in_view & ~np.array(arms)
        self._in_view = np.where(clear.any(0), clear, self._in_view)

    def composite(self, taken: Array | None = None) -> tuple[Array, Array]:
        """The picture, and where no layer has anything to give. `taken` is the ground under each layer's pieces.

        Pieces are less like paper than the map is, and seldom stay. Layers that agree with the best are averaged.
        """
        usable = self._in_view if taken is None else self._in_view & ~taken
        worth = (_WORTH_OF_AGREEMENT / np.maximum(usable.sum(0), 1)).astype(np.float32)
        costs = np.array(
            [blur(odd - worth * votes, 1.5) for odd, votes in zip(self._oddness, self._votes(usable), strict=True)]
        )
        costs[~usable] = np.inf
        best = self._pick(costs.argmin(0))
        sums, total = np.zeros((*self._grid.shape, 3), np.float32), np.zeros(self._grid.shape, np.float32)
        for layer, colours, free in zip(self._layers, self._colours, usable, strict=True):
            alike = _alike(colours, best) & free
            # The faint rim of a piece or of its shadow passes for alike, so the middle of a likeness counts most.
            weight = alike * (0.02 + blur((~grow(~alike, 2)).astype(np.float32), 1))
            window = self._grid.window(layer.warp.grid)
            weight = resize(weight, self._grid.size)[window] * layer.warp.camera.px_per_mm**2
            sums[window] += layer.picture * weight[..., None]
            total[window] += weight
        unknown = total == 0
        return filled((sums / (total[..., None] + 1e-9)).round().astype(np.uint8), unknown), unknown

    def always_under(self, taken: Array) -> Array:
        free = np.asarray((self._in_view & ~taken).any(0), np.uint8)
        return np.asarray(resize(free, self._grid.size, cv2.INTER_NEAREST) == 0)

    def showing_the_same(self, number: int, ground: Array) -> Array:
        """Which layers look as this one does, on some rows and columns."""
        colours = self._colours[:, *ground]
        alike = (np.abs(colours.astype(int) - colours[number]).max(2) < 1.5 * _ALIKE) & self._in_view[:, *ground]
        return np.asarray(alike.mean(1) > _MOSTLY)

    def _pick(self, numbers: Array) -> Array:
        return np.asarray(np.take_along_axis(self._colours, numbers[None, ..., None], 0)[0])

    def _votes(self, usable: Array) -> Array:
        """For each usable layer, how many look as it does."""
        votes = usable.astype(np.uint8)
        for one, other in combinations(range(len(usable)), 2):
            alike = _alike(self._colours[one], self._colours[other]) & usable[one] & usable[other]
            votes[one] += alike
            votes[other] += alike
        return votes


def _arms(colours: Array, usual: Array, outvoted: Array, barer_by: Array) -> Array:
    """Broad ground where a layer differs from most, or lacks their print, and not because troops have left it.

    A bare arm is more like paper than a river is, and so would be taken for the map.
    """
    own, printed = (_lines(one) for one in (colours, usual))
    print_is_missing = blur(own * printed, 4) < _FAINTEST_PRINT * blur(printed**2, 4)
    unlike = (colours > 0).any(2) & (print_is_missing | (outvoted & ~_alike(colours, usual)))
    count, parts = cv2.connectedComponents(
        broad_parts(blur(unlike.astype(np.float32), 3) > 0.6, _HALF_AN_ARM_PX).view(np.uint8)
    )
    arms = [number for number in range(1, count) if np.median(barer_by[parts == number]) < 2 * _ALIKE]
    return blur(np.isin(parts, arms).astype(np.float32), _HALF_AN_ARM_PX) > 0.03


def _lines(colours: Array) -> Array:
    return fine_lines(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY).astype(np.float32))


def _alike(one: Array, other: Array) -> Array:
    return np.asarray(cv2.inRange(cv2.absdiff(one, other), np.zeros(3), np.full(3, float(_ALIKE))) > 0)
