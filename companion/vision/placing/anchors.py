"""Small patches of a registered frame, which tell cheaply whether the next frame shows the map in the same place."""

import cv2
import numpy as np

from companion.vision.placing.flow import follow
from companion.vision.placing.landmarks import fine_print
from companion.vision.raster import PX_PER_MM, Array

_MOST_ANCHORS = 200
_PATCH_PX = 28
_PRINT_SIGMA_PX = 3
_LEAST_LIKENESS = 0.6
_UNMOVED_MM = 0.25


class Anchors:
    def __init__(self, frame: Array, points_px: Array, px_per_mm: float) -> None:
        points_px = points_px[:: 1 + len(points_px) // _MOST_ANCHORS].astype(np.float32)
        step_px = max(1, px_per_mm / PX_PER_MM)
        self._mm_per_step = step_px / px_per_mm
        down, across = (np.indices((_PATCH_PX, _PATCH_PX), np.float32) - _PATCH_PX / 2) * step_px
        self._x_px = (points_px[:, 0, None, None] + across).reshape(-1, _PATCH_PX)
        self._y_px = (points_px[:, 1, None, None] + down).reshape(-1, _PATCH_PX)
        self._middles_px = (_PATCH_PX * (np.outer(np.arange(len(points_px)), (0, 1)) + 0.5)).astype(np.float32)
        self._shape, self._strip = frame.shape, self._cut(frame)

    def compare(self, frame: Array) -> tuple[float, float]:
        """The share of the anchors that have stayed, and the share that have shifted. The rest cannot be found."""
        if frame.shape != self._shape:
            return 0, 0
        found_px, likeness = follow(self._strip, self._cut(frame), self._middles_px, levels=0)
        shifted = np.linalg.norm(found_px - self._middles_px, axis=1) * self._mm_per_step > _UNMOVED_MM
        found = likeness > _LEAST_LIKENESS
        return float(np.mean(found & ~shifted)), float(np.mean(found & shifted))

    def _cut(self, frame: Array) -> Array:
        """The patches, one below the other."""
        strip = cv2.remap(frame, self._x_px, self._y_px, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return fine_print(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY), _PRINT_SIGMA_PX)
