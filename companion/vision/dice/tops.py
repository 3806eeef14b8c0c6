"""Which faces are the tops of dice, and which are their sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.dice.face import Face
from companion.vision.raster import lengths

_TOO_NEAR_FOR_A_DIE = 1.55
_FURTHEST_FOLD = 2.3
_FOLD_FLATNESS = 0.85
_FOLD_SHADING = 0.88
_MOST_STRETCH_SKEW = 0.03
_LIKE_STRETCH = 0.85


@dataclass(frozen=True)
class Top:
    face: Face
    sides: list[Face]


def find_tops(faces: Sequence[Face]) -> list[Top]:
    """Seen from above, a die's top is its broadest face."""
    tops: list[Top] = []
    for face in sorted(faces, key=lambda face: face.size_px * face.quality**2, reverse=True):
        if owner := next((top for top in tops if _is_side(face, top.face, faces)), None):
            owner.sides.append(face)
        else:
            tops.append(Top(face, []))
    return tops


def _is_side(face: Face, top: Face, faces: Sequence[Face]) -> bool:
    reach = top.reach(face.pattern.centre_px)
    on_side = sum(top.has_on_side(pip) for pip in face.pattern.pips)
    return (
        reach < _TOO_NEAR_FOR_A_DIE
        or 2 * on_side > len(face.pattern.pips)
        or (reach < _FURTHEST_FOLD and _is_folded(face, top) and not _only_stretched(face, top, faces))
    )


def _is_folded(face: Face, other: Face) -> bool:
    """A die seen edge on looks like two that touch, but its faces are flattened towards the fold."""
    along = face.pattern.centre_px - other.pattern.centre_px
    ways = np.array([along, along[::-1] * (-1, 1)])
    spans = np.array([lengths(ways @ each.pattern.pip_shape_px) for each in (face, other)])
    return bool((spans[:, 0] < _FOLD_FLATNESS * spans[:, 1]).all())


def _only_stretched(face: Face, other: Face, faces: Sequence[Face]) -> bool:
    """Pixels that are not square flatten every die alike, along a side of the picture, and shade none."""
    shape_px = other.pattern.pip_shape_px
    dimmer, brighter = sorted(each.pattern.contrast for each in (face, other))
    broad = [each for each in faces if each.size_px >= min(face.size_px, other.size_px)]
    return (
        dimmer > _FOLD_SHADING * brighter
        and abs(shape_px[0, 1]) < _MOST_STRETCH_SKEW * np.trace(shape_px)
        and all(other.pattern.roundness(each.pattern.pip_shape_px) > _LIKE_STRETCH for each in broad)
    )
