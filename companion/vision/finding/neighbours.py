"""Blocks stand in lines and columns, so the best place to look for one is beside another."""

import math
from collections.abc import Sequence

import numpy as np

from companion.vision.finding.fitting import Fit, Trials
from companion.vision.finding.poses import each_placed, placed
from companion.vision.finding.templates import Pattern, same_paint
from companion.vision.preparing.scene import MOST_ODDNESS, Scene
from companion.vision.raster import Array

_SIDES = np.array([[1, -1, 0, 0], [0, 0, 1, -1]])
_GAP_MM = 0.5
_PROBES = np.mgrid[-0.3:0.31:0.15, -0.3:0.31:0.15]
"""As shares of a face's width and depth."""

_HIDDEN_IF_LOWER_BY_MM = 3
_MOSTLY = 0.65


def neighbours(scene: Scene, patterns: Sequence[Pattern], fits: Sequence[Fit]) -> Trials:
    """Each face of a fit's paint, squarely against each side of it, where the ground is free and is not bare map."""
    parts, ceilings_mm = [], []
    for found in {fit.kind for fit in fits if fit.face.piece.symmetry}:
        tops, beside = np.array([fit.top for fit in fits if fit.kind == found]), patterns[found]
        for kind, pattern in enumerate(patterns):
            if pattern.face.piece.symmetry and same_paint(beside, pattern):
                size_mm = np.array(pattern.face.piece.footprint_mm)
                lower_mm = beside.face.height_mm - pattern.face.height_mm
                shift_mm = (scene.eye_mm[:2] - tops[:, :2]) * lower_mm / scene.eye_mm[2]
                for turn in _turns(pattern, lower_mm):
                    apart_mm = (
                        size_mm[:: -1 if turn == math.pi / 2 else 1] + beside.face.piece.footprint_mm
                    ) / 2 + _GAP_MM
                    x_mm, y_mm = placed(tops + np.pad(shift_mm, ((0, 0), (0, 1))), _SIDES * apart_mm[:, None])
                    poses = np.array([x_mm.ravel(), y_mm.ravel(), np.repeat(tops[:, 2] + turn, 4)]).T
                    parts.append(Trials.of(kind, poses))
                    # One whose marks are hidden may have been misread, so its ground counts as free.
                    ceilings_mm += [pattern.face.height_mm if _may_be_hidden(pattern, lower_mm) else 0] * len(poses)
    trials = Trials.joined(*parts)
    if not len(trials.kinds):
        return trials
    sizes_mm = np.array([pattern.face.piece.footprint_mm for pattern in patterns])[trials.kinds]
    return trials.where(_unexplained(scene, trials.poses, sizes_mm, np.array(ceilings_mm)))


def _turns(pattern: Pattern, lower_mm: float) -> tuple[float, ...]:
    """A plain face does not show which way it is turned. A marked one is slid both ways round, if its marks show."""
    if not pattern.marked:
        return (0,) if pattern.face.piece.symmetry == 90 else (0, math.pi / 2)
    return (0, math.pi) if _may_be_hidden(pattern, lower_mm) else (0,)


def _may_be_hidden(pattern: Pattern, lower_mm: float) -> bool:
    return pattern.marked and lower_mm > _HIDDEN_IF_LOWER_BY_MM


def _unexplained(scene: Scene, poses: Array, sizes_mm: Array, ceilings_mm: Array) -> Array:
    places = scene.grid.at(*each_placed(poses, _PROBES.reshape(2, 1, -1) * sizes_mm.T[..., None]))
    odd = (places.nearest(scene.oddness) > MOST_ODDNESS / 2) & (
        places.nearest(scene.skyline_mm) <= ceilings_mm[:, None]
    )
    return np.asarray(odd.mean(1) > _MOSTLY)
