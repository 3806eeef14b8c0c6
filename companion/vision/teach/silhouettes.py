"""What lies on a plain sheet, told from the paper and from shadows on it. A silhouette has a piece's walls in it."""

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt

from companion.vision.raster import lengths
from companion.vision.teach.pixels import Array, disc, reduced, times

DEEPEST_SHADOW = 0.36
BRIGHTEST_PAPER = 1.07
PAPER_NOISE = 11
SHADOW_TINT = 70
"""How far from the paper's hue a shadow may stray, for its depth and brightness: other lamps and paint light it."""
SURELY_PAINT = 30
RIM_MM = 2
_BLEED_MM = 0.5
_CRACK_MM = 0.4
_GLANCE_PX = 200
_SMOOTH_SHARE = 0.3
_UNTINTED_SHARE = 0.96
_LIGHT_PITCH_MM = 1.5
_OWN_SHADOW_MM = 4
_SMALLEST_SHADE_MM = 15


def silhouettes(sheet: Array, paper: Array, px_per_mm: float) -> list[Array]:
    """The outline of each thing, in pixels, in the order of reading."""
    strangeness, shade = _against_paper(cv2.GaussianBlur(sheet, (0, 0), 0.1 * px_per_mm), paper)
    rough = _filled(_is_paint(strangeness, shade), px_per_mm)
    # Blur and JPEG spread paint over the paper. The true edge lies where it has half its strength.
    bleed = disc(_BLEED_MM * px_per_mm)
    half_way = strangeness > cv2.dilate(strangeness, bleed) / 2
    exact = _filled((cv2.erode(rough, bleed) > 0) | (half_way & (rough > 0)), px_per_mm)
    outlines = [
        outline[:, 0]
        for outline in cv2.findContours(exact, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        if _has_paint(strangeness, outline)
    ]
    row_px = np.median([int(np.ptp(outline[:, 1])) for outline in outlines] or [0]) * 2 + 1
    return sorted(outlines, key=lambda outline: (outline[:, 1].mean() // row_px, outline[:, 0].mean()))


def is_blank(sheet: Array, paper: Array) -> bool:
    """Whether it is plain paper with things on it, and not a map: much of it is smooth, or else none is tinted."""
    small = reduced(sheet, _GLANCE_PX).astype(np.float32)
    smooth = (lengths(small - cv2.medianBlur(small, 5)) < PAPER_NOISE / 2).astype(np.uint8)
    strangeness = _against_paper(small, paper)[0]
    untinted = np.count_nonzero(strangeness < PAPER_NOISE) > _UNTINTED_SHARE * np.count_nonzero(
        strangeness < SURELY_PAINT
    )
    return bool(untinted or cv2.erode(smooth, disc(2)).mean() > _SMOOTH_SHARE)


def unshaded(sheet: Array, paper: Array, px_per_mm: float) -> Array:
    """Without the shadow of the phone and the hand: the paper round a piece shows the light that fell on it."""
    small = reduced(sheet, max(sheet.shape) / px_per_mm / _LIGHT_PITCH_MM).astype(np.float32)
    painted = _is_paint(*_against_paper(small, paper)).astype(np.uint8)
    bare = 1 - cv2.dilate(painted, disc(_OWN_SHADOW_MM / _LIGHT_PITCH_MM))
    if not bare.any():
        return sheet
    rows, columns = distance_transform_edt(1 - bare, return_distances=False, return_indices=True)
    light = cv2.medianBlur(small[rows, columns].astype(np.uint8), 2 * round(_SMALLEST_SHADE_MM / _LIGHT_PITCH_MM) + 1)
    return times(sheet, paper / cv2.GaussianBlur(light.astype(np.float32).clip(1), (0, 0), 1))


def _is_paint(strangeness: Array, shade: Array) -> Array:
    return np.asarray(strangeness > PAPER_NOISE + SHADOW_TINT * shade * np.maximum(1 - shade, 0))


def _against_paper(sheet: Array, paper: Array) -> tuple[Array, Array]:
    """How far each pixel is from every shade of the paper, and the shade to which it is nearest."""
    colours = sheet.astype(np.float32)
    shade = (colours @ (paper / (paper @ paper))).clip(DEEPEST_SHADOW, BRIGHTEST_PAPER)
    colours -= shade[..., None] * paper
    return lengths(colours), shade


def _filled(mask: Array, px_per_mm: float) -> Array:
    """Without cracks, holes or whiskers. The sheet's own rim is left hollow, or it would swallow everything."""
    crack = disc(_CRACK_MM * px_per_mm)
    closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, crack)
    cv2.rectangle(closed, (0, 0), (mask.shape[1] - 1, mask.shape[0] - 1), (0,), round(2 * RIM_MM * px_per_mm))
    cv2.drawContours(closed, cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    return cv2.morphologyEx(closed, cv2.MORPH_OPEN, disc(_CRACK_MM * px_per_mm / 2))


def _has_paint(strangeness: Array, outline: Array) -> bool:
    left, top, width, height = cv2.boundingRect(outline)
    return bool(strangeness[top : top + height, left : left + width].max() > SURELY_PAINT)
