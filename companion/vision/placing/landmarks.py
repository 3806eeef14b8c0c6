"""A first, rough placing of the map in a frame, by the map's own print."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.raster import Array, blur, shrink

FEWEST_MATCHES = 15
_RATIO_TO_SECOND_BEST = 0.8
_TOLERANCE_OF_FRAME = 1 / 200
_PIXELS_PER_LANDMARK = 140


@dataclass(frozen=True)
class Landmarks:
    points: Array
    descriptors: Array


@dataclass(frozen=True)
class Matches:
    """Places on the map, where the frame shows them, and the homography that they agree on."""

    map_mm: Array
    frame_px: Array
    homography: Array


def fine_print(grey: Array, sigma_px: float) -> Array:
    """A grey picture's detail with the light divided out, as bytes."""
    level = grey.astype(np.float32) + 8
    ratio = cv2.divide(blur(level, 0.8), blur(level, sigma_px))
    return cv2.addWeighted(ratio, 250, ratio, 0, 128 - 250, dtype=cv2.CV_8U)


def find_landmarks(grey: Array, longest_px: int, px_per_unit: float = 1.0) -> Landmarks:
    """SIFT features of the picture, reduced to `longest_px`; their places are in the caller's units."""
    small = shrink(grey, max(1, max(grey.shape) / longest_px))
    sift = cv2.SIFT.create(max(500, small.size // _PIXELS_PER_LANDMARK), contrastThreshold=0.03)
    keypoints, descriptors = sift.detectAndCompute(fine_print(small, 15), None)
    points = np.array([keypoint.pt for keypoint in keypoints]).reshape(-1, 2) + 0.5
    points *= np.divide(grey.shape, small.shape)[::-1] / px_per_unit
    return Landmarks(points, descriptors if keypoints else np.empty((0, 128), np.float32))


def match_landmarks(on_map: Landmarks, in_frame: Landmarks, frame_longest_px: int) -> Matches | None:
    if min(len(on_map.points), len(in_frame.points)) < FEWEST_MATCHES:
        return None
    of_map, of_frame = _distinct_pairs(on_map.descriptors, in_frame.descriptors)
    if len(of_map) < FEWEST_MATCHES:
        return None
    map_mm, frame_px = on_map.points[of_map], in_frame.points[of_frame]
    homography, inliers = cv2.findHomography(map_mm, frame_px, cv2.RANSAC, frame_longest_px * _TOLERANCE_OF_FRAME)
    if homography is None:
        return None
    agreed = inliers.ravel() > 0
    # Many landmarks of a frame can agree on one of the map, and that proves nothing.
    if len(np.unique(map_mm[agreed].round(), axis=0)) < FEWEST_MATCHES:
        return None
    # No camera sees the map mirrored, or part of it from behind.
    if (np.linalg.det(homography) * (map_mm[agreed] @ homography[2, :2] + homography[2, 2]) <= 0).any():
        return None
    return Matches(map_mm[agreed], frame_px[agreed], homography)


def _distinct_pairs(on_map: Array, in_frame: Array) -> tuple[Array, Array]:
    """Lowe's ratio test. A matrix product is several times faster than OpenCV's matcher."""
    of_map, of_frame = [], []
    lengths = (on_map**2).sum(1)
    for start in range(0, len(in_frame), 500):
        part = in_frame[start : start + 500]
        gaps = lengths - 2 * part @ on_map.T
        rows, nearest, own = np.arange(len(part)), gaps.argmin(1), (part**2).sum(1)
        best = gaps[rows, nearest] + own
        gaps[rows, nearest] = np.inf
        distinct = best < _RATIO_TO_SECOND_BEST**2 * (gaps.min(1) + own)
        of_map.append(nearest[distinct])
        of_frame.append(start + rows[distinct])
    return np.concatenate(of_map), np.concatenate(of_frame)
