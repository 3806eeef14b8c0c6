"""A small copy of a frame, and how the camera has moved between two of them."""

from functools import cached_property

import cv2
import numpy as np

from companion.vision.placing.landmarks import find_landmarks, match_landmarks
from companion.vision.raster import Array, blur, lengths

_MIDDLE_GREY = 140
_MOST_GAIN = 4
_MOST_POINTS = 120
_FEWEST_POINTS = 12
_UNMOVED_PX = 0.3
_ENOUGH_AGREE = 0.4
_LEAST_CONTRAST = 3


class Glimpse:
    def __init__(self, picture: Array) -> None:
        gain = min(_MOST_GAIN, _MIDDLE_GREY / (float(np.median(picture[::8, ::8, 1])) + 1))
        self.colours = blur(cv2.convertScaleAbs(picture, alpha=min(gain, max(1, gain / 1.2))), 0.8)
        self.grey = cv2.cvtColor(self.colours, cv2.COLOR_BGR2GRAY)

    @property
    def sharpness(self) -> float:
        return float(cv2.norm(cv2.Laplacian(self.grey, cv2.CV_16S), cv2.NORM_L1) / cv2.norm(self.grey + 1, cv2.NORM_L1))

    @property
    def is_blank(self) -> bool:
        """As with the lens covered, or between two scenes."""
        return bool(self.grey.std() < _LEAST_CONTRAST)

    def motion_to(self, later: "Glimpse", search: bool) -> Array | None:
        """The homography, if the camera has moved and can be followed. `search` finds a long way, but is slow."""
        if self._points is None:
            return None
        grey = cv2.convertScaleAbs(later.grey, alpha=cv2.mean(self.grey)[0] / (cv2.mean(later.grey)[0] + 1e-3))
        motion = self._followed(grey)
        if motion is None and search:
            longest_px = max(grey.shape)
            before, after = (find_landmarks(one, longest_px) for one in (self.grey, grey))
            matches = match_landmarks(before, after, longest_px)
            return matches.homography if matches else None
        return None if motion is None or np.array_equal(motion, np.eye(3)) else motion

    def _followed(self, grey: Array) -> Array | None:
        points = self._points
        assert points is not None
        found, ok, _ = cv2.calcOpticalFlowPyrLK(self.grey, grey, points, points.copy(), winSize=(16, 16), maxLevel=3)
        before, after = points[ok > 0], found[ok > 0]
        steps_px = lengths(after - before)
        if len(before) < _FEWEST_POINTS or np.quantile(steps_px, 0.7) < _UNMOVED_PX:
            return None if len(before) < _FEWEST_POINTS else np.eye(3)
        motion, agreed = cv2.findHomography(before, after, cv2.RANSAC, 1.0, maxIters=300)
        return motion if motion is not None and agreed.sum() > _ENOUGH_AGREE * len(points) else None

    @cached_property
    def _points(self) -> Array | None:
        half = cv2.pyrDown(self.grey)
        points = cv2.goodFeaturesToTrack(half, _MOST_POINTS, 0.01, max(half.shape) / 20)
        return None if points is None else 2 * points
