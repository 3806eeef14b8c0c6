"""Things on the tray's floor that are not the dice that were read: a hand, a pen, a die that showed no pips.

The floor is the even stretch round the dice. A tray's floor is convex, so its walls and the table beyond them do not
count, while anything that lies on it or reaches over it leaves a hole or a bay.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.dice.face import Face
from companion.vision.raster import Array, broad_parts, grow, lengths, shrink

_REDUCTION = 4
_BLACK = 25
"""Added before taking logarithms, so that noise in the dark is no edge."""

_BRIGHTNESS_WEIGHT = 0.5
_EDGE = 0.11
_OUTLINE_PX = 4
_OUTLINE_QUANTILE = 0.97
_OUTLINE_STEP = 2.5 * _EDGE
_FAINTEST_THING = 30
"""In levels. Logarithms make much of the weave of a black cloth."""

_BESIDE_PX = 8
_SIDES_REACH = 1.5
_SHADOW_REACH = 4.5
_SHADOW_TINT = 0.35
_LEAST_WIDTH_SHARE = 0.55
_USUAL_DIE_SHARE = 0.06


def intrusions(picture: Array, faces: Sequence[Face]) -> Array:
    """A reduced mask of whatever is at least half as wide as a die."""
    tones = np.log(cv2.medianBlur(shrink(picture, _REDUCTION), 5).astype(np.float32) + _BLACK)
    dice = _round(faces, _SIDES_REACH, tones.shape)
    steps = _steps(tones)
    floor = _floor((steps <= _EDGE) & ~dice, _round(faces, _SHADOW_REACH, tones.shape))
    if not floor.any():
        return ~floor
    hull = np.zeros(floor.shape, np.uint8)
    cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(floor.view(np.uint8))), (1,))
    foreign = (hull > 0) & ~grow(floor, 2) & ~dice & ~_shadows(tones, floor, faces)
    die_px = min((face.size_px for face in faces), default=_USUAL_DIE_SHARE * max(picture.shape))
    things = broad_parts(np.pad(foreign, 1), max(2, round(_LEAST_WIDTH_SHARE * die_px / _REDUCTION / 2)))[1:-1, 1:-1]
    count, labels = cv2.connectedComponents(things.view(np.uint8))
    for label in range(1, count):
        patch = labels == label
        if not _has_outline(patch, steps) or _is_floor_after_all(patch, tones, floor):
            things &= ~patch
    return things


def _has_outline(patch: Array, steps: Array) -> bool:
    """Where the light fades into noise the floor is uneven too, but nowhere sharply."""
    return bool(np.quantile(steps[grow(patch, _OUTLINE_PX)], _OUTLINE_QUANTILE) > _OUTLINE_STEP)


def _is_floor_after_all(patch: Array, tones: Array, floor: Array) -> bool:
    """A rough patch of the cloth has the floor's own colour. So, darker, has a shadow that falls in from outside."""
    away_px = cv2.distanceTransform((~patch).view(np.uint8), cv2.DIST_L2, 3)
    beside = floor & (away_px < away_px[floor].min() + _BESIDE_PX)
    own, floors = np.median(tones[patch], axis=0), np.median(tones[beside], axis=0)
    if lengths(np.exp(own) - np.exp(floors)) < _FAINTEST_THING:
        return True
    change = own - floors
    darkening = -change.mean()
    from_outside = patch[[0, -1]].any() or patch[:, [0, -1]].any()
    shaded = from_outside and darkening > 0 and lengths(change + darkening) < _EDGE
    return bool(shaded or np.median(lengths(tones[patch] - floors)) < 2 * _EDGE)


def _steps(tones: Array) -> Array:
    """A change of hue counts for more than one of brightness, which light alone can make."""
    evened = tones - (1 - _BRIGHTNESS_WEIGHT) * tones.mean(axis=2, keepdims=True)
    return lengths(cv2.morphologyEx(evened, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8)))


def _floor(even: Array, near_dice: Array) -> Array:
    """The even stretch that has most ground near the dice, or with no dice in the middle of the picture."""
    count, labels = cv2.connectedComponents(even.view(np.uint8), connectivity=4)
    rows, columns = even.shape
    votes = labels[near_dice] if near_dice.any() else labels[rows // 4 : -rows // 4, columns // 4 : -columns // 4]
    areas = np.bincount(votes[votes > 0], minlength=count)
    return np.asarray((labels == areas.argmax()) & even)


def _shadows(tones: Array, floor: Array, faces: Sequence[Face]) -> Array:
    """Near a die, darker than the floor, and of much the same hue."""
    shadows = np.zeros(floor.shape, bool)
    for face in faces:
        near = _round([face], _SHADOW_REACH, tones.shape)
        if (near & floor).any():
            change = tones[near] - np.median(tones[near & floor], axis=0)
            darkening = -change.mean(axis=1)
            shadows[near] |= lengths(change + darkening[:, None]) < _SHADOW_TINT * darkening + _EDGE * (darkening > 0)
    return shadows


def _round(faces: Sequence[Face], reach: float, shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for face in faces:
        cv2.fillConvexPoly(mask, np.round(face.corners_px(reach) / _REDUCTION).astype(np.int32), (1,))
    return mask > 0
