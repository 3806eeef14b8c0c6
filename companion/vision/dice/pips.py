"""Spots that could be pips: of one colour, with a sharp rim, on a ground of another."""

from dataclasses import dataclass

import numpy as np

from companion.vision.dice.picture import circle, colours_at
from companion.vision.dice.spots import find_spots
from companion.vision.raster import Array, lengths

_MOST_SPOTS = 12_000
_MOST_PIPS = 240
_RINGS = np.array([0.65, 0.85, 1.15, 1.4])[:, None, None] * circle(16)
_LEAST_CONTRAST = 24
_MOST_UNEVENNESS = 0.33
_LEAST_CLOSURE = 0.4
_SAME_SPOT_RATIO = 1.8


@dataclass(frozen=True, eq=False)
class Pip:
    centre_px: Array
    shape_px: Array
    """Takes the unit circle to the rim."""
    radius_px: float
    ink: Array
    ground: Array
    contrast: float
    unevenness: float
    """Of the ground round it, as a share of the contrast."""


def find_pips(picture: Array) -> list[Pip]:
    """The clearest first."""
    centres, shapes = find_spots(picture)
    if not len(centres):
        return []
    centres, shapes = _boldest(picture, centres, shapes)
    inner, within, without, outer = _rings(picture, centres, shapes, _RINGS).transpose(1, 0, 2, 3)
    ink, ground = np.median(inner, axis=1), np.median(outer, axis=1)
    contrast = lengths(ink - ground).clip(1)
    inwards = ((ink - ground) / contrast[:, None])[:, :, None]
    # Quantiles, because a part of the rim may lie against the next pip or the edge of the die.
    unevenness = np.quantile(lengths(outer - ground[:, None]), 0.6, axis=1) / contrast
    closure = np.quantile(((inner - outer) @ inwards)[..., 0], 0.33, axis=1) / contrast
    sharpness = np.quantile(((within - without) @ inwards)[..., 0], 0.3, axis=1)
    likely = (contrast > _LEAST_CONTRAST) & (unevenness < _MOST_UNEVENNESS) & (closure > _LEAST_CLOSURE)
    order = np.flatnonzero(likely)[np.argsort(-sharpness[likely])]
    radii = np.sqrt(np.linalg.det(shapes))
    return [
        Pip(centres[i], shapes[i], float(radii[i]), ink[i], ground[i], float(contrast[i]), float(unevenness[i]))
        for i in _distinct(order, centres, radii)
    ]


def _rings(picture: Array, centres: Array, shapes: Array, rings: Array) -> Array:
    points = centres[:, None] + rings.reshape(-1, 2) @ shapes
    # OpenCV samples fewer than 2**15 rows at a time.
    colours = [colours_at(picture, part) for part in np.array_split(points, len(points) // 2**14 + 1)]
    return np.concatenate(colours).reshape(len(centres), *rings.shape[:2], 3)


def _boldest(picture: Array, centres: Array, shapes: Array) -> tuple[Array, Array]:
    """A cheap first sifting, which bounds the time that a speckled cloth can take."""
    inner, outer = _rings(picture, centres, shapes, _RINGS[::3, ::4]).transpose(1, 0, 2, 3)
    kept = np.argsort(-lengths((inner - outer).sum(axis=1)))[:_MOST_SPOTS]
    return centres[kept], shapes[kept]


def _distinct(order: Array, centres: Array, radii: Array) -> list[int]:
    """One pip shows at many levels. The first in `order` stands for them all."""
    kept: list[int] = []
    while len(order) and len(kept) < _MOST_PIPS:
        first = int(order[0])
        kept.append(first)
        near = lengths(centres[order] - centres[first]) < np.maximum(radii[order], radii[first])
        alike = np.abs(np.log(radii[order] / radii[first])) < np.log(_SAME_SPOT_RATIO)
        order = order[~(near & alike)]
    return kept
