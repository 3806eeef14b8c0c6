"""The top faces of a kit: their shapes, and their colours as a camera of some sharpness sees them.

On a face, `u` runs to the right and `v` to the rear, in millimetres from its centre.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.errors import BadInput
from companion.files.kit import Kit
from companion.files.pictures import read_face
from companion.game.proposing.pieces import Piece
from companion.vision.preparing.colour import ycc_planes
from companion.vision.raster import Array, Grid, blur, resize

SHORTEST_SIDE_MM = 3
LONGEST_SIDE_MM = 150
_PX_PER_MM = 8
_MARGIN_MM = 2
_OUTLINE_POINTS = 56
_CORE_PITCH_MM = 0.7
"""So close that no square millimetre falls between the points, at any angle."""


@dataclass(frozen=True)
class Look:
    """A face through a lens: YCC planes, and how much of each pixel it covers."""

    grid: Grid
    planes: Array

    def at(self, u_mm: Array, v_mm: Array) -> tuple[Array, Array]:
        samples = self.grid.sample(self.planes, u_mm, v_mm)
        return samples[:3], samples[3]


class Face:
    def __init__(self, piece: Piece, picture: Array) -> None:
        self.piece = piece
        self.width_mm, self.depth_mm, self.height_mm = piece.size_mm
        columns, rows, margin = (2 * round(mm * _PX_PER_MM / 2) for mm in (self.width_mm, self.depth_mm, _MARGIN_MM))
        # A lens mixes light, which is about the square of a pixel's value.
        light = resize(picture, (columns, rows)).astype(np.float32) / 255
        light[..., :3] = light[..., :3] ** 2 * light[..., 3:]
        light = np.pad(light, ((margin, margin), (margin, margin), (0, 0)))
        left_mm, top_mm = -columns / _PX_PER_MM / 2 - _MARGIN_MM, -rows / _PX_PER_MM / 2 - _MARGIN_MM
        self._grid = Grid(left_mm, top_mm, columns + 2 * margin, rows + 2 * margin, _PX_PER_MM)
        self._solid = (light[..., 3] > 0.5).astype(np.uint8)
        self._light = resize(light, self._grid.coarser(2).size)
        self.area_mm2 = float(self._solid.sum()) / _PX_PER_MM**2
        self.reach_mm = float(np.hypot(self.width_mm, self.depth_mm)) / 2

    def look(self, blur_mm: float, colour_blur_mm: float) -> Look:
        sharp, cover = self._blurred(blur_mm)
        soft = self._blurred(float(np.hypot(blur_mm, colour_blur_mm)))[0] if colour_blur_mm else sharp
        return Look(self._grid.coarser(2), np.stack([sharp[0], soft[1], soft[2], cover]))

    def lattice(self, pitch_mm: float) -> Array:
        """The u and v of points that fill the face's rectangle."""
        counts = round(self.width_mm / pitch_mm), round(self.depth_mm / pitch_mm)
        return np.array(np.meshgrid(*((np.arange(n) - (n - 1) / 2) * pitch_mm for n in counts)), np.float32)

    def inset_mm(self, points: Array) -> Array:
        """How far inside the outline each of a lattice of points lies."""
        return self._grid.sample(self._inset_mm, points[0], points[1])

    @cached_property
    def outline(self) -> Array:
        """The u and v of points evenly spaced round the edge."""
        contours, _ = cv2.findContours(self._solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        contour = max(contours, key=len)[:, 0]
        return self._grid.to_mm(contour[np.arange(_OUTLINE_POINTS) * len(contour) // _OUTLINE_POINTS]).T

    @cached_property
    def normals(self) -> Array:
        """Unit vectors out of the outline at each of its points."""
        along_u, along_v = np.roll(self.outline, 1, 1) - np.roll(self.outline, -1, 1)
        return np.asarray(np.stack([along_v, -along_u]) / (np.hypot(along_u, along_v) + 1e-6))

    @cached_property
    def core(self) -> Array:
        return self.core_within(1.0)

    def core_within(self, inset_mm: float) -> Array:
        """The u and v of points so far inside that no neighbour, however badly fitted, should claim them."""
        thickness_mm = cv2.dilate(self._inset_mm, np.ones((25, 25), np.uint8))
        deep = (self._inset_mm > np.clip(thickness_mm / 2, 0.375, inset_mm)).astype(np.uint8)
        contours, _ = cv2.findContours(deep, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        step = int(_CORE_PITCH_MM * _PX_PER_MM)
        points = self.lattice(_CORE_PITCH_MM)
        within = points[:, self._grid.at(*points).nearest(deep) > 0]
        return np.concatenate([within, *(self._grid.to_mm(contour[::step, 0]).T for contour in contours)], 1)

    @cached_property
    def _inset_mm(self) -> Array:
        return cv2.distanceTransform(self._solid, cv2.DIST_L2, 5) / _PX_PER_MM

    def _blurred(self, sigma_mm: float) -> tuple[Array, Array]:
        *light, cover = cv2.split(blur(self._light, sigma_mm * _PX_PER_MM / 2))
        return ycc_planes(cv2.merge([255 * np.sqrt(plane / (cover + 1e-6)) for plane in light])), cover


def load_faces(kit: Kit) -> list[Face]:
    faces = []
    for name, piece in kit.pieces.items():
        if not SHORTEST_SIDE_MM <= min(piece.footprint_mm) <= max(piece.footprint_mm) <= LONGEST_SIDE_MM:
            raise BadInput(
                f"The camera reads pieces of {SHORTEST_SIDE_MM} to {LONGEST_SIDE_MM} mm a side, and `{name}` is "
                f"{piece.size_mm[0]:g} by {piece.size_mm[1]:g}. Give its `size_mm` in millimetres."
            )
        face = Face(piece, read_face(kit.faces[name]))
        if face.area_mm2 < 1 or not face.core.size:
            raise BadInput(f"The face of `{name}`, {kit.faces[name]}, is transparent. Paint the piece's shape on it.")
        faces.append(face)
    return faces
