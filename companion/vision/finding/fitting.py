"""Move rough poses to where their faces fit best, and keep those that promise well."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.finding.faces import Face
from companion.vision.finding.poses import corners
from companion.vision.finding.signs import Signs
from companion.vision.finding.templates import Templates
from companion.vision.preparing.colour import NOISE
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array, dot

_DAMPING = np.diag([3, 3, 100]).astype(np.float32)
_LONGEST_STEP = np.array([0.7, 0.7, 0.08], np.float32)
_OVERSHOOT = 1.4
_SAME_POSE = np.array([0.8, 0.8, 0.1])
_POINTS_AT_ONCE = 32_000
"""Small batches stay in the processor's cache."""

RIVALRY_FACTOR = 4
"""Trials are rivals if they lie in neighbouring cells of a grid this many times coarser than the scene's."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A piece that may be on the table."""

    kind: int
    """Its entry in the palette."""
    face: Face
    marked: bool
    top: Array
    foot: Array
    score: float
    cells: Array
    """A number for each square millimetre of the map that it stands on; some are repeated."""

    def silhouette(self, margin_mm: float) -> Array:
        """Places whose hull is all that the camera sees of it, walls included."""
        return corners(np.array([self.top, self.foot]), self.face, margin_mm)


@dataclass(frozen=True)
class Trials:
    """Poses, each with an entry of the palette and a score."""

    kinds: Array
    poses: Array
    scores: Array

    @classmethod
    def of(cls, kinds: Array | Sequence[int] | int, poses: Array | Sequence[Array]) -> "Trials":
        rows = np.array(poses, np.float32).reshape(-1, 3)
        return cls(np.broadcast_to(np.array(kinds, int), len(rows)), rows, np.zeros(len(rows), np.float32))

    @classmethod
    def of_fits(cls, fits: Sequence[Fit]) -> "Trials":
        return cls.of([fit.kind for fit in fits], [fit.top for fit in fits])

    @classmethod
    def joined(cls, *parts: "Trials") -> "Trials":
        columns = zip(*((part.kinds, part.poses, part.scores) for part in (cls.of(0, []), *parts)), strict=True)
        return cls(*map(np.concatenate, columns))

    def where(self, kept: Array) -> "Trials":
        return Trials(self.kinds[kept], self.poses[kept], self.scores[kept])

    def distinct(self, periods: Array) -> "Trials":
        """The best of each group that are as good as the same. `periods` gives each kind's symmetry, in radians."""
        ranked = self.where(np.argsort(-self.scores, kind="stable"))
        cells = np.round(np.c_[ranked.poses[:, :2], ranked.poses[:, 2] % periods[ranked.kinds]] / _SAME_POSE)
        return ranked.where(np.unique(cells @ (1e10, 1e6, 1e4) + ranked.kinds, return_index=True)[1])


def tried(scene: Scene, templates: Templates, trials: Trials, rounds: int, score: Callable[[Signs], Array]) -> Trials:
    """Polish the poses, and score them."""
    parts = []
    for batch in _batches(templates, trials):
        laid = Signs(scene, templates.rows(batch.kinds), batch.poses)
        for _ in range(rounds):
            laid = Signs(scene, laid.templates, _polished(laid))
        parts.append(Trials(batch.kinds, laid.poses, score(laid)))
    return Trials.joined(*parts)


def contenders(scene: Scene, trials: Trials, floor: float, behind: float, held: Array) -> Trials:
    """Those above the floor, and not far behind the best within a few millimetres, or what holds their ground.

    `held` is a picture of scores, `RIVALRY_FACTOR` times coarser than the scene.
    """
    if not len(trials.kinds):
        return trials
    grid = scene.grid.coarser(RIVALRY_FACTOR)
    cell = cells_of(scene, trials)
    best = np.full(grid.shape, floor, np.float32)
    np.maximum.at(best, cell, trials.scores)
    to_beat = np.maximum(cv2.dilate(best, np.ones((3, 3), np.uint8))[cell], held[cell])
    return trials.where(trials.scores > np.maximum(to_beat - behind, floor))


def cells_of(scene: Scene, trials: Trials) -> tuple[Array, Array]:
    """Their rows and columns on the grid of rivalry."""
    grid = scene.grid.coarser(RIVALRY_FACTOR)
    column, row = grid.to_px(trials.poses[:, :2]).round().clip(0, np.subtract(grid.size, 1)).astype(int).T
    return row, column


def _batches(templates: Templates, trials: Trials) -> Iterator[Trials]:
    """Each is all marked or all plain, since the two are scored differently."""
    marked, step = templates.marked[trials.kinds, 0], _POINTS_AT_ONCE // templates.weight.shape[1]
    for group in np.flatnonzero(marked), np.flatnonzero(~marked):
        yield from (trials.where(group[first : first + step]) for first in range(0, len(group), step))


def _polished(laid: Signs) -> Array:
    """A step of Gauss-Newton on the colours, with little heed to points that are far off."""
    places, grid = laid.places, laid.scene.grid
    root = np.sqrt(laid.weight / (1 + dot(laid.miss, laid.miss) / (3 * NOISE) ** 2))
    terms = np.empty((4, *laid.miss.shape), np.float32)
    for term, slope in zip(terms, places.steps(laid.scene.picture), strict=False):
        np.multiply(slope, root * (grid.px_per_mm / 2), out=term)
    centre_px = grid.to_px(laid.poses[:, :2])
    right_mm, down_mm = ((px - centre_px[:, [axis]]) / grid.px_per_mm for axis, px in enumerate(places))
    np.subtract(terms[1] * right_mm, terms[0] * down_mm, out=terms[2])
    np.multiply(laid.miss, root, out=terms[3])
    by_pose = terms.transpose(1, 2, 0, 3)
    sums = (by_pose[:, :, :3] @ by_pose.swapaxes(2, 3)).sum(0)
    move = np.linalg.solve(sums[..., :3] + _DAMPING, sums[..., 3:])[..., 0]
    return np.asarray(laid.poses - (_OVERSHOOT * move).clip(-_LONGEST_STEP, _LONGEST_STEP))
