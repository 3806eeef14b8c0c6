"""Find the map in a frame, to a fraction of a millimetre: by its own print, or else by corner markers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.placing.anchors import Anchors
from companion.vision.placing.camera import Camera
from companion.vision.placing.corner_markers import find_markers, match_markers
from companion.vision.placing.flow import Followed, follow_corners, follow_up_to_seams, shown_print
from companion.vision.placing.landmarks import FEWEST_MATCHES, find_landmarks, match_landmarks
from companion.vision.placing.layout import Layout
from companion.vision.placing.seams import find_seams
from companion.vision.placing.sheet import Sheet
from companion.vision.placing.warp import Warp
from companion.vision.raster import Array

COARSEST_PX_PER_MM = 0.6
USUAL_MAP_PX = 700

# The longest sides at which frame and map are searched for landmarks. The first is enough for most pictures, and
# the last is for a close-up of a large map.
_ATTEMPTS_PX = ((560, USUAL_MAP_PX), (1000, USUAL_MAP_PX), (1100, 1500))
_AMPLE_MATCHES = 40
_COARSELY = {"factor": 2, "levels": 2, "most": 500}
_FINELY = {"factor": 1, "levels": 1, "most": 1500}
_NEARLY_ALL_ANCHORS = 0.88
_MOST_ANCHORS_SHIFTED = 0.06
_SOME_ANCHORS = 0.4
_NEARLY_ALL_CORNERS = 0.96
_LEAST_SHARE_FOUND = 0.25


@dataclass(frozen=True, eq=False)
class Registration:
    warp: Warp
    sheet: Sheet
    """The map as it lies on the table."""
    anchors: Anchors
    layout: Layout = field(default_factory=Layout)
    followed: Followed | None = None
    """The print that this frame shows where the warp has it. None if the warp rests on corner markers."""
    provisional: bool = False
    """Part of the map was hidden when the warp was fitted."""
    doubt: str | None = None
    """Why no block that is read with it can be sure."""

    def vouches_for(self, places_mm: Array) -> Array:
        """Whether the print round each place is where it should be. If not, it is covered or its sheet is astray."""
        return self.followed.surrounds(places_mm) if self.followed else np.ones(len(places_mm), bool)


def register(frame: Array, sheet: Sheet, earlier: Sequence[Registration] = ()) -> Registration:
    """Its warp is that of one of the `earlier`, if neither that camera nor the map has moved since."""
    near, unmoved = None, False
    for last in earlier:
        stayed, shifted = last.anchors.compare(frame)
        enough = _NEARLY_ALL_ANCHORS if last.followed else _SOME_ANCHORS
        if stayed > enough and shifted < _MOST_ANCHORS_SHIFTED and (not last.followed or last.followed.is_whole):
            return last
        if near is None and last.followed and stayed + shifted > _SOME_ANCHORS:
            near, unmoved = last, shifted < _MOST_ANCHORS_SHIFTED
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    found = _confirmed(near, grey) if near and unmoved and not near.provisional else None
    found = found or (near and refined(near.warp, frame, grey, sheet))
    found = found or by_print(frame, grey, sheet) or by_markers(frame, grey, sheet)
    if found.warp.camera.px_per_mm < COARSEST_PX_PER_MM:
        raise BadInput(
            f"The map is too small in the picture to read its blocks: {found.warp.camera.px_per_mm:.1f} pixels to the "
            "millimetre, where 1.5 are wanted. Go closer or use more pixels, and check the map's width."
        )
    return found


def _confirmed(last: Registration, grey: Array) -> Registration | None:
    """The same, if the anchors that were lost are only covered: what is known of the ground under an arm is kept."""
    followed = follow_corners(last.warp, grey, last.sheet, **_FINELY)
    if followed is None:
        return None
    close = followed.fitting(last.warp)
    unmoved = close.share > max(_LEAST_SHARE_FOUND, _NEARLY_ALL_CORNERS * followed.share)
    return replace(last, followed=close) if unmoved else None


def by_print(frame: Array, grey: Array, sheet: Sheet) -> Registration | None:
    for frame_px, map_px in () if sheet.is_blank else _ATTEMPTS_PX:
        matches = match_landmarks(sheet.landmarks(map_px), find_landmarks(grey, frame_px), max(grey.shape))
        if matches is None or (len(matches.map_mm) < _AMPLE_MATCHES and (frame_px, map_px) != _ATTEMPTS_PX[-1]):
            continue
        camera = Camera.from_matches(matches, (grey.shape[1], grey.shape[0]))
        if found := refined(Warp.flat(camera, sheet.grid), frame, grey, sheet):
            return found
    return None


def refined(warp: Warp, frame: Array, grey: Array, sheet: Sheet) -> Registration | None:
    """Follow the map's corners into the frame, coarsely and then finely. None if the print does not agree."""
    for closeness in (_COARSELY, _FINELY):
        if (followed := follow_corners(warp, grey, sheet, **closeness)) is None:
            return None
        warp = warp.fitted(followed.map_mm, followed.frame_px, sheet.grid)
    assert followed
    layout = Layout()
    if sheets := _as_sheets(warp, grey, sheet, followed):
        warp, layout = sheets
        sheet = sheet.laid_out(layout)
        if (followed := follow_corners(warp, grey, sheet, **_FINELY)) is None:
            return None
        warp = warp.fitted(followed.map_mm, followed.frame_px, sheet.grid)
    followed = followed.fitting(warp)
    if followed.share < _LEAST_SHARE_FOUND or len(followed.map_mm) < FEWEST_MATCHES or warp.camera.eye_mm[2] <= 0:
        return None
    anchors = Anchors(frame, followed.frame_px, warp.camera.px_per_mm)
    return Registration(warp, sheet, anchors, layout, followed, provisional=not followed.is_whole)


def _as_sheets(warp: Warp, grey: Array, sheet: Sheet, rough: Followed) -> tuple[Warp, Layout] | None:
    """The warp of the table, and how the sheets lie on it. None if the map is of one piece."""

    def shifts_of(followed: Followed) -> tuple[Array, Array]:
        return followed.map_mm @ (1, 1j), warp.camera.shifts_mm(followed.map_mm, followed.frame_px) @ (1, 1j)

    if not any(find_seams(*shifts_of(rough))) or not (followed := follow_up_to_seams(warp.camera, grey, sheet, rough)):
        return None
    points, shifts = shifts_of(followed)
    layout = Layout.fitted(find_seams(points, shifts), points, shifts)
    layout = Layout.fitted(layout.open_seams(points, shifts), points, shifts)
    if not any(layout.seams):
        return None
    laid = layout.laid(points)
    table = warp.fitted(np.c_[laid.real, laid.imag], followed.frame_px, sheet.grid)
    return table, layout.with_exact_seams(sheet.fine_print, sheet.grid, shown_print(table, grey), table.grid)


def by_markers(frame: Array, grey: Array, sheet: Sheet) -> Registration:
    markers = find_markers(grey)
    if not markers and sheet.is_blank:
        raise BadInput(
            "The map has too little print for the camera to find it by, and the picture shows no corner markers. "
            "Lay out the four that `companion print` makes, or use a fuller scan of the map."
        )
    if not markers:
        raise BadInput(
            "The map was not found in the picture. Show more of the map, sharp and well lit, and check that it is "
            "this game's map and that the camera does not mirror it. Blank ground needs corner markers."
        )
    matches = match_markers(markers, sheet.size_mm)
    camera = Camera.from_matches(matches, (grey.shape[1], grey.shape[0]))
    warp = Warp.by_homography(camera, matches.homography, sheet.grid)
    # A grid of like squares has no landmarks, but once the markers have placed it, it can be followed like any print.
    if found := refined(warp, frame, grey, sheet):
        return found
    anchors = Anchors(frame, np.concatenate(list(markers.values())), camera.px_per_mm)
    ground_bgr = np.median(warp.straighten(frame)[::8, ::8], axis=(0, 1))
    return Registration(warp, sheet.plain(ground_bgr), anchors)
