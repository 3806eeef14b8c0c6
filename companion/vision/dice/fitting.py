"""A pattern of pips put to the test: it must lie in the middle of an even face that has an edge."""

import numpy as np

from companion.vision.dice.face import Face
from companion.vision.dice.outline import RAYS, STEP, best_outline
from companion.vision.dice.pattern import Pattern
from companion.vision.dice.picture import colours_at
from companion.vision.raster import Array, lengths

_STEPS = 76
_LONE_PIP_HALF_SIDES = (2.2, 9.5)
_PATTERN_HALF_SIDES = (1.3, 3.2)
"""The least and most half side of a face, in its pattern's coordinates."""

_CORNER_ROOM = 1.5
_PIP_HALO = 1.3
_PIP_HALO_PX = 1.0
_EDGE_STEPS = 3
_FAINTEST_EDGE = 6.0
_FAINT_EDGE_SHARE = 0.05
_GRAINS_TO_AN_EDGE = 3
_STAIN_SHARES = (0.3, 0.6)
"""Of the pips' contrast: shading departs from the face's colour by less than the first, ink by more than the second."""

_GLOSS_WEIGHT = 0.55
_STAINED_MERIT = 0.3
_PIP_FIELD = np.stack(np.meshgrid(*[np.linspace(-0.62, 0.62, 20)] * 2), axis=-1)
"""The part of a face in which pips lie."""

_BLOT_SHARE = 0.35


def fit_face(picture: Array, pattern: Pattern) -> Face:
    least, most = _LONE_PIP_HALF_SIDES if pattern.value == 1 else _PATTERN_HALF_SIDES
    radii = most * _CORNER_ROOM * STEP ** np.arange(1 - _STEPS, 1)
    colours, stains = _look(picture, (RAYS @ pattern.frame_px.T)[:, None] * radii[:, None], pattern)
    steps = _steps(colours)
    faint = max(_FAINTEST_EDGE, _FAINT_EDGE_SHARE * pattern.contrast)
    clean = 1 - _worst_before(np.interp(stains, _STAIN_SHARES, (0, 1)))
    # An edge counts for less behind another: the far edge of a side face or of a shadow is not the face's own.
    merit = steps / (steps + 2 * faint + _worst_before(steps)) * np.maximum(clean, _STAINED_MERIT)
    outline, axes, half_side = best_outline(merit.astype(np.float32), range(*np.searchsorted(radii, (least, most))))
    axes_px = pattern.frame_px @ axes * radii[half_side]
    clean_share = float(clean[np.arange(len(RAYS)), outline].mean())
    return Face(pattern, axes_px, _edged(steps, outline, faint), clean_share, _blots(picture, pattern, axes_px))


def _look(picture: Array, offsets_px: Array, pattern: Pattern) -> tuple[Array, Array]:
    """Colours round the pattern's centre with its own pips painted out, and how far each departs from the face's."""
    colours = colours_at(picture, pattern.centre_px + offsets_px)
    to_round = np.linalg.inv(_PIP_HALO * pattern.pip_shape_px + _PIP_HALO_PX * np.eye(2))
    places, sites = offsets_px @ to_round, (pattern.sites_px - pattern.centre_px) @ to_round
    apart = lengths(places[:, :, None].astype(np.float32) - sites.astype(np.float32))
    nearness = 1 / (0.1 + apart**2)
    ground = nearness @ pattern.site_grounds / nearness.sum(axis=2, keepdims=True)
    colours = np.where((apart < 1).any(axis=2, keepdims=True), ground, colours)
    departure = (colours - ground) / pattern.contrast
    # Gloss and shade that lead away from the ink's colour are less likely to be a pip.
    return colours, lengths(departure) * np.where(departure @ pattern.towards_ink > 0, 1, _GLOSS_WEIGHT)


def _steps(colours: Array) -> Array:
    """The change of colour across each sample, along its ray."""
    padded = np.pad(colours, ((0, 0), (2, 2), (0, 0)), mode="edge")
    return lengths(padded[:, 4:] + padded[:, 3:-1] - padded[:, 1:-3] - padded[:, :-4]) / 2


def _worst_before(values: Array) -> Array:
    """The greatest value that a ray has met, short of the width of an edge before each sample."""
    return np.pad(np.maximum.accumulate(values, axis=1), ((0, 0), (_EDGE_STEPS + 1, 0)))[:, :_STEPS]


def _edged(steps: Array, outline: Array, faint: float) -> float:
    edges = np.take_along_axis(steps, np.add.outer(outline, (-1, 0, 1)).clip(0, _STEPS - 1), axis=1).max(axis=1)
    grain = np.median(steps[np.arange(_STEPS) < outline[:, None] - _EDGE_STEPS])
    return float(np.mean(edges**2 / (edges**2 + max(faint, _GRAINS_TO_AN_EDGE * grain) ** 2)))


def _blots(picture: Array, pattern: Pattern, axes_px: Array) -> float:
    _, stains = _look(picture, _PIP_FIELD @ axes_px.T, pattern)
    field_px2 = np.ptp(_PIP_FIELD) ** 2 * abs(np.linalg.det(axes_px))
    return float((stains > _BLOT_SHARE).mean() * field_px2 / (np.pi * np.linalg.det(pattern.pip_shape_px)))
