"""Pips taken together as one face's."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from companion.vision.dice.pips import Pip
from companion.vision.raster import Array, lengths


@dataclass(frozen=True, eq=False)
class Pattern:
    pips: tuple[Pip, ...]
    sites_px: Array
    """Where the face's pips lie, with any that show only as a stain of the right colour."""
    frame_px: Array
    """Takes the face's own coordinates to the picture's. The corner pips lie at (±1, ±1), or a lone pip's rim at 1."""
    neighbours: tuple[Pip, ...]
    """Like pips near by, which it leaves out."""

    @property
    def value(self) -> int:
        return len(self.sites_px)

    @cached_property
    def centre_px(self) -> Array:
        return np.asarray(self.sites_px.mean(axis=0))

    @cached_property
    def contrast(self) -> float:
        return fmean(pip.contrast for pip in self.pips)

    @cached_property
    def pip_shape_px(self) -> Array:
        return np.asarray(np.mean([pip.shape_px for pip in self.pips], axis=0))

    @cached_property
    def flatness(self) -> float:
        """The pips' width against their length."""
        shorter, longer = np.linalg.eigvalsh(self.pip_shape_px)
        return float(shorter / longer)

    @cached_property
    def towards_ink(self) -> Array:
        return np.asarray(np.mean([pip.ink - pip.ground for pip in self.pips], axis=0))

    @cached_property
    def site_grounds(self) -> Array:
        """The face's colour round each site, by the nearest pip."""
        centres_px = np.array([pip.centre_px for pip in self.pips])
        return np.array([self.pips[lengths(centres_px - site).argmin()].ground for site in self.sites_px])

    @cached_property
    def patchiness(self) -> float:
        """How far the face's colour differs from one pip to another, as a share of the contrast."""
        return float(lengths(self.site_grounds[:, None] - self.site_grounds).max()) / self.contrast

    @cached_property
    def unevenness(self) -> float:
        return fmean(pip.unevenness for pip in self.pips)

    @property
    def boldness(self) -> float:
        """Great for many large pips of strong contrast on an even ground."""
        return sum(pip.contrast * pip.radius_px * (0.5 - pip.unevenness) for pip in self.pips)

    def roundness(self, pip_shape_px: Array) -> float:
        """A pip's width against its length, with the slant and stretch of this face taken out."""
        longer, shorter = np.linalg.svd(np.linalg.solve(self.pip_shape_px, pip_shape_px), compute_uv=False)
        return float(shorter / longer)
