"""The top face of a specimen, at its true size."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt

from companion.errors import BadInput
from companion.vision.finding.faces import LONGEST_SIDE_MM, SHORTEST_SIDE_MM
from companion.vision.teach.pixels import Array, disc
from companion.vision.teach.shapes import Shape, shape_of
from companion.vision.teach.specimens import Specimen

FACE_PX_PER_MM = 8
_HEIGHTS_AGREE_WITHIN = 0.3
_FRINGE_MM = 0.3


@dataclass(frozen=True)
class Top:
    face: Array
    """BGRA, spanning the frontage and the depth."""
    size_mm: tuple[float, float]
    shape: Shape

    @classmethod
    def of(cls, specimen: Specimen, height_mm: float) -> Self:
        picture, viewpoint = specimen.pixels(), specimen.viewpoint
        # A wall's edge that was seen is more exact than a ruler, unless the ruler says that it was no wall.
        agree = abs(specimen.height_mm - height_mm) <= _HEIGHTS_AGREE_WITHIN * height_mm
        walls_mm = specimen.height_mm if specimen.height_was_seen and agree else height_mm
        mask = viewpoint.top_of(picture[..., 3], walls_mm if specimen.has_walls else 0)
        if np.count_nonzero(mask > 127) < viewpoint.px_per_mm**2:
            raise BadInput(f"A height of {height_mm:g} mm leaves this piece no top. Measure its height again.")
        shape = shape_of(mask)
        (left, right), (top, bottom) = (_extent_px(mask, axis, shape) for axis in (0, 1))
        size_mm = np.array([right - left, bottom - top]) / viewpoint.px_per_mm / viewpoint.enlargement(height_mm)
        if shape is Shape.ROUND:
            size_mm[:] = size_mm.mean()
        columns, rows = np.clip(np.round(size_mm * FACE_PX_PER_MM), 2, LONGEST_SIDE_MM * FACE_PX_PER_MM).astype(int)
        across, down = (right - left) / columns, (bottom - top) / rows
        window = np.array([[across, 0, left + (across - 1) / 2], [0, down, top + (down - 1) / 2]])
        whole = np.dstack([_without_fringe(picture[..., :3], mask, viewpoint.px_per_mm), mask])
        face = cv2.warpAffine(whole, window, (columns, rows), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        face[..., 3] = _outline(face[..., 3], shape)
        return cls(face, (round(float(size_mm[0]), 1), round(float(size_mm[1]), 1)), shape)

    @property
    def colours(self) -> Array:
        """One row for each pixel of the piece."""
        return np.asarray(self.face[self.face[..., 3] >= self.face[..., 3].max() / 2][:, :3])

    @property
    def is_readable(self) -> bool:
        return SHORTEST_SIDE_MM <= min(self.size_mm) <= max(self.size_mm) <= LONGEST_SIDE_MM

    def bare(self) -> Self:
        """In its main paint all over."""
        face = self.face.copy()
        face[..., :3] = np.median(self.colours, 0)
        return replace(self, face=face)

    def turned(self, quarters: int) -> Self:
        """Anticlockwise."""
        size_mm = self.size_mm[::-1] if quarters % 2 else self.size_mm
        return replace(self, face=np.ascontiguousarray(np.rot90(self.face, quarters)), size_mm=size_mm)


def _extent_px(mask: Array, axis: int, shape: Shape) -> tuple[float, float]:
    """From the picture's edge. A block's sides are where half of it has begun, so a chip or a speck is no matter."""
    profile = (
        mask.mean(axis) / np.median(mask.mean(axis)[mask.any(axis)]) if shape is Shape.BLOCK else mask.max(axis) / 255
    )
    inside = np.flatnonzero(profile >= 0.5)
    share, middle = profile.clip(0, 1), (inside[0] + inside[-1]) // 2
    near_ends = np.abs(np.arange(len(share))[:, None] - inside[[0, -1]]).min(1) <= 3
    share = np.where(near_ends, share, (np.arange(len(share)) > inside[0]) & (np.arange(len(share)) < inside[-1]))
    return middle - float(share[:middle].sum()), middle + float(share[middle:].sum())


def _without_fringe(colours: Array, mask: Array, px_per_mm: float) -> Array:
    """Along its edge a top is mixed with paper or wall, so the paint from just inside is carried outwards."""
    pure = cv2.erode(mask, disc(_FRINGE_MM * px_per_mm)) > 127
    rows, columns = distance_transform_edt(~pure, return_distances=False, return_indices=True)
    return np.asarray(colours[rows, columns]) if pure.any() else colours


def _outline(alpha: Array, shape: Shape) -> Array:
    if shape is Shape.BLOCK:
        return np.full_like(alpha, 255)
    if shape is Shape.CUT_OUT:
        return cv2.GaussianBlur(alpha, (0, 0), 0.7)
    radius = len(alpha) / 2
    from_middle = np.hypot(*(np.indices(alpha.shape) + 0.5 - radius))
    return np.asarray(255 * (radius + 0.5 - from_middle).clip(0, 1), np.uint8)
