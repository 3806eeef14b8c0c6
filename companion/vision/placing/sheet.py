"""The clean map, prepared once for finding it in frames."""

import copy
import math
from pathlib import Path

import cv2
import numpy as np

from companion.errors import BadInput
from companion.files.pictures import read_picture
from companion.vision.placing.landmarks import FEWEST_MATCHES, Landmarks, find_landmarks, fine_print
from companion.vision.placing.layout import Layout
from companion.vision.raster import PX_PER_MM, Array, Grid, resize

SHORTEST_SIDE_MM = 50
LONGEST_SIDE_MM = 4000
GRID_STEP_PX = 8
"""Every grid is a whole number of these, so that coarser grids cover exactly the same ground."""

PRINT_SIGMA_MM = 2.5
_USUAL_TALLNESS = 1.5
_CORNER_SPACING_MM = 11
_MARGIN_PX = 2 * GRID_STEP_PX
"""A block may overhang the edge of the map."""


class Sheet:
    def __init__(self, path: Path, width_mm: float) -> None:
        check_side(width_mm, "wide")
        self._prepare(_read_scan(path, width_mm), width_mm)

    @classmethod
    def of_picture(cls, scan: Array, width_mm: float) -> "Sheet":
        check_side(width_mm, "wide")
        sheet = cls.__new__(cls)
        sheet._prepare(scan, width_mm)
        return sheet

    def _prepare(self, scan: Array, width_mm: float) -> None:
        self.size_mm = width_mm, width_mm * scan.shape[0] / scan.shape[1]
        check_side(self.size_mm[1], "high")
        self.paper = Grid(0, 0, round(self.size_mm[0] * PX_PER_MM), round(self.size_mm[1] * PX_PER_MM))
        margin = _MARGIN_PX
        right, below = (margin + -side % GRID_STEP_PX for side in self.paper.size)
        self.grid = self.paper.part(
            -margin, -margin, margin + self.paper.columns + right, margin + self.paper.rows + below
        )
        self.picture = np.pad(_rescaled(scan, self.paper.size), ((margin, below), (margin, right), (0, 0)), "edge")
        self.on_paper = np.zeros(self.grid.shape, bool)
        self.on_paper[self.grid.window(self.paper)][1:-1, 1:-1] = True
        self._grey = cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)
        self._landmarks: dict[int, Landmarks] = {}
        self.fine_print = fine_print(self._grey, PRINT_SIGMA_MM * PX_PER_MM)
        self.corners_mm = self._find_corners()

    @property
    def is_blank(self) -> bool:
        return len(self.corners_mm) < FEWEST_MATCHES

    def plain(self, colour_bgr: Array) -> "Sheet":
        """Ground of this size and of one colour: a cloth or a floor, which shows nothing of the map's picture."""
        plain = copy.copy(self)
        plain.picture, plain.corners_mm = np.full_like(self.picture, colour_bgr), self.corners_mm[:0]
        return plain

    def laid_out(self, layout: Layout) -> "Sheet":
        """The map as it looks when its sheets lie so. Its landmarks are still those of the true map."""
        laid = copy.copy(self)
        laid.picture = layout.picture_on_table(self.picture, self.grid)
        laid.fine_print = layout.picture_on_table(self.fine_print, self.grid)
        laid.on_paper = layout.picture_on_table(self.on_paper.view(np.uint8), self.grid) > 0
        corners = layout.laid(self.corners_mm @ (1, 1j))
        laid.corners_mm = np.c_[corners.real, corners.imag].astype(np.float32)
        return laid

    def landmarks(self, longest_px: int) -> Landmarks:
        if longest_px not in self._landmarks:
            self._landmarks[longest_px] = find_landmarks(
                self._grey[self.grid.window(self.paper)], longest_px, PX_PER_MM
            )
        return self._landmarks[longest_px]

    def _find_corners(self) -> Array:
        """Places that optical flow can follow, the best first."""
        half = self.grid.coarser(2)
        spacing_px = min(_CORNER_SPACING_MM * half.px_per_mm, math.sqrt(half.rows * half.columns) / 40)
        corners = cv2.goodFeaturesToTrack(resize(self.fine_print, half.size), 0, 0.005, spacing_px, blockSize=5)
        return np.empty((0, 2), np.float32) if corners is None else half.to_mm(corners.reshape(-1, 2))


def _read_scan(path: Path, width_mm: float) -> Array:
    """No larger than is needed. A map that turns out to be tall is read again, since it is its width that counts."""
    longest_px = round(_USUAL_TALLNESS * width_mm * PX_PER_MM)
    scan = read_picture(path, longest_px)
    tallness = scan.shape[0] / scan.shape[1]
    if tallness > _USUAL_TALLNESS and scan.shape[0] == longest_px:
        return read_picture(path, round(min(tallness * width_mm, LONGEST_SIDE_MM) * PX_PER_MM))
    return scan


def check_side(length_mm: float, direction: str) -> None:
    if not SHORTEST_SIDE_MM <= length_mm <= LONGEST_SIDE_MM:
        raise BadInput(
            f"The map would be {length_mm:g} mm {direction}, and the camera reads maps of {SHORTEST_SIDE_MM} to "
            f"{LONGEST_SIDE_MM} mm a side. Give the width of the printed map in millimetres."
        )


def _rescaled(scan: Array, size: tuple[int, int]) -> Array:
    return resize(scan, size) if size[0] < scan.shape[1] else cv2.resize(scan, size, interpolation=cv2.INTER_CUBIC)
