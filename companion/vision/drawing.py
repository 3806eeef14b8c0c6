"""Pictures of a reading, for the umpire to check it by."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from companion.game.proposing.readings import Seen
from companion.vision.finding.faces import Face
from companion.vision.finding.poses import corners, top_of
from companion.vision.labels import Label, draw_labels
from companion.vision.placing.registration import Registration
from companion.vision.placing.sheet import Sheet
from companion.vision.raster import Array, shrink

_UNSEEN_GREY = 128
_LONGEST_OVERLAY_PX = 2560
_JPEG_QUALITY = 88
_SURE_BGR, _DOUBTFUL_BGR, _MAP_BGR = (255, 255, 0), (255, 80, 255), (0, 220, 255)
_FRONT_TICK_MM = 3
_LETTER_HEIGHT_MM = 4


def jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))[1].tobytes()


def on_the_map(straight: Array, registration: Registration) -> Array:
    warp, sheet = registration.warp, registration.sheet
    whole = np.full_like(sheet.picture, _UNSEEN_GREY)
    cv2.copyTo(straight, warp.in_view.view(np.uint8), whole[sheet.grid.window(warp.grid)])
    return registration.layout.picture_on_map(whole, sheet.grid)[sheet.grid.window(sheet.paper)]


def overlay(frame: Array, registration: Registration, seen: Sequence[Seen], faces: Mapping[str, Face]) -> Array:
    warp, sheet = registration.warp, registration.sheet
    # By halves, which are several times faster than any other reduction.
    reduction = 2 ** max(0, math.ceil(math.log2(max(frame.shape) / _LONGEST_OVERLAY_PX)))
    picture = shrink(frame, reduction).copy()
    _line(picture, warp.camera.project(_border_mm(sheet)) / reduction, _MAP_BGR, 2)
    letter_px = max(12, round(_LETTER_HEIGHT_MM * warp.camera.px_per_mm / reduction))
    labels = []
    for block in sorted(seen, key=lambda one: not one.doubt):
        face, colour = faces[block.piece], _DOUBTFUL_BGR if block.doubt else _SURE_BGR
        top = top_of(registration.layout.on_table(block.place), face, warp.camera.eye_mm)
        outline_px = warp.to_frame(_outline_mm(top, face)) / reduction
        _line(picture, outline_px, colour, 3 if block.doubt else 2)
        label = f"{block.piece}: {block.doubt}" if block.doubt else block.piece
        labels.append(Label(label, outline_px, colour))
    draw_labels(picture, labels, letter_px)
    return picture


def _border_mm(sheet: Sheet) -> Array:
    """With many points a side, since a lens bends straight lines."""
    ends = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) * sheet.size_mm
    return np.concatenate([np.linspace(ends[side], ends[side + 1], 40) for side in range(4)])


def _outline_mm(pose: Array, face: Face) -> Array:
    """From the tip of a tick at the front, round the rectangle."""
    front_left, front_right, rear_right, rear_left = corners(pose, face)
    front = (front_left + front_right) / 2
    tip = front + (front_left - rear_left) * (_FRONT_TICK_MM if face.piece.symmetry else 0) / face.depth_mm
    return np.array([tip, front, front_right, rear_right, rear_left, front_left, front])


def _line(picture: Array, points_px: Array, colour: tuple[int, int, int], thickness: int) -> None:
    sixteenths = np.round((np.clip(points_px, -1e5, 1e5) - 0.5) * 16).astype(np.int32)
    cv2.polylines(picture, [sixteenths], False, colour, thickness, cv2.LINE_AA, shift=4)
