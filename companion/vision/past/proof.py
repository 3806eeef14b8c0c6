"""Whether a fit of the map is beyond doubt. Nobody watches an old photograph being placed, so the bar is high."""

import cv2
import numpy as np
from scipy import fft
from shapely import MultiPoint, contains_xy

from companion.vision.placing.registration import Registration
from companion.vision.raster import Array, blur, lengths, shrink

_LEAST_VOUCHED = 0.7
_LEAST_ENCLOSED = 0.9
_LEAST_OF_THE_VIEW = 0.5
_REACH_MM = 15
_MOST_FOLD_MM = 2.5
_SEARCH_PX = 440
_ELSEWHERE_PX = 4
_MOST_RIVALRY = 0.85
# Square and hexagonal boards are alike after these turns.
_TURNS_DEG = (0, 180, 90, 270, 60, 120, 240, 300)


def holds_throughout(registration: Registration) -> bool:
    """The print agrees all over the part in view, and not just in a corner that two maps have in common."""
    followed, warp = registration.followed, registration.warp
    if followed is None:
        return False
    corners_mm = np.r_[followed.map_mm, followed.lost_mm]
    vouched = followed.surrounds(corners_mm)
    if vouched.mean() < _LEAST_VOUCHED:
        return False
    backed = MultiPoint(followed.map_mm[vouched[: len(followed.map_mm)]]).convex_hull.buffer(_REACH_MM)
    folds_mm = lengths(warp.camera.shifts_mm(followed.map_mm, followed.frame_px))
    return bool(
        contains_xy(backed, corners_mm).mean() > _LEAST_ENCLOSED
        and backed.area * warp.grid.px_per_mm**2 > _LEAST_OF_THE_VIEW * warp.in_view.sum()
        and np.median(folds_mm) < _MOST_FOLD_MM
    )


def rivalry(frame: Array, registration: Registration) -> float:
    """How well the picture fits the map at the best other place or turn, as a share of how well it fits here."""
    warp, sheet = registration.warp, registration.sheet
    shown, in_view = np.zeros_like(sheet.picture), np.zeros_like(sheet.on_paper)
    shown[sheet.grid.window(warp.grid)], in_view[sheet.grid.window(warp.grid)] = warp.straighten(frame), warp.in_view
    factor = max(2, max(warp.grid.size) / _SEARCH_PX, max(sheet.grid.size) / _SEARCH_PX / 3)
    seen, printed = _pattern(shown, in_view & sheet.on_paper, factor), _pattern(sheet.picture, sheet.on_paper, factor)
    rows, columns = printed.shape
    side = int(np.hypot(rows, columns)) + 1
    shape = fft.next_fast_len(rows + side, True), fft.next_fast_len(columns + side, True)
    spectrum, best = np.conj(fft.rfft2(printed, shape)), 0.0
    inset = (side - columns) // 2, (side - rows) // 2
    for turn_deg in _TURNS_DEG:
        motion = cv2.getRotationMatrix2D((columns / 2, rows / 2), turn_deg, 1)
        motion[:, 2] += inset
        fits = fft.irfft2(fft.rfft2(cv2.warpAffine(seen, motion, (side, side)), shape) * spectrum, shape)
        if not turn_deg:
            cv2.circle(fits, inset, _ELSEWHERE_PX, (0,), -1)
        best = max(best, float(fits.max()))
    return best / max(float((seen * printed).sum()), 1e-6)


def has_no_rival(frame: Array, registration: Registration) -> bool:
    """A board of like squares agrees with itself one square along, or turned about."""
    return rivalry(frame, registration) < _MOST_RIVALRY


def _pattern(picture: Array, valid: Array, factor: float) -> Array:
    """Print of middling size, so that half a pixel matters little, with faint and bold counting alike."""
    weight = (shrink(valid.astype(np.float32), factor) > 0.99).astype(np.float32)
    level = np.log(shrink(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), factor).astype(np.float32) + 8) * weight
    near, wide = (blur(level, sigma_px) / (blur(weight, sigma_px) + 1e-4) for sigma_px in (1.3, 4))
    detail = (near - wide) * weight
    return np.asarray(detail / np.sqrt(blur(detail**2, 8) + 1e-4), np.float32)
