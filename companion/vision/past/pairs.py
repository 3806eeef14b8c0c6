"""Points that somebody has matched between a photograph and the map."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.placing.landmarks import Matches
from companion.vision.raster import Array, lengths

FEWEST_PAIRS, MOST_PAIRS = 4, 24
_OVERHANG = 0.5
"""A corner of the map may be guessed at a little outside the picture."""
_LEAST_OUT_OF_LINE = 0.02
_MOST_DISAGREEMENT = 0.025
"""Of the map's longer side."""


class Pair(NamedTuple):
    """One place, as shares of the width and height of each picture, from its top left."""

    photo: tuple[float, float]
    map: tuple[float, float]


def match_pairs(pairs: Sequence[Pair], frame_size: tuple[int, int], size_mm: tuple[float, float]) -> Matches:
    if not FEWEST_PAIRS <= len(pairs) <= MOST_PAIRS:
        raise BadInput(f"Give {FEWEST_PAIRS} to {MOST_PAIRS} matching points, and not {len(pairs)}.")
    shares = np.array(pairs, float)
    if not (np.abs(shares - 0.5) <= 0.5 + _OVERHANG).all():
        raise BadInput("A matching point is off its picture. Give each as shares of the width and height, from 0 to 1.")
    fours = shares[list(combinations(range(len(shares)), 4))]
    if not (_spread(fours[:, :, 0]) & _spread(fours[:, :, 1])).any():
        raise BadInput(
            "The matching points are too close together, or three of four lie in a line. "
            "Choose places far apart, towards the four corners of the map."
        )
    frame_px, map_mm = shares[:, 0] * frame_size, shares[:, 1] * size_mm
    # Fitted towards the map, so that the near side of a slanting picture does not outvote the far.
    to_map = cv2.findHomography(frame_px, map_mm)[0]
    if to_map is None or (np.linalg.det(to_map) * (frame_px @ to_map[2, :2] + to_map[2, 2]) <= 0).any():
        raise BadInput(
            "No camera could see the map with the points matched so: it would be mirrored or twisted. "
            "Check that each point is the same place in both pictures, and that the photograph is not mirrored."
        )
    misses_mm = lengths(cv2.perspectiveTransform(frame_px[None], to_map)[0] - map_mm)
    if misses_mm.max() > _MOST_DISAGREEMENT * max(size_mm):
        raise BadInput(
            f"The matching points disagree, number {misses_mm.argmax() + 1} the most. "
            "Check that each is the same place in both pictures."
        )
    return Matches(map_mm, frame_px, np.linalg.inv(to_map))


def _spread(fours: Array) -> Array:
    """Whether every triangle among each four points has some height."""
    triangles = fours[:, list(combinations(range(4), 3))]
    sides = np.roll(triangles, 1, 2) - triangles
    doubled_areas = np.abs(sides[..., 0, 0] * sides[..., 1, 1] - sides[..., 0, 1] * sides[..., 1, 0])
    return np.asarray((doubled_areas > _LEAST_OUT_OF_LINE * lengths(sides).max(2)).all(1))
