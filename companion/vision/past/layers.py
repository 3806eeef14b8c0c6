"""A photograph laid exactly on the draft of the map, and in its light."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.files.pictures import read_picture
from companion.vision.past.joining import View, through
from companion.vision.placing.camera import Camera
from companion.vision.placing.flow import follow_corners
from companion.vision.placing.landmarks import Matches
from companion.vision.placing.sheet import Sheet
from companion.vision.placing.warp import Warp
from companion.vision.raster import PX_PER_MM, Array, blur, resize, shrink
from companion.vision.teach.photo import LONGEST_SIDE_PX

_FOLLOWINGS = ((2, 3), (2, 1), (1, 1))
"""How many times coarser each is, and the levels of its pyramid."""
_LEAST_SHARE_FOLLOWED = 0.2
_LIGHT_CELLS, _LIGHT_REACH_CELLS = 200, 35


@dataclass(frozen=True, eq=False)
class Layer:
    warp: Warp
    picture: Array
    """On the warp's grid."""
    in_view: Array


def lay(view: View, to_shares: Array, sheet: Sheet) -> Layer | None:
    """None if its print does not agree with the draft's."""
    frame = read_picture(view.path, LONGEST_SIDE_PX)
    size, scale = (frame.shape[1], frame.shape[0]), view.size[0] / frame.shape[1]
    to_mm = np.diag([*sheet.size_mm, 1]) @ to_shares @ np.diag([scale, scale, 1])
    frame_px = view.landmarks.points / scale
    map_mm = through(to_mm, frame_px)
    on_map = ((map_mm > 0) & (map_mm < sheet.size_mm)).all(1)
    if on_map.sum() < 4:
        return None
    matches = Matches(map_mm[on_map], frame_px[on_map], np.linalg.inv(to_mm))
    warp = Warp.by_homography(Camera.at_any_slant(matches, size), matches.homography, sheet.grid)
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    for factor, levels in _FOLLOWINGS:
        if (followed := follow_corners(warp, grey, sheet, factor, levels, most=1500)) is None:
            return None
        warp = warp.fitted(followed.map_mm, followed.frame_px, sheet.grid)
    if not followed or followed.fitting(warp).share < _LEAST_SHARE_FOLLOWED:
        return None
    window = sheet.grid.window(warp.grid)
    picture = _relit(warp.straighten(frame), sheet.picture[window], warp.in_view & sheet.on_paper[window], sheet)
    # A fresh copy of the warp, without the tables that it has cached.
    return Layer(replace(warp), picture, warp.in_view)


def wide_median(picture: Array, width_px: int) -> Array:
    """OpenCV repeats the outermost pixels, which would let the table outvote the map along its edge."""
    rim = width_px // 2
    medians = cv2.medianBlur(np.pad(picture, ((rim, rim), (rim, rim), (0, 0)), "reflect"), width_px)
    return np.ascontiguousarray(medians[rim:-rim, rim:-rim])


def _relit(picture: Array, draft: Array, valid: Array, sheet: Sheet) -> Array:
    """By a median so wide that an arm, in either, has no say."""
    factor = max(2 * PX_PER_MM, max(sheet.grid.size) / _LIGHT_CELLS)
    ratios = np.log((shrink(draft, factor) + 2.0) / (shrink(picture, factor) + 2.0))
    known = shrink(valid.astype(np.float32), factor) > 0.99
    if not known.any():
        return picture
    ratios -= (usual := np.median(ratios[known], 0))
    # Unknown cells are high and low by turns, and so leave a median alone.
    neutral = np.indices(known.shape).sum(0)[..., None] % 2 * 255
    steps = np.where(known[..., None], (128.5 + 160 * ratios).clip(0, 255), neutral).astype(np.uint8)
    medians = wide_median(steps, _LIGHT_REACH_CELLS)
    weight = known[..., None].astype(np.float32).repeat(3, 2)
    smooth = blur((medians - np.float32(128)) / 160 * weight, 2) / (blur(weight, 2) + 1e-4)
    gain = resize(np.exp(smooth + usual).astype(np.float32), (picture.shape[1], picture.shape[0]))
    return cv2.multiply(picture, gain, dtype=cv2.CV_8U)
