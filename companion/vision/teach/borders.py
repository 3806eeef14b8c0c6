"""The paper's own edge, where a frame printed on it or the table's edge beside it is the clearer line."""

import cv2
import numpy as np
from scipy.ndimage import minimum_filter1d
from scipy.spatial import KDTree

from companion.vision.raster import lengths
from companion.vision.teach.photo import Lens
from companion.vision.teach.pixels import Array, sampled

WIDEST_BORDER = 0.07
"""As a share of the longest side."""
_BAND_PX = 3
_MOST_SKEW_PX = 10
_STATIONS = np.linspace(-0.18, 1.18, 137)
_ALONG = (_STATIONS > 0.02) & (_STATIONS < 0.98)
_ENDS = ((_ALONG & (_STATIONS < 0.2), _STATIONS < -0.09), (_ALONG & (_STATIONS > 0.8), _STATIONS > 1.09))
_UNLIKE_THE_TABLE = 8
_CLEAR_STEP = 8
_UNBROKEN_PERCENTILE = 25


def outermost(picture: Array, corners: Array, bow: float) -> Array:
    """Corners as shares of the picture, clockwise."""
    lens = Lens(picture.shape, bow)
    starts = lens.rays_at(corners)
    ends = np.roll(starts, -1, 0)
    reach_px = round(WIDEST_BORDER * lengths(ends - starts).max() * lens.unit_px)
    soft = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.8)
    sides = np.array(
        [_outermost_side(soft, lens, start, end, reach_px) for start, end in zip(starts, ends, strict=True)]
    )
    meetings = np.cross(sides, np.roll(sides, 1, 0))
    return lens.shares(meetings[:, :2] / meetings[:, 2:]).clip(0, 1)


def _outermost_side(picture: Array, lens: Lens, start: Array, end: Array, reach_px: int) -> Array:
    """The equation of the last unbroken edge that has something other than the table inside it."""
    outwards = (end - start)[::-1] * (1, -1) / lengths(end - start) / lens.unit_px
    offsets_px = np.arange(-reach_px, reach_px)
    points_px = lens.pixels((start + _STATIONS[:, None] * (end - start))[:, None] + offsets_px[:, None] * outwards)
    bands = cv2.blur(sampled(picture, points_px), (_BAND_PX, 1))
    inside, outside = bands[:, : -_BAND_PX - 1], bands[:, _BAND_PX + 1 :]
    middles, skews = (grid.ravel() for grid in np.mgrid[: inside.shape[1], -_MOST_SKEW_PX : _MOST_SKEW_PX + 1])
    columns = np.round(middles[:, None] + skews[:, None] * (_STATIONS - 0.5)).astype(int).clip(0, inside.shape[1] - 1)
    steps = (outside - inside)[np.flatnonzero(_ALONG), columns[:, _ALONG]]
    usual = np.median(steps, 1)
    agreeing = np.einsum("lsc,lc->ls", steps, usual / np.maximum(lengths(usual), 1)[:, None])
    strength = np.percentile(agreeing, _UNBROKEN_PERCENTILE, 1)
    clear = strength > _CLEAR_STEP
    for near, past in _ENDS:
        # Past a corner lies the table. What looks the same before the corner is table too: a plank, or its own edge.
        table = bands[past][:, ::2].reshape(-1, 3)
        unlike = KDTree(table).query(inside[near])[0]
        # The blend of two colours at an edge is unlike either, so the whole of a wider band must be unlike.
        unlike = minimum_filter1d(unlike, 2 * _BAND_PX + 1, origin=_BAND_PX)
        clear &= np.median(unlike[np.arange(near.sum()), columns[:, near]], 1) > _UNLIKE_THE_TABLE
    if (edges := np.flatnonzero(clear)).size:
        last = edges[middles[edges] >= middles[edges].max() - _BAND_PX - 1]
        best = last[strength[last].argmax()]
        middle_px = offsets_px[middles[best]] + (_BAND_PX + 1) / 2
        start, end = start + (middle_px - skews[best] / 2) * outwards, end + (middle_px + skews[best] / 2) * outwards
    return np.cross([*start, 1], [*end, 1])
