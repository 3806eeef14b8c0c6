"""Place blank ground in a frame by the four printed markers at its corners."""

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.placing.landmarks import Matches
from companion.vision.raster import Array, shrink
from companion.vision.targets import CORNER_DICTIONARY, Corner, dictionary, marker_corners_mm

_LONGEST_SEARCHED_PX = 2100
_MOST_ASKEW_DEG = 20
_MOST_SQUASH = 1.12
_SUBPIXEL_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 0.01)


def find_markers(grey: Array) -> dict[Corner, Array]:
    """The four corners of each marker that is in the frame once, in pixels from the frame's corner."""
    small = shrink(grey, max(1, np.ceil(max(grey.shape) / _LONGEST_SEARCHED_PX)))
    settings = cv2.aruco.DetectorParameters()
    settings.minMarkerPerimeterRate = 0.02
    outlines, ids, _ = cv2.aruco.ArucoDetector(dictionary(CORNER_DICTIONARY), settings).detectMarkers(small)
    numbers = [] if ids is None else ids.ravel().tolist()
    markers = {}
    for corner in (corner for corner in Corner if numbers.count(corner) == 1):
        rough_px = (outlines[numbers.index(corner)][0] + 0.5) * (grey.shape[1] / small.shape[1]) - 0.5
        reach_px = max(2, round(cv2.arcLength(rough_px, closed=True) / 40))
        markers[corner] = cv2.cornerSubPix(grey, rough_px, (reach_px, reach_px), (-1, -1), _SUBPIXEL_STOP) + 0.5
    return markers


def match_markers(markers: dict[Corner, Array], size_mm: tuple[float, float]) -> Matches:
    """Only the arrows' tips count, since a hand lays a marker a little askew and a printer may scale it."""
    if absent := [_name(corner) for corner in Corner if corner not in markers]:
        raise BadInput(
            f"The camera cannot make out the corner marker at the {' or the '.join(absent)}. "
            "Show all four of those that `companion print` makes, flat, uncovered and each only once."
        )
    map_mm = np.array([(corner.on_right, corner.at_bottom) for corner in Corner]) * size_mm
    frame_px = np.array(
        [
            _through(_perspective(marker_corners_mm(corner, *size_mm), markers[corner]), tip_mm[None])[0]
            for corner, tip_mm in zip(Corner, map_mm, strict=True)
        ]
    )
    for corner in Corner:
        _check_square(corner, _through(_perspective(frame_px, map_mm), markers[corner]) @ (1, 1j), size_mm)
    return Matches(map_mm, frame_px, _perspective(map_mm, frame_px))


def _check_square(corner: Corner, outline_mm: Array, size_mm: tuple[float, float]) -> None:
    """Any four points can be taken for the ground's corners, but only the right ones leave the markers square."""
    top_left, top_right, bottom_right, bottom_left = outline_mm
    right, down = top_right + bottom_right - top_left - bottom_left, bottom_left + bottom_right - top_left - top_right
    if not np.abs(np.angle([right, down / 1j], deg=True)).max() < _MOST_ASKEW_DEG:
        raise BadInput(
            f"The corner markers are out of order, or the one at the {_name(corner)} is askew. "
            "Lay each upright at the corner that it names, with its arrow's tip on the corner."
        )
    if not 1 / _MOST_SQUASH < abs(right) / abs(down) < _MOST_SQUASH:
        raise BadInput(
            f"The corner markers do not frame ground of the map's shape, {size_mm[0]:.0f} by {size_mm[1]:.0f} mm. "
            "Measure between their arrows' tips, and move them."
        )


def _name(corner: Corner) -> str:
    return corner.name.lower().replace("_", " ")


def _perspective(start: Array, end: Array) -> Array:
    return cv2.getPerspectiveTransform(start.astype(np.float32), end.astype(np.float32))


def _through(homography: Array, points: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float64), homography)[0])
