"""Landmarks in a picture taken at a slant, found by first turning the camera, in thought, to look straight down."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.placing.landmarks import Landmarks, find_landmarks
from companion.vision.raster import Array, shrink

_FOCAL_DIAGONALS = 0.75
_VIEW_PX = 1100
_FARTHEST = 0.45
"""Ground that is seen smaller than this share of the picture's middle is left out."""

# Degrees from overhead, and the side of the picture that is far: the top first, as a camera is usually held.
_SLANTS = ((55, 0), (70, 0), (62, 90), (62, 270), (62, 180))


def slanted_landmarks(grey: Array) -> Iterator[Landmarks]:
    """For each of several slants, in the pixels of the picture itself."""
    small = shrink(grey, max(1, max(grey.shape) / (1.5 * _VIEW_PX)))
    for tilt_deg, roll_deg in _SLANTS:
        to_view, size = _from_above(small.shape, np.radians(tilt_deg), np.radians(roll_deg))
        found = find_landmarks(cv2.warpPerspective(small, to_view, size, borderMode=cv2.BORDER_REPLICATE), _VIEW_PX)
        if len(found.points):
            points_px = cv2.perspectiveTransform(found.points[None] - 0.5, np.linalg.inv(to_view))[0] + 0.5
            inside = ((points_px > 0) & (points_px < small.shape[::-1])).all(1)
            yield Landmarks(points_px[inside] * (grey.shape[1] / small.shape[1]), found.descriptors[inside])


def _from_above(shape: tuple[int, ...], tilt: float, roll: float) -> tuple[Array, tuple[int, int]]:
    height, width = shape
    focal_px = _FOCAL_DIAGONALS * np.hypot(width, height)
    to_rays = np.linalg.inv(np.array([[focal_px, 0, width / 2], [0, focal_px, height / 2], [0, 0, 1]]))
    turn = cv2.Rodrigues(np.array([tilt, 0, 0]))[0] @ cv2.Rodrigues(np.array([0, 0, roll]))[0] @ to_rays
    rays = np.mgrid[0:width:41j, 0:height:41j, 1:2].reshape(3, -1).T @ turn.T
    rays = rays[rays[:, 2] > _FARTHEST * np.cos(tilt)]
    ground = rays[:, :2] / rays[:, 2:]
    low, extent = ground.min(0), np.ptp(ground, axis=0)
    scale = 1.3 * _VIEW_PX / extent.max()
    to_view = np.array([[scale, 0, -scale * low[0]], [0, scale, -scale * low[1]], [0, 0, 1]]) @ turn
    return to_view, (round(scale * extent[0]), round(scale * extent[1]))
