"""The walls of a piece. Its top is its foot enlarged about the point below the camera, and the walls join the two."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from scipy.signal import find_peaks

from companion.vision.raster import lengths
from companion.vision.teach.pixels import Array, sampled

TALLEST_MM = 20
THINNEST_WALL_MM = 0.4
"""A wall that looks thinner than this is lost in the blur of the piece's edge."""
_LEAST_LEAN = 0.1
_FACING_THE_CAMERA = 0.45
_CLEAR_EDGE_PER_MM = 8
_LEAST_DIP_PER_MM = 2
_STEP_PX = 0.5
_FEWEST_POINTS = 12


@dataclass(frozen=True)
class Viewpoint:
    below_px: Array
    height_mm: float
    px_per_mm: float

    @classmethod
    def at(cls, camera_mm: tuple[float, float, float], px_per_mm: float) -> Self:
        return cls(np.array(camera_mm[:2]) * px_per_mm, camera_mm[2], px_per_mm)

    def lean(self, point_px: Array) -> float:
        """How far a point is thrown outwards by each millimetre of its height."""
        return float(lengths(point_px - self.below_px) / self.px_per_mm / self.height_mm)

    def enlargement(self, height_mm: float) -> float:
        return self.height_mm / max(self.height_mm - height_mm, self.height_mm / 2)

    def top_of(self, silhouette: Array, height_mm: float) -> Array:
        """The part of a silhouette that its foot, raised by this height, would cover."""
        scale = self.enlargement(height_mm)
        raising = np.column_stack([np.eye(2) * scale, self.below_px * (1 - scale)])
        return np.asarray(np.minimum(silhouette, cv2.warpAffine(silhouette, raising, silhouette.shape[::-1])))


def seen_height_mm(picture: Array, outline_px: Array, viewpoint: Viewpoint) -> float | None:
    """The height at which the near side of the foot, raised, first lies along an edge. None if no wall shows."""
    lean = viewpoint.lean(outline_px.mean(0))
    near_px, outwards = _near_side(outline_px, viewpoint)
    if lean < _LEAST_LEAN or len(near_px) < _FEWEST_POINTS:
        return None
    narrowest_mm = min(cv2.minAreaRect(outline_px)[1]) / viewpoint.px_per_mm
    widest_wall_mm = min(TALLEST_MM * lean, narrowest_mm * lean / (lean + 0.6))
    shifts_px = np.arange(0, (widest_wall_mm + THINNEST_WALL_MM) * viewpoint.px_per_mm + 1, _STEP_PX)
    colours = sampled(picture, near_px[:, None] + shifts_px[:, None] * outwards[:, None]).astype(np.float32)
    # Marks on the top cross some of these rows. Only the top's own edge crosses most of them at one height.
    change = np.gradient(cv2.GaussianBlur(colours, (3, 9), 0), axis=1) * viewpoint.px_per_mm / _STEP_PX
    steepness = np.percentile(lengths(change), 35, axis=0)
    # A bright band just inside the edge outshines it, so the edge need stand clear only of the wall before it.
    peaks = find_peaks(steepness, prominence=_LEAST_DIP_PER_MM)[0]
    clear = steepness[peaks] > 2 * np.minimum.accumulate(steepness)[peaks] + _CLEAR_EDGE_PER_MM
    edges_mm = shifts_px[peaks[clear]] / viewpoint.px_per_mm
    walls_mm = edges_mm[edges_mm > THINNEST_WALL_MM]
    if not walls_mm.size:
        return None
    rise = walls_mm[0] / viewpoint.lean(near_px.mean(0))
    return float(rise / (1 + rise / viewpoint.height_mm))


def _near_side(outline_px: Array, viewpoint: Viewpoint) -> tuple[Array, Array]:
    """The points of an outline whose walls face the camera, and the direction away from it at each."""
    along = np.roll(outline_px, 4, 0) - np.roll(outline_px, -4, 0)
    inwards = along[:, ::-1] * (-1, 1) / np.maximum(lengths(along), 1)[:, None]
    outwards = outline_px - viewpoint.below_px
    outwards /= np.maximum(lengths(outwards), 1)[:, None]
    near = (inwards * outwards).sum(1) > _FACING_THE_CAMERA
    return outline_px[near], outwards[near]
