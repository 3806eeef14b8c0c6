"""Blocks on the simulated table: their shadows, walls and tops, as the camera sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.game.field.geometry import Place
from companion.game.proposing.pieces import Piece
from companion.sim.table_camera import Floats, TableCamera, pixels_to_mm, transformed
from companion.sim.table_top import Picture, shrunk

SHADOW_PER_MM_OF_HEIGHT = np.array([0.3, 0.38])
SHADOW_SOFTNESS_MM = 0.9
SHADOW_DEPTH = 0.42
WALL_BRIGHTNESS, WALL_CONTRAST = 0.62, 0.4
OUTLINE_TOLERANCE_PX = 1.0
_FRACTION_BITS = 4


@dataclass(frozen=True)
class Model:
    """A type of block, ready to draw. Its millimetres run from its centre, with the front towards negative y."""

    height_mm: float
    face: Picture
    face_to_mm: Floats
    outline_mm: Floats
    paint: Floats

    @classmethod
    def of(cls, piece: Piece, face: Picture, px_per_mm: float) -> Self:
        outline_mm = transformed(_centred(face, piece), _outline_px(face))
        paint = np.median(face[face[..., 3] == face[..., 3].max()][:, :3], axis=0)
        small = shrunk(face, piece.footprint_mm, 1.5 * px_per_mm)
        return cls(piece.size_mm[2], small, _centred(small, piece), outline_mm, paint)


@dataclass(frozen=True)
class Block:
    model: Model
    place: Place

    @property
    def to_map(self) -> Floats:
        sin, cos = np.sin(np.radians(self.place.facing_deg)), np.cos(np.radians(self.place.facing_deg))
        return np.array([[cos, -sin, self.place.x_mm], [sin, cos, self.place.y_mm], [0, 0, 1]])

    @property
    def outline_mm(self) -> Floats:
        return transformed(self.to_map, self.model.outline_mm)


def draw_blocks(frame: Picture, blocks: Sequence[Block], camera: TableCamera) -> None:
    in_view = [block for block in blocks if _in_view(block, camera)]
    _cast_shadows(frame, in_view, camera)
    # Seen from above, a wall never hides a top, and a top hides only lower tops.
    for block in in_view:
        _draw_walls(frame, block, camera)
    for block in sorted(in_view, key=lambda block: block.model.height_mm):
        _draw_top(frame, block, camera)


def _in_view(block: Block, camera: TableCamera) -> bool:
    camera_height_mm = -camera.position_mm[2]
    aside_mm = np.hypot(*(block.place.xy - camera.position_mm[:2]))
    return bool(max(aside_mm, block.model.height_mm) < camera_height_mm)


def _cast_shadows(frame: Picture, blocks: Sequence[Block], camera: TableCamera) -> None:
    light = np.full(frame.shape[:2], 255, np.uint8)
    for block in blocks:
        foot = camera.project(block.outline_mm)
        tip = camera.project(block.outline_mm + SHADOW_PER_MM_OF_HEIGHT * block.model.height_mm)
        for polygon in (foot, *_swept(foot, tip)):
            _fill(light, polygon, [255 * (1 - SHADOW_DEPTH)])
    soft = cv2.GaussianBlur(light, (0, 0), min(SHADOW_SOFTNESS_MM * camera.px_per_mm, 20))
    cv2.multiply(frame, cv2.cvtColor(soft, cv2.COLOR_GRAY2BGR), frame, scale=1 / 255)


def _draw_walls(frame: Picture, block: Block, camera: TableCamera) -> None:
    corners = block.outline_mm
    walls = _swept(camera.project(corners), camera.project(corners, block.model.height_mm))
    for corner, edge, wall in zip(corners, np.roll(corners, -1, axis=0) - corners, walls, strict=True):
        outward = np.array([edge[1], -edge[0]])
        if outward @ (camera.position_mm[:2] - corner) > 0:
            lit = -outward @ SHADOW_PER_MM_OF_HEIGHT / np.hypot(*outward)
            _fill(frame, wall, (block.model.paint * (WALL_BRIGHTNESS + WALL_CONTRAST * lit)).tolist())


def _draw_top(frame: Picture, block: Block, camera: TableCamera) -> None:
    model = block.model
    corners_px = camera.project(block.outline_mm, model.height_mm)
    left, top = np.clip(corners_px.min(axis=0) - 2, 0, camera.frame_px).astype(int)
    right, bottom = np.clip(corners_px.max(axis=0) + 3, 0, camera.frame_px).astype(int)
    patch = frame[top:bottom, left:right]
    if not patch.size:
        return
    to_patch = _shift(-left, -top) @ camera.homography(model.height_mm) @ block.to_map @ model.face_to_mm
    size_px = patch.shape[1], patch.shape[0]
    colour = cv2.warpPerspective(model.face[..., :3], to_patch, size_px, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(model.face[..., 3] / np.float32(255), to_patch, size_px)
    patch[:] = cv2.blendLinear(colour, patch, cover, 1 - cover)


def _swept(start: Floats, end: Floats) -> Iterator[Floats]:
    """The quadrilateral that each edge of an outline covers on its way from `start` to `end`."""
    yield from np.stack([start, np.roll(start, -1, axis=0), np.roll(end, -1, axis=0), end], axis=1)


def _fill(picture: Picture, polygon_px: Floats, colour: Sequence[float]) -> None:
    fixed: NDArray[np.int32] = np.round(polygon_px * 2**_FRACTION_BITS).astype(np.int32)
    cv2.fillPoly(picture, [fixed], colour, cv2.LINE_AA, _FRACTION_BITS)


def _outline_px(face: Picture) -> Floats:
    """The corners of the face's opaque part, clockwise."""
    opaque = (face[..., 3] >= face[..., 3].max() / 2).astype(np.uint8)
    contours, _ = cv2.findContours(opaque, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    corners = cv2.approxPolyDP(max(contours, key=cv2.contourArea), OUTLINE_TOLERANCE_PX, closed=True)
    clockwise = corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]
    return np.asarray(clockwise, np.float64).reshape(-1, 2)


def _centred(face: Picture, piece: Piece) -> Floats:
    to_centre = _shift(-piece.size_mm[0] / 2, -piece.size_mm[1] / 2)
    return np.asarray(to_centre @ pixels_to_mm(face.shape, piece.footprint_mm), np.float64)


def _shift(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)
