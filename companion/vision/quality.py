"""How fit a picture is for reading the kit's smallest piece, and what to change if it is not."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from companion.game.proposing.pieces import Piece
from companion.game.proposing.readings import PictureQuality
from companion.vision.placing.registration import Registration
from companion.vision.preparing.focus import Zone
from companion.vision.raster import Array, blur, shrink

FEWEST_PX_ACROSS_A_PIECE = 10
MOST_BLUR_OF_A_PIECE = 0.09
MOST_GLARE_SHARE = 0.035
MOST_TILT_DEG = 40
_WASHED_OUT = 0.65
"""Of the print's usual contrast."""
_LEAST_MEASURABLE_BLUR_MM = 0.55
_DARKEST = 0.25
"""Of the scan's brightness."""
_FACTOR = 4
_LINE_PX, _DISTRICT_PX = 1.5, 5
_FAINTEST_PRINT = 2.0


def judge_picture(
    straight: Array, registration: Registration, zones: Sequence[Zone], pieces: Iterable[Piece]
) -> PictureQuality:
    warp = registration.warp
    narrowest_mm = min(min(piece.footprint_mm) for piece in pieces)
    px_per_mm = warp.camera.px_per_mm
    blur_px = np.average([zone.blur_px for zone in zones], weights=[zone.cells.sum() for zone in zones])
    blur_mm = float(blur_px) / warp.grid.px_per_mm
    lit, washed_out = _lighting(straight, registration)
    glare_share = float(washed_out.mean())

    advice = []
    if px_per_mm * narrowest_mm < FEWEST_PX_ACROSS_A_PIECE:
        advice.append(
            f"The smallest piece is {px_per_mm * narrowest_mm:.0f} pixels across, and needs "
            f"{FEWEST_PX_ACROSS_A_PIECE}. Bring the camera closer, or use more pixels."
        )
    elif blur_mm > max(MOST_BLUR_OF_A_PIECE * narrowest_mm, _LEAST_MEASURABLE_BLUR_MM):
        advice.append("The picture is blurred. Focus on the map, steady the camera and wipe its lens.")
    if glare_share > MOST_GLARE_SHARE:
        advice.append(f"Glare washes out {glare_share:.0%} of the map. Move the lamp to one side, or shade it.")
    if np.quantile(lit, 0.1) < _DARKEST:
        advice.append("Part of the map is dark. Add a lamp on that side.")
    if warp.camera.tilt_deg > MOST_TILT_DEG:
        advice.append("The camera looks at a slant, so pieces hide each other. Hold it more nearly above the map.")
    return PictureQuality(round(px_per_mm, 2), round(blur_mm, 2), round(glare_share, 3), tuple(advice))


def _lighting(straight: Array, registration: Registration) -> tuple[Array, Array]:
    """For places in view: the brightness against the scan's, and whether it is brighter than usual and yet flat."""
    warp, sheet = registration.warp, registration.sheet
    window = sheet.grid.window(warp.grid)
    seen, printed = (
        cv2.cvtColor(shrink(picture, _FACTOR), cv2.COLOR_BGR2GRAY).astype(np.float32) + 1
        for picture in (straight, sheet.picture[window])
    )
    in_view = (warp.in_view & sheet.on_paper[window])[::_FACTOR, ::_FACTOR]
    seen_lines, printed_lines = (picture - blur(picture, _LINE_PX) for picture in (seen, printed))
    lit, shared, whole = (
        blur(each, _DISTRICT_PX)[in_view] for each in (seen / printed, seen_lines * printed_lines, printed_lines**2)
    )
    has_print = whole > _FAINTEST_PRINT
    if not has_print.any():
        return lit, has_print
    contrast = shared / (lit * whole + 1e-6)
    return lit, has_print & (contrast < _WASHED_OUT * np.median(contrast[has_print])) & (lit > np.median(lit))
