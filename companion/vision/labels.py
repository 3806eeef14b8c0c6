"""Names on a picture of the table, set where they hide no block and no other name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.raster import Array

_FONT = cv2.FONT_HERSHEY_SIMPLEX
_DIMMED = 3
"""A name's plate only dims the picture, since a block that was missed may lie under it."""
_PAD_PX = 3
_RINGS = 6
_NEIGHBOURS = 1.6
"""Like blocks share a name if each is within this many of its own lengths of the next."""


@dataclass(frozen=True)
class Label:
    text: str
    outline_px: Array
    colour: tuple[int, int, int]


def draw_labels(picture: Array, labels: Sequence[Label], height_px: int) -> None:
    """Earlier labels get the better places. One that finds no room is left out."""
    taken = np.zeros(picture.shape[:2], np.uint8)
    for label in labels:
        cv2.fillPoly(taken, [label.outline_px.astype(np.int32)], (1,))
    scale = cv2.getFontScaleFromHeight(_FONT, height_px)
    for group in _groups(labels):
        first = group[0]
        text = f"{len(group)} x {first.text}" if len(group) > 1 else first.text
        (width, height), below = cv2.getTextSize(text, _FONT, scale, 1)
        size = width + 2 * _PAD_PX, height + below + 2 * _PAD_PX
        points = np.concatenate([one.outline_px for one in group])
        if (spot := next(_free_spots(taken, points, size), None)) is None:
            continue
        (left, top), middle = spot, np.add(spot, np.divide(size, 2))
        nearest = points[np.linalg.norm(points - middle, axis=1).argmin()]
        cv2.line(picture, nearest.astype(int).tolist(), middle.astype(int).tolist(), first.colour, 1, cv2.LINE_AA)
        plate = np.s_[top : top + size[1], left : left + size[0]]
        picture[plate], taken[plate] = picture[plate] // _DIMMED, 1
        cv2.putText(picture, text, (left + _PAD_PX, top + _PAD_PX + height), _FONT, scale, first.colour, 1, cv2.LINE_AA)


def _groups(labels: Sequence[Label]) -> Iterator[list[Label]]:
    middles = np.array([one.outline_px.mean(0) for one in labels])
    texts, left = np.array([one.text for one in labels]), np.ones(len(labels), bool)
    while left.any():
        group = [int(left.argmax())]
        left[group] = False
        for member in group:
            reach = _NEIGHBOURS * np.ptp(labels[member].outline_px, axis=0).max()
            joined = left & (texts == texts[member]) & (np.linalg.norm(middles - middles[member], axis=1) < reach)
            left &= ~joined
            group += np.flatnonzero(joined).tolist()
        yield [labels[member] for member in group]


def _free_spots(taken: Array, points: Array, size: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Top left corners above, below and beside the points, the nearest first."""
    (left, top), (right, bottom), (width, height) = points.min(0), points.max(0), size
    x, y = (left + right - width) / 2, (top + bottom - height) / 2
    most_x, most_y = taken.shape[1] - width, taken.shape[0] - height
    for ring in range(_RINGS):
        gap = _PAD_PX + ring * (height + 1)
        for across, down in ((x, top - gap - height), (x, bottom + gap), (right + gap, y), (left - gap - width, y)):
            at_x, at_y = int(min(max(across, 0), most_x)), int(min(max(down, 0), most_y))
            if min(at_x, at_y) >= 0 and not taken[at_y : at_y + height, at_x : at_x + width].any():
                yield at_x, at_y
