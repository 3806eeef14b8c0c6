"""Place a photograph on the map: rightly, or else by points that somebody matches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput
from companion.vision.drawing import on_the_map
from companion.vision.past.pairs import Pair, match_pairs
from companion.vision.past.proof import has_no_rival, holds_throughout
from companion.vision.past.slants import slanted_landmarks
from companion.vision.placing.anchors import Anchors
from companion.vision.placing.camera import Camera
from companion.vision.placing.landmarks import Matches, match_landmarks
from companion.vision.placing.registration import (
    COARSEST_PX_PER_MM,
    Registration,
    by_markers,
    by_print,
    refined,
    register,
)
from companion.vision.placing.sheet import Sheet
from companion.vision.placing.warp import Warp
from companion.vision.raster import Array, lengths
from companion.vision.reader import check_frame

BY_HAND = "the picture is placed by hand, and its print does not confirm it"
AT_A_SLANT = "it is seen at a steep slant"
TOO_SMALL = "it is very small in the picture"

_STEEPEST_SURE_DEG = 50
_MAP_PX = 1000
_LEAST_ANCHORS_NEAR = 0.5
_MOST_SLIP_OF_A_TAP = 0.02
"""Of the photograph's longer side."""


class NeedsPoints(BadInput):
    """The photograph may be of the map, but no fit is beyond doubt."""


def place_photo(
    frame: NDArray[np.uint8], sheet: Sheet, pairs: Sequence[Pair] = (), earlier: Registration | None = None
) -> Registration:
    """`earlier` is a proven fit of another picture, which spares the search if the camera has hardly moved."""
    check_frame(frame)
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    found = (
        _by_pairs(frame, grey, sheet, pairs)
        if pairs
        else _as_before(frame, sheet, earlier) or _unaided(frame, grey, sheet)
    )
    camera = found.warp.camera
    if camera.tilt_deg > _STEEPEST_SURE_DEG:
        return replace(found, doubt=found.doubt or AT_A_SLANT)
    return replace(found, doubt=found.doubt or TOO_SMALL) if camera.px_per_mm < COARSEST_PX_PER_MM else found


def straightened(frame: NDArray[np.uint8], registration: Registration) -> NDArray[np.uint8]:
    """Exactly the map's rectangle, and grey where the photograph does not reach."""
    return np.ascontiguousarray(on_the_map(registration.warp.straighten(frame), registration))


def _as_before(frame: Array, sheet: Sheet, earlier: Registration | None) -> Registration | None:
    if not (earlier and earlier.followed) or sum(earlier.anchors.compare(frame)) < _LEAST_ANCHORS_NEAR:
        return None
    try:
        found = register(frame, sheet, [earlier])
    except BadInput:
        return None
    return found if found.warp.camera.is_near(earlier.warp.camera) and holds_throughout(found) else None


def _unaided(frame: Array, grey: Array, sheet: Sheet) -> Registration:
    if (found := next(_sound_fits(frame, grey, sheet), None)) and has_no_rival(frame, found):
        return found
    with suppress(BadInput):
        return by_markers(frame, grey, sheet)
    if found:
        raise NeedsPoints("The picture fits the map in more than one way. Give four matching points.")
    raise NeedsPoints(
        "The map was not found for certain in the picture, which may be too slanting or blurred, "
        "or of another printing. Give four matching points."
    )


def _sound_fits(frame: Array, grey: Array, sheet: Sheet) -> Iterator[Registration]:
    if sheet.is_blank:
        return
    if (found := by_print(frame, grey, sheet)) and holds_throughout(found):
        yield found
    for landmarks in slanted_landmarks(grey):
        if matches := match_landmarks(sheet.landmarks(_MAP_PX), landmarks, max(grey.shape)):
            camera = Camera.at_any_slant(matches, (grey.shape[1], grey.shape[0]))
            if found := _proven(Warp.flat(camera, sheet.grid), frame, grey, sheet):
                yield found


def _proven(rough: Warp, frame: Array, grey: Array, sheet: Sheet) -> Registration | None:
    """Twice over, since print that was too far out to follow at first is then within reach."""
    first = refined(rough, frame, grey, sheet)
    second = first and refined(first.warp, frame, grey, sheet)
    return second if second and holds_throughout(second) else None


def _by_pairs(frame: Array, grey: Array, sheet: Sheet, pairs: Sequence[Pair]) -> Registration:
    """The print makes the points exact if it can, but never overrules them."""
    size = grey.shape[1], grey.shape[0]
    matches = match_pairs(pairs, size, sheet.size_mm)
    camera = Camera.at_any_slant(matches, size)
    warp = Warp.by_homography(camera, matches.homography, sheet.grid)
    if not warp.in_view.any():
        raise BadInput("Matched so, the picture shows none of the map. Choose points that are in both pictures.")
    if (found := _proven(warp, frame, grey, sheet)) and _agrees(found, matches):
        return found
    if (
        (found := next(_sound_fits(frame, grey, sheet), None))
        and _agrees(found, matches)
        and has_no_rival(frame, found)
    ):
        return found
    if sheet.is_blank:
        sheet = sheet.plain(np.median(warp.straighten(frame)[warp.in_view][::64], axis=0))
    return Registration(warp, sheet, Anchors(frame, matches.frame_px, camera.px_per_mm), doubt=BY_HAND)


def _agrees(found: Registration, matches: Matches) -> bool:
    camera = found.warp.camera
    slips_px = lengths(camera.project(matches.map_mm) - matches.frame_px)
    return bool(slips_px.max() < _MOST_SLIP_OF_A_TAP * max(camera.frame_size))
