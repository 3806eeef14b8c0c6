"""Reasons not to trust a die, or the count of dice."""

from collections.abc import Sequence

import numpy as np

from companion.vision.dice.face import SIDE_CONTRAST_SHARE, Face
from companion.vision.dice.pips import Pip
from companion.vision.dice.tops import Top
from companion.vision.raster import lengths

_BROADEST_SIDE = 0.45
"""A side's area against the top's is the tangent of the tilt: this is 24°."""

_FULL_PIP_AREAS = (0.6, 2.0)
_FLATTEST_PIP = 0.48
"""A wide picture squeezed into a square flattens pips less than this."""

_CORNER_PIP_REACH = 0.6
_SURE_QUALITY = 0.68
_MOST_BLOTS = 0.45
_ROUGH_GROUND = 0.15
_FEW_PIPS = 3
_STRAY_SIZES = (0.6, 1.8)
_STRAY_CONTRAST_SHARE = 0.45
_STRAY_UNEVENNESS = 0.2
_STRAY_ROUNDNESS = 0.6
_PLAIN_PIP_CONTRAST = 120
_PLAIN_PIP_RADIUS_PX = 3.5
_PIP_HALO = 1.3
_EDGE_REACH = 1.6


def is_mere_likeness(top: Top) -> bool:
    """Of a die, as the glints on a pen or the print on a cloth are. It is not offered as one, but it leaves a doubt."""
    face, pattern = top.face, top.face.pattern
    faults = (
        pattern.unevenness > _ROUGH_GROUND,
        face.quality < _SURE_QUALITY,
        face.blots > _MOST_BLOTS,
        pattern.flatness < _FLATTEST_PIP,
        len(pattern.pips) < pattern.value,
    )
    return sum(faults) >= (2 if len(pattern.pips) <= _FEW_PIPS else 3)


def doubt_of_die(top: Top, shape_px: tuple[int, ...]) -> str | None:
    face, pattern = top.face, top.face.pattern
    if pattern.flatness < _FLATTEST_PIP or any(_is_broad(side, face) for side in top.sides):
        return "A die is cocked, or is seen too much from the side."
    if face.fills(shape_px):
        return "The camera is too close, or the tray itself looks like a die."
    corners_px = face.corners_px(_CORNER_PIP_REACH)
    if (corners_px < 0).any() or (corners_px > shape_px[1::-1]).any():
        return "A die lies partly outside the picture."
    if (
        face.quality < _SURE_QUALITY
        or face.blots > _MOST_BLOTS
        or pattern.value - len(pattern.pips) > pattern.value // 3
    ):
        return "A die's face is not clear."
    return None


def _is_broad(side: Face, top: Face) -> bool:
    """By its outline if that is clear, or by pips that are nearly as full as the top's."""
    if side.quality > _SURE_QUALITY and side.size_px**2 > _BROADEST_SIDE * top.size_px**2:
        return True
    area_share = np.linalg.det(side.pattern.pip_shape_px) / np.linalg.det(top.pattern.pip_shape_px)
    as_bold = side.pattern.contrast > SIDE_CONTRAST_SHARE * top.pattern.contrast
    return bool(as_bold and _FULL_PIP_AREAS[0] < area_share < _FULL_PIP_AREAS[1])


def stray_pips(tops: Sequence[Top], pips: Sequence[Pip]) -> list[Pip]:
    """Pips like those of the dice, but on none of them: there may be a die that was not read."""
    placed = {pip for top in tops for face in (top.face, *top.sides) for pip in face.pattern.pips}
    loose = [pip for pip in pips if pip not in placed and pip.unevenness < _STRAY_UNEVENNESS]
    if not tops:
        return [pip for pip in loose if pip.contrast > _PLAIN_PIP_CONTRAST and pip.radius_px > _PLAIN_PIP_RADIUS_PX]
    faces = [top.face for top in tops]
    return [
        pip
        for pip in loose
        if any(_resembles(pip, face) for face in faces) and not any(_accounts_for(face, pip) for face in faces)
    ]


def _resembles(pip: Pip, face: Face) -> bool:
    pattern = face.pattern
    return (
        _STRAY_SIZES[0] < pip.radius_px / pattern.pips[0].radius_px < _STRAY_SIZES[1]
        and pip.contrast > _STRAY_CONTRAST_SHARE * pattern.contrast
        and pattern.roundness(pip.shape_px) > _STRAY_ROUNDNESS
    )


def _accounts_for(face: Face, spot: Pip) -> bool:
    """As a pip of its side, as the die itself, as a glint in one of its pips, or as the bare face between them."""
    pattern, reach = face.pattern, face.reach(spot.centre_px)
    if lengths(pattern.sites_px - spot.centre_px).min() < _PIP_HALO * pattern.pips[0].radius_px:
        return True
    bare = reach < 1 and (spot.ink - spot.ground) @ pattern.towards_ink < 0
    faint_at_edge = 1 < reach < _EDGE_REACH and spot.contrast < SIDE_CONTRAST_SHARE * pattern.contrast
    return bare or faint_at_edge or face.has_on_side(spot) or face.is_outlined_by(spot)
