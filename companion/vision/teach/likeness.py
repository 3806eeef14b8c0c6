"""Whether two tops are alike, or one is like itself when turned. A single stroke of paint sets two apart."""

from typing import Literal

import cv2
import numpy as np

from companion.vision.raster import lengths
from companion.vision.teach.pixels import Array, disc
from companion.vision.teach.shapes import Shape
from companion.vision.teach.tops import FACE_PX_PER_MM, Top

SIZES_DIFFER_BY_MM, SIZES_DIFFER_BY_SHARE = 0.6, 0.03
COLOURS_DIFFER_BY = 38
_SLIP_MM = 0.5
_MARK_MM = 0.35
_ROUND_TURNS_DEG = range(0, 360, 10)
_PX_PER_MM = FACE_PX_PER_MM / 2


def turn_to_match(top: Top, other: Top) -> int | None:
    """The fewest quarter turns after which `top` looks like `other`, or None if they are not alike."""
    if top.shape is not other.shape:
        return None
    if top.shape is Shape.ROUND:
        return 0 if any(_alike(_spun(top, turn_deg), other) for turn_deg in _ROUND_TURNS_DEG) else None
    return next((quarters for quarters in (0, 1, 3, 2) if _alike(top.turned(quarters), other)), None)


def symmetry_of(top: Top) -> Literal[0, 90, 180, 360]:
    """As a kit gives it."""
    if top.shape is Shape.ROUND:
        return 0
    if not _alike(top.turned(2), top):
        return 360
    return 90 if _alike(top.turned(1), top) else 180


def is_plain(top: Top) -> bool:
    return _alike(top, top.bare())


def _alike(one: Top, other: Top) -> bool:
    if not np.allclose(one.size_mm, other.size_mm, SIZES_DIFFER_BY_SHARE, SIZES_DIFFER_BY_MM):
        return False
    size_px = [max(2, round(length_mm * _PX_PER_MM)) for length_mm in other.size_mm]
    first, second = _prepared(one, size_px), _prepared(other, size_px)
    stray = np.maximum(_unmatched(first, second), _unmatched(second, first))
    if one.shape is Shape.BLOCK:  # Its rim is worn, and may hold a sliver of a wall.
        rim_px = round(_SLIP_MM * _PX_PER_MM)
        stray = np.pad(stray[rim_px:-rim_px, rim_px:-rim_px], rim_px)
    return bool(cv2.GaussianBlur(stray, (0, 0), _MARK_MM * _PX_PER_MM).max() < COLOURS_DIFFER_BY)


def _prepared(top: Top, size_px: list[int]) -> Array:
    face = cv2.resize(top.face, size_px, interpolation=cv2.INTER_AREA).astype(np.float32)
    face[..., :3] *= face[..., 3:] / 255
    return face


def _unmatched(face: Array, other: Array) -> Array:
    """How far each pixel lies outside the range of colours that the other face has close by."""
    slip = disc(_SLIP_MM * _PX_PER_MM)
    return lengths(face - face.clip(cv2.erode(other, slip), cv2.dilate(other, slip)))


def _spun(top: Top, turn_deg: float) -> Top:
    rows, columns = top.face.shape[:2]
    turn = cv2.getRotationMatrix2D(((columns - 1) / 2, (rows - 1) / 2), turn_deg, 1)
    return Top(cv2.warpAffine(top.face, turn, (columns, rows)), top.size_mm, top.shape)
