"""What differs between two glimpses of a table, but for the camera's shake and the light."""

from functools import cached_property

import cv2
import numpy as np

from companion.vision.past.glimpse import Glimpse
from companion.vision.raster import Array, broad_parts, grow, lengths, resize, shrink

_LEAST_CHANGE = 20
_TIMES_THE_NOISE = 5
_FEWEST_PIXELS = 5
_FRINGE = 0.25
"""Of an edge's contrast. Compression smears colour across it, and differently in every frame."""
_LEAST_OVERLAP = 0.8
_MOST_COVER = 0.5
_BYSTANDERS = 0.12
"""Of the picture, on each side. What comes in from the edge and no further is taken for the people round the table."""

_CELL_PX = 8
_SHADOW_CELLS, _LAMP_CELLS = 7, 41
_WRIST_CELLS = 2
_FEATURELESS = 0.7
_SQUARE = np.ones((3, 3), np.uint8)


class Change:
    def __init__(self, earlier: Glimpse, later: Glimpse, search: bool = False) -> None:
        self._first, self._second = earlier.colours, later.colours
        self._shared: Array = np.full(earlier.grey.shape, 255, np.uint8)
        if self._first.shape != self._second.shape:
            self._second, self._shared = self._first, 0 * self._shared
        elif (motion := earlier.motion_to(later, search)) is not None:
            size, back = earlier.grey.shape[::-1], cv2.WARP_INVERSE_MAP
            self._second = cv2.warpPerspective(
                self._second, motion, size, flags=back | cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
            )
            self._shared = cv2.erode(cv2.warpPerspective(self._shared, motion, size, flags=back), _SQUARE, iterations=2)
        self._cells = [shrink(one, _CELL_PX).astype(np.float32) + 4 for one in (self._first, self._second)]

    @property
    def share(self) -> float:
        """Of the picture."""
        return 1.0 if self._is_another_view else float(self._spots.mean())

    @property
    def is_more_than_cover(self) -> bool:
        """Whether anything differs but what an arm, in either glimpse, accounts for."""
        cover = self._covers[0] | self._covers[1]
        if self._is_another_view or cover.mean() > _MOST_COVER:
            return True
        # Fingers, and the edges of shadows, are too narrow to pass for cover themselves.
        _, parts = cv2.connectedComponents(grow(cover | self._spots, 1).view(np.uint8))
        return bool((self._spots & ~np.isin(parts, parts[cover])).any())

    @property
    def uncovers(self) -> bool:
        """Whether the later glimpse shows ground that was covered in the earlier."""
        return bool(self._covers[0].any())

    @property
    def _is_another_view(self) -> bool:
        return cv2.countNonZero(self._shared) < _LEAST_OVERLAP * self._shared.size

    @cached_property
    def _spots(self) -> Array:
        """The cells that have changed. A pixel has not, if its colour is within those round it in the other glimpse."""
        size = self._shared.shape[::-1]
        first, second = (
            self._first,
            cv2.multiply(self._second, resize(self._gain(_SHADOW_CELLS), size), dtype=cv2.CV_8U),
        )
        excess = np.zeros_like(first)
        for one, other in (first, second), (second, first):
            high, low = cv2.dilate(other, _SQUARE), cv2.erode(other, _SQUARE)
            beyond = cv2.max(cv2.subtract(one, high), cv2.subtract(low, one))
            excess = cv2.max(excess, cv2.addWeighted(beyond, 1, cv2.subtract(high, low), -_FRINGE, 0))
        least = max(_LEAST_CHANGE, _TIMES_THE_NOISE * float(np.median(cv2.absdiff(first[::8, ::8], second[::8, ::8]))))
        changed = cv2.subtract(self._shared, cv2.inRange(excess, np.zeros(3), np.full(3, float(least))))
        spots: Array = np.zeros(self._cells[0].shape[:2], bool)
        if cv2.countNonZero(changed) >= _FEWEST_PIXELS:
            crowded = cv2.boxFilter(changed // 255, -1, (5, 5), normalize=False) >= _FEWEST_PIXELS
            spots = resize(crowded.astype(np.float32), (spots.shape[1], spots.shape[0])) > 0
        return spots & ~self._bystanders(spots) if spots.any() else spots

    def _bystanders(self, spots: Array) -> Array:
        _, parts = cv2.connectedComponents(grow(spots, 2).view(np.uint8))
        rows, columns = (max(1, round(_BYSTANDERS * side)) for side in parts.shape)
        return np.isin(parts, parts[self._edge]) & ~np.isin(parts, parts[rows:-rows, columns:-columns])

    @cached_property
    def _edge(self) -> Array:
        unshared = resize(self._shared, self._cells[0].shape[1::-1]) < 255
        return grow(np.pad(unshared, 1, constant_values=True), 1)[1:-1, 1:-1]

    def _gain(self, reach_cells: int) -> Array:
        steps = (128 + 64 * np.log(self._cells[0] / self._cells[1])).round().clip(0, 255).astype(np.uint8)
        return np.asarray(np.exp((cv2.medianBlur(steps, reach_cells).astype(np.float32) - 128) / 64))

    @cached_property
    def _covers(self) -> Array:
        """For each glimpse, the broad things that lie only in it, and reach in from the edge or hide the print."""
        cells = self._cells[0], self._cells[1] * self._gain(_LAMP_CELLS)
        differs = (lengths(cells[0] - cells[1]) > _LEAST_CHANGE).view(np.uint8)
        count, parts = cv2.connectedComponents(broad_parts(differs, _WRIST_CELLS).view(np.uint8))
        details = [
            shrink(cv2.morphologyEx(one, cv2.MORPH_GRADIENT, _SQUARE), _CELL_PX) for one in (self._first, self._second)
        ]
        covers = np.zeros((2, *parts.shape), bool)
        for part in (parts == number for number in range(1, count)):
            about = grow(part, 4) & ~part
            if not about.any():
                return ~covers
            strangeness = np.array([lengths(one[part] - np.median(one[about], 0)).mean() for one in cells])
            detail = np.array([np.median(one[part]) for one in details]) + 2
            lies_in = int(np.argmax(strangeness / detail))
            if (part & self._edge).any() or detail[lies_in] < _FEATURELESS * detail[1 - lies_in]:
                covers[lies_in] |= grow(part, 2)
        return covers
