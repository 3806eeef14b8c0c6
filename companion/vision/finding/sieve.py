"""Let through, by ever costlier tests, the poses that may be pieces, given those that are already settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from companion.vision.finding.choice import choose_quickly
from companion.vision.finding.evidence import evidence, promise, promise_at_any_turn
from companion.vision.finding.fitting import RIVALRY_FACTOR, Fit, Trials, cells_of, contenders, tried
from companion.vision.finding.palette import Palette
from companion.vision.finding.poses import corners
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array

_WORTH_A_SECOND_LOOK = -1.1
_SETTLED_EVIDENCE = 3.0
"""Above this, a fit's ground is not searched again."""

_HOPELESS_EVIDENCE = -11.0
"""Of a sketch. The full template will not make up so much."""

_AN_EDGE = 0.25
_FAR_SMALLER = 0.5
_TALLEST_MM = 200
_WALL_HIDES = 0.5
"""As a share of its height. A piece that is taller than this can be seen standing in front of it."""


@dataclass(frozen=True)
class Sieve:
    scene: Scene
    palette: Palette
    standing: Sequence[Fit]
    held: Array
    """A coarse picture of the promise that a pose must come near, if it is to take the ground of a settled piece."""

    @classmethod
    def over(cls, scene: Scene, palette: Palette, kept: Sequence[Fit]) -> "Sieve":
        """Nothing can take the ground of those that are `kept`."""
        free = np.full(scene.grid.coarser(RIVALRY_FACTOR).shape, -np.inf, np.float32)
        return cls(scene, palette, (), free)._with(kept, np.full(len(kept), np.inf))

    def settling(self, weighed: Trials) -> tuple["Sieve", list[Fit]]:
        """With those whose evidence is ample and whose ground is free; and those fits."""
        fits = self.palette.fits(self.scene, weighed.where(weighed.scores > _SETTLED_EVIDENCE))
        free = choose_quickly(fits, self.standing)
        fits = sorted(free + _hardly_barred(fits, [*self.standing, *free]), key=lambda fit: not fit.marked)
        promises = tried(self.scene, self.palette.sketches, Trials.of_fits(fits), 0, promise).scores
        return self._with(fits, promises), fits

    def screened(self, trials: Trials) -> Trials:
        """For the rough poses of the search."""
        return self._passed(self._passed(trials, 1, floor=-1.9, behind=1.8), 2, floor=-1.2, behind=1.2)

    def weighed(self, trials: Trials) -> Trials:
        """For poses that are within a millimetre of their best: the few that are left, with their evidence."""
        trials = self._passed(self._passed(trials, 0, floor=-1.6, behind=1.2), 1, floor=-1.2, behind=0.8)
        trials = tried(self.scene, self.palette.sketches, trials, 1, evidence)
        trials = trials.where(trials.scores > _HOPELESS_EVIDENCE).distinct(self.palette.periods)
        return tried(self.scene, self.palette.templates, trials, 2, evidence)

    def round_ones(self, trials: Trials) -> Trials:
        """The search cannot turn the print on a round piece, so these are judged at any turn."""
        is_round = np.array([pattern.marked and not pattern.face.piece.symmetry for pattern in self.palette.patterns])
        trials = tried(self.scene, self.palette.sketches, trials.where(is_round[trials.kinds]), 0, promise_at_any_turn)
        return contenders(self.scene, trials, floor=0, behind=0.01, held=self._barred)

    def unsettled_near(self, weighed: Trials, settled: Sequence[Fit]) -> Trials:
        """Those that may fare better now that a neighbour, which may hide part of them, is known."""
        free = contenders(self.scene, weighed, floor=-np.inf, behind=2, held=self._barred)
        gaps_mm = cdist(free.poses[:, :2], [fit.top[:2] for fit in settled]) - [fit.face.reach_mm for fit in settled]
        return free.where(gaps_mm.min(1) < [self.palette.patterns[kind].face.reach_mm for kind in free.kinds])

    def local_best(self, trials: Trials, on_free_ground: bool = False) -> list[Fit]:
        held = self._barred if on_free_ground else self.held
        return self.palette.fits(self.scene, contenders(self.scene, trials, _WORTH_A_SECOND_LOOK, 0.01, held))

    @property
    def _barred(self) -> Array:
        return np.where(self.held > -np.inf, np.inf, self.held)

    def _passed(self, trials: Trials, rounds: int, floor: float, behind: float) -> Trials:
        trials = trials.where(self.held[cells_of(self.scene, trials)] < np.inf)
        trials = tried(self.scene, self.palette.sketches, trials.distinct(self.palette.periods), rounds, promise)
        return contenders(self.scene, trials, floor, behind, self.held)

    def _with(self, fits: Sequence[Fit], promises: Array) -> "Sieve":
        if not fits:
            return self
        grid, held, skyline_mm = self.scene.grid, self.held.copy(), np.zeros_like(self.scene.skyline_mm)
        for fit, score in zip(fits, promises.tolist(), strict=True):
            grid.coarser(RIVALRY_FACTOR).fill(held, corners(fit.top, fit.face, -1), score)
        tops = [(fit.face.height_mm, corners(fit.top, fit.face, 0.2)) for fit in fits]
        walls = [(_WALL_HIDES * fit.face.height_mm, fit.silhouette(0.2)) for fit in fits]
        for height_mm, hull in sorted(tops + walls, key=lambda part: part[0]):
            grid.fill(skyline_mm, hull, min(max(height_mm, 1), _TALLEST_MM))
        scene = replace(self.scene, skyline_mm=np.maximum(skyline_mm, self.scene.skyline_mm))
        return Sieve(scene, self.palette, [*self.standing, *fits], held)


def _hardly_barred(fits: Sequence[Fit], standing: Sequence[Fit]) -> list[Fit]:
    """Those whose ground is taken only at an edge, or by far smaller ones, for which a part of a face can pass."""
    chosen: list[Fit] = []
    marked = [fit for fit in fits if fit.marked and fit not in standing]
    for area_mm2 in sorted({fit.face.area_mm2 for fit in marked}, reverse=True):
        peers = [fit for fit in (*standing, *chosen) if fit.face.area_mm2 > _FAR_SMALLER * area_mm2]
        chosen += choose_quickly([fit for fit in marked if fit.face.area_mm2 == area_mm2], peers, _AN_EDGE)
    return chosen
