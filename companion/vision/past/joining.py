"""How photographs of one table lie to each other, and to the table's plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import least_squares

from companion.vision.placing.landmarks import Landmarks, Matches, match_landmarks
from companion.vision.raster import Array

_FEWEST_TO_JOIN = 25
_MOST_LINKS = 3
_POINTS_OF_A_LINK = 40
_FOCAL_DIAGONALS = 0.75
_FOCAL_DOUBT, _TILT_DOUBT, _SQUARENESS = 0.2, 1.0, 0.01


@dataclass(frozen=True, eq=False)
class View:
    path: Path
    small: Array
    landmarks: Landmarks
    """In the pixels of `small`."""

    @property
    def size(self) -> tuple[int, int]:
        return self.small.shape[1], self.small.shape[0]


Links = dict[tuple[View, View], Matches]


def through(homography: Array, points: Array) -> Array:
    rays = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(rays[..., :2] / rays[..., 2:])


def join(views: Sequence[View]) -> tuple[dict[View, Array], Links]:
    """The largest group that hangs together, each with its homography to the first; and what joins them."""
    best: tuple[dict[View, Array], Links] = {}, {}
    rest = list(views)
    while len(rest) > len(best[0]):
        group, links = _grown(rest)
        rest = [view for view in rest if view not in group]
        best = max(best, (group, links), key=lambda one: len(one[0]))
    return _adjusted(*best), best[1]


def _grown(views: Sequence[View]) -> tuple[dict[View, Array], Links]:
    group, queue = {views[0]: np.eye(3)}, [views[0]]
    links: Links = {}
    for number, known in enumerate(queue):
        for view in (view for view in views if view not in queue[: number + 1]):
            if sum(view is later for _, later in links) >= _MOST_LINKS:
                continue
            matches = match_landmarks(view.landmarks, known.landmarks, max(known.size))
            if matches and len(matches.frame_px) >= _FEWEST_TO_JOIN:
                links[known, view] = matches
                if view not in group:
                    group[view] = group[known] @ matches.homography
                    queue.append(view)
    return group, links


def _adjusted(group: dict[View, Array], links: Links) -> dict[View, Array]:
    """Errors add up along a chain of photographs, and so are shared out round every loop."""
    first, *others = group
    if len(links) <= len(others):
        return group
    picks = {
        pair: np.linspace(0, len(matches.frame_px) - 1, _POINTS_OF_A_LINK).astype(int)
        for pair, matches in links.items()
    }
    units = np.array([[1, 1, 1000], [1, 1, 1000], [0.001, 0.001, 0]])

    def nudged(terms: Array) -> dict[View, Array]:
        nudges = np.c_[terms.reshape(-1, 8), np.zeros(len(others))].reshape(-1, 3, 3) * units + np.eye(3)
        return {first: group[first]} | {view: group[view] @ nudge for view, nudge in zip(others, nudges, strict=True)}

    def misses_px(terms: Array) -> Array:
        placed = nudged(terms)
        return np.ravel(
            [
                through(np.linalg.solve(placed[known], placed[view]), links[known, view].map_mm[pick])
                - links[known, view].frame_px[pick]
                for (known, view), pick in picks.items()
            ]
        )

    return nudged(least_squares(misses_px, np.zeros(8 * len(others)), loss="soft_l1", max_nfev=8).x)


def from_above(group: dict[View, Array]) -> dict[View, Array]:
    """Homographies to the plane in its true shape: the one in which every view could be a camera's.

    Views from one place say nothing of the slant, and are then taken to be from overhead.
    """
    first = next(iter(group))

    def to_rays(view: View, log_focal: float) -> Array:
        focal_px = _FOCAL_DIAGONALS * np.exp(log_focal) * np.hypot(*view.size)
        return np.linalg.inv(np.array([[focal_px, 0, view.size[0] / 2], [0, focal_px, view.size[1] / 2], [0, 0, 1]]))

    def to_plane(terms: Array) -> Array:
        return np.asarray(cv2.Rodrigues(np.array([*terms[:2], 0]))[0] @ to_rays(first, terms[2]))

    def misses(terms: Array) -> Array:
        skews = []
        for view, homography in group.items():
            across, down, _ = (to_rays(view, terms[2]) @ np.linalg.inv(to_plane(terms) @ homography)).T
            skews += [np.array([2 * across @ down, across @ across - down @ down]) / (across @ across + down @ down)]
        return np.concatenate([np.ravel(skews) / _SQUARENESS, terms / (_TILT_DOUBT, _TILT_DOUBT, _FOCAL_DOUBT)])

    starts = [(0, 0, 0), (0.7, 0, 0), (-0.7, 0, 0), (0, 0.7, 0), (0, -0.7, 0)]
    terms = min((least_squares(misses, start, loss="soft_l1") for start in starts), key=lambda fit: fit.cost).x
    return {view: to_plane(terms) @ homography for view, homography in group.items()}
