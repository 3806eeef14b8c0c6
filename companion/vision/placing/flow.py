"""Follow small patches of print from one picture into another, by optical flow."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import KDTree

from companion.vision.placing.camera import Camera
from companion.vision.placing.landmarks import FEWEST_MATCHES, fine_print
from companion.vision.placing.seams import agree_with_neighbours
from companion.vision.placing.sheet import PRINT_SIGMA_MM, Sheet
from companion.vision.placing.warp import Warp
from companion.vision.raster import Array, resize

_LEAST_LIKENESS = 0.45
_CLOSE_MM = 0.7
_CLOSE_PX = 0.7
_CORNERS_OF_A_DISTRICT = 24
_FEWEST_FOUND_IN_A_DISTRICT = 3
_ASIDE_MM = 35
_WINDOW_PX = 16
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.02)


@dataclass(frozen=True)
class Followed:
    """Corners of the map's print that were found in a frame."""

    map_mm: Array
    frame_px: Array
    lost_mm: Array
    """Those that should be in view, and were not found."""

    @property
    def share(self) -> float:
        return len(self.map_mm) / (len(self.map_mm) + len(self.lost_mm))

    def fitting(self, warp: Warp) -> "Followed":
        """Only those that lie where the warp has them. Flow finds a likeness anywhere, but by chance it scatters."""
        misses_px = np.linalg.norm(warp.to_frame(self.map_mm) - self.frame_px, axis=1)
        close = misses_px < max(_CLOSE_MM * warp.camera.px_per_mm, _CLOSE_PX)
        return Followed(self.map_mm[close], self.frame_px[close], np.r_[self.lost_mm, self.map_mm[~close]])

    def surrounds(self, places_mm: Array) -> Array:
        """Whether some of the corners nearest to each place were found."""
        if not len(places_mm):
            return np.ones(0, bool)
        nearest = KDTree(np.r_[self.map_mm, self.lost_mm]).query(places_mm, _CORNERS_OF_A_DISTRICT)[1]
        return np.asarray((nearest < len(self.map_mm)).sum(1) >= _FEWEST_FOUND_IN_A_DISTRICT)

    @cached_property
    def is_whole(self) -> bool:
        return bool(self.surrounds(self.lost_mm).all())


def follow_corners(warp: Warp, grey: Array, sheet: Sheet, factor: int, levels: int, most: int) -> Followed | None:
    """Look for them near where `warp` has them, on a grid `factor` times coarser. None if too few are found."""
    grid = warp.grid.coarser(factor)
    corners_mm = sheet.corners_mm[warp.shows(sheet.corners_mm, margin_mm=4)]
    corners_mm = corners_mm[:: 1 + len(corners_mm) // most]
    if len(corners_mm) < FEWEST_MATCHES:
        return None
    printed = resize(sheet.fine_print[sheet.grid.window(warp.grid)], grid.size)
    shown_px, likeness = follow(printed, shown_print(warp, grey, factor), grid.to_px(corners_mm), levels)
    return _trusted(warp, corners_mm, grid.to_mm(shown_px), likeness)


def follow_up_to_seams(camera: Camera, grey: Array, sheet: Sheet, rough: Followed) -> Followed | None:
    """A smooth warp loses the corners beside a seam. Each is sought again, where those on every side suggest."""
    warp = Warp.flat(camera, sheet.grid)
    printed, shown = np.ascontiguousarray(sheet.fine_print[sheet.grid.window(warp.grid)]), shown_print(warp, grey)
    corners_mm = np.r_[rough.map_mm, rough.lost_mm]
    shifts_mm, tree = camera.shifts_mm(rough.map_mm, rough.frame_px), KDTree(rough.map_mm)
    tries = []
    for aside_mm in _ASIDE_MM * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]):
        guess_mm = corners_mm + np.median(shifts_mm[tree.query(corners_mm + aside_mm, 3)[1]], axis=1)
        tries.append(follow(printed, shown, warp.grid.to_px(corners_mm), 0, warp.grid.to_px(guess_mm)))
    shown_px, likeness = (np.array(part) for part in zip(*tries, strict=True))
    best = likeness.argmax(0), np.arange(len(corners_mm))
    return _trusted(warp, corners_mm, warp.grid.to_mm(shown_px[best]), likeness[best])


def _trusted(warp: Warp, corners_mm: Array, shown_mm: Array, likeness: Array) -> Followed | None:
    typical, alike = float(np.quantile(likeness, 0.6)), likeness > _LEAST_LIKENESS
    alike[alike] = agree_with_neighbours(corners_mm[alike] @ (1, 1j), (shown_mm - corners_mm)[alike] @ (1, 1j))
    good = alike & (likeness > 0.7 * typical)
    if good.sum() < FEWEST_MATCHES:
        return None
    return Followed(corners_mm[good], warp.to_frame(shown_mm[good]), corners_mm[~good])


def shown_print(warp: Warp, grey: Array, factor: int = 1) -> Array:
    return fine_print(warp.sketch(grey, factor), PRINT_SIGMA_MM * warp.grid.px_per_mm / factor)


def follow(
    first: Array, second: Array, points_px: Array, levels: int, guess_px: Array | None = None
) -> tuple[Array, Array]:
    """Where the second picture shows some points of the first, and how alike the two look there."""
    found_px, found, _ = cv2.calcOpticalFlowPyrLK(
        first,
        second,
        points_px,
        (points_px if guess_px is None else guess_px).copy(),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        winSize=(_WINDOW_PX, _WINDOW_PX),
        maxLevel=levels,
        criteria=_STOP,
    )
    return found_px, _correlations(_patches(first, points_px), _patches(second, found_px)) * found.ravel()


def _patches(picture: Array, centres_px: Array) -> Array:
    down, across = (np.indices((_WINDOW_PX, _WINDOW_PX), np.float32) - _WINDOW_PX / 2).reshape(2, -1)
    patches = cv2.remap(picture, centres_px[:, :1] + across, centres_px[:, 1:] + down, cv2.INTER_LINEAR)
    return patches.astype(np.float32)


def _correlations(first: Array, second: Array) -> Array:
    first, second = first - first.mean(1, keepdims=True), second - second.mean(1, keepdims=True)
    return np.asarray((first * second).sum(1) / np.sqrt((first**2).sum(1) * (second**2).sum(1) + 1))
