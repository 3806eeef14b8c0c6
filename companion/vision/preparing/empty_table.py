"""The table before any piece was set out. What already lay there, such as a stain or a die, is no piece."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.finding.fitting import Fit
from companion.vision.finding.poses import placed
from companion.vision.raster import Array, Grid, blur

_MARGIN_MM = 1.5
_PITCH_MM = 0.7
_BLUR_PX = 1.0
_MOST_CHANGE = 0.4
"""Of the contrast that the place has now."""


@dataclass(frozen=True)
class EmptyTable:
    straight: Array
    grid: Grid

    def had(self, fit: Fit, straight: Array, grid: Grid) -> bool:
        """Whether the place of a fit looks, but for the light, as it did."""
        now, before = _patch(fit, straight, grid), _patch(fit, self.straight, self.grid)
        relit = before * (now.mean(0) / (before.mean(0) + 1e-3))
        return bool(np.linalg.norm(now - relit) < _MOST_CHANGE * np.linalg.norm(now - now.mean(0)))


def _patch(fit: Fit, straight: Array, grid: Grid) -> Array:
    """The colours of the face and a little round it, one to a row."""
    reaches_mm = fit.face.width_mm / 2 + _MARGIN_MM, fit.face.depth_mm / 2 + _MARGIN_MM
    lattice = np.array(np.meshgrid(*(np.arange(-mm, mm, _PITCH_MM) for mm in reaches_mm)))
    points_px = grid.to_px(np.dstack(placed(fit.top, lattice))).reshape(*lattice.shape[1:], 2)
    patch = cv2.remap(straight, points_px[..., 0], points_px[..., 1], cv2.INTER_LINEAR).astype(np.float32)
    return blur(patch, _BLUR_PX).reshape(-1, 3)
