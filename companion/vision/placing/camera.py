"""A pinhole camera with radial distortion, looking at the plane of the map."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.placing.landmarks import Matches
from companion.vision.raster import Array

_ROTATION, _SHIFT, _LOG_SCALE, _LOG_FOCAL, _K1, _K2, _STRETCH = slice(0, 3), slice(3, 5), 5, 6, 7, 8, 9

# A flat map seen from above says almost nothing of the focal length, and a wrong one ruins the parallax.
_USUAL_FOCAL_DIAGONALS = 0.75
_PRIOR_MEAN = np.array([0, 0, 0, 0, 0, 0, np.log(_USUAL_FOCAL_DIAGONALS), 0, 0, 0])
_PRIOR_WEIGHT = np.array([0, 0, 0, 0, 0, 0, 1 / 0.2, 1 / 0.1, 1 / 0.03, 1 / 0.004])

# Neighbours err together (folds, a skewed scan), so a thousand points may not outvote the priors.
_INDEPENDENT_POINTS = 60
_MOST_POINTS = 400
_MOST_STEPS = 25
_LONGEST_LOG_STEP = 0.2
_NUDGE = 1e-6
_KNOCK_OF_HEIGHT = 0.08


@dataclass(frozen=True)
class Camera:
    terms: Array
    """Rotation (3), shift (2), log of px/mm, log of the focal length in diagonals, k1, k2, the paper's stretch."""
    frame_size: tuple[int, int]
    pivot_mm: Array
    """The place on the map about which it turns, and at which its scale is given."""

    @classmethod
    def from_matches(cls, matches: Matches, frame_size: tuple[int, int]) -> "Camera":
        pivot_mm = matches.map_mm.mean(0)
        probes = pivot_mm + np.array([[[0, 0], [1, 0], [0, 1]]])
        origin, right, down = cv2.perspectiveTransform(probes, matches.homography)[0]
        right, down = right - origin, down - origin
        scale = np.sqrt(abs(right[0] * down[1] - right[1] * down[0])) + 1e-6
        terms = _PRIOR_MEAN.copy()
        terms[_ROTATION] = 0.01, 0.01, np.arctan2(right[1], right[0])
        terms[_SHIFT] = (origin - np.divide(frame_size, 2)) / scale
        terms[_LOG_SCALE] = np.log(scale)
        return cls(terms, frame_size, pivot_mm).fitted(matches.map_mm, matches.frame_px, error_mm=1.0)

    @classmethod
    def at_any_slant(cls, matches: Matches, frame_size: tuple[int, int]) -> "Camera":
        """`from_matches` starts from overhead, and may not get as far as a view from a chair."""
        pivot_mm, focal_px = matches.map_mm.mean(0), _USUAL_FOCAL_DIAGONALS * np.hypot(*frame_size)
        lens = np.array([[focal_px, 0, frame_size[0] / 2], [0, focal_px, frame_size[1] / 2], [0, 0, 1]])
        axes = (
            np.linalg.inv(lens) @ matches.homography @ np.array([[1, 0, pivot_mm[0]], [0, 1, pivot_mm[1]], [0, 0, 1]])
        )
        left, stretches, right = np.linalg.svd(axes[:, :2] / axes[2, 2], full_matrices=False)
        across, down = (left @ right).T
        terms = _PRIOR_MEAN.copy()
        terms[_ROTATION] = cv2.Rodrigues(np.column_stack([across, down, np.cross(across, down)]))[0].ravel()
        terms[_SHIFT] = axes[:2, 2] / axes[2, 2] / stretches.mean()
        terms[_LOG_SCALE] = np.log(focal_px * stretches.mean())
        return cls(terms, frame_size, pivot_mm).fitted(matches.map_mm, matches.frame_px, error_mm=1.0)

    @property
    def px_per_mm(self) -> float:
        return float(np.exp(self.terms[_LOG_SCALE]))

    @property
    def tilt_deg(self) -> float:
        """How far it looks from straight down."""
        return float(np.degrees(np.arccos(np.clip(cv2.Rodrigues(self.terms[_ROTATION])[0][2, 2], -1, 1))))

    @property
    def eye_mm(self) -> Array:
        """Where the lens is: x and y on the map, and its height above it."""
        distance_mm = np.exp(self.terms[_LOG_FOCAL]) * np.hypot(*self.frame_size) / self.px_per_mm
        eye = -cv2.Rodrigues(self.terms[_ROTATION])[0].T @ np.array([*self.terms[_SHIFT], distance_mm])
        return np.array([*(eye[:2] + self.pivot_mm), -eye[2]])

    def is_near(self, other: "Camera") -> bool:
        """Whether the other may be this one, after a knock."""
        gap_mm = np.linalg.norm(self.eye_mm - other.eye_mm)
        return self.frame_size == other.frame_size and bool(gap_mm < _KNOCK_OF_HEIGHT * self.eye_mm[2])

    def project(self, map_mm: Array) -> Array:
        """Where the frame shows each of a list of places. Places far outside the view stay outside it."""
        terms, diagonal_px = self.terms, np.hypot(*self.frame_size)
        focal_px = np.exp(terms[_LOG_FOCAL]) * diagonal_px
        axes = cv2.Rodrigues(terms[_ROTATION])[0][:, :2] * (1, 1 + terms[_STRETCH])
        origin = np.array([*terms[_SHIFT], focal_px / self.px_per_mm]) - axes @ self.pivot_mm
        ray = axes @ map_mm.T + origin[:, None]
        ideal = ray[:2] * (focal_px / np.maximum(ray[2], 1.0))
        # Beyond the frame's corners the polynomial would fold distant ground back into view.
        radius2 = np.minimum((ideal[0] ** 2 + ideal[1] ** 2) * (4 / diagonal_px**2), 1.5)
        distorted = ideal * (1 + radius2 * (terms[_K1] + terms[_K2] * radius2))
        return np.asarray((distorted + np.divide(self.frame_size, 2)[:, None]).T)

    def shifts_mm(self, map_mm: Array, frame_px: Array) -> Array:
        """The small step on the map from each place to the one that this camera sees at its pixel."""
        here_px = self.project(map_mm)
        slopes = np.dstack([self.project(map_mm + step) - here_px for step in np.eye(2)])
        return np.asarray(np.linalg.solve(slopes + 1e-9 * np.eye(2), (frame_px - here_px)[..., None])[..., 0])

    def fitted(self, map_mm: Array, frame_px: Array, error_mm: float) -> "Camera":
        """The camera near this one that best takes the places to the pixels, heedless of outliers."""
        stride = 1 + len(map_mm) // _MOST_POINTS
        map_mm, frame_px = map_mm[::stride], frame_px[::stride]
        error_px = error_mm * self.px_per_mm * np.sqrt(max(1, len(map_mm) / _INDEPENDENT_POINTS))
        camera, weight = self, np.ones((len(map_mm), 1))
        for _ in range(3):
            camera = camera._least_squares(map_mm, frame_px, weight / error_px)
            gap = np.linalg.norm(camera.project(map_mm) - frame_px, axis=1, keepdims=True)
            weight = 1 / np.sqrt(1 + (gap / (1.5 * np.median(gap) + 1e-6)) ** 4)
        return camera

    def _least_squares(self, map_mm: Array, frame_px: Array, weight: Array) -> "Camera":
        """Levenberg-Marquardt. SciPy's stops on a relative tolerance, and takes ten times the steps that matter."""

        def misses(terms: Array) -> Array:
            missed_px = replace(self, terms=terms).project(map_mm) - frame_px
            return np.concatenate([(missed_px * weight).ravel(), (terms - _PRIOR_MEAN) * _PRIOR_WEIGHT])

        terms, missed, damping = self.terms, misses(self.terms), 1e-4
        for _ in range(_MOST_STEPS):
            slopes = np.array([misses(terms + nudge) - missed for nudge in _NUDGE * np.eye(len(terms))]) / _NUDGE
            normal = slopes @ slopes.T
            step = np.linalg.solve(normal + np.diag(damping * np.diag(normal) + 1e-9), slopes @ missed)
            trial = terms - step / max(1, *np.abs(step[[_LOG_SCALE, _LOG_FOCAL]]) / _LONGEST_LOG_STEP)
            trial_missed = misses(trial)
            gain = missed @ missed - trial_missed @ trial_missed
            if gain > 0:
                terms, missed = trial, trial_missed
            if abs(gain) < 0.02:
                break
            damping *= 0.1 if gain > 0 else 30
        return replace(self, terms=terms)
