"""A rectangle that lies on the table, seen in a photo: its true proportions, and where the camera was."""

import math
from functools import cached_property
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from companion.errors import BadInput
from companion.vision.raster import lengths
from companion.vision.teach.margins import bow_between
from companion.vision.teach.photo import Lens, Photo
from companion.vision.teach.pixels import Array, reduced

_Share = Annotated[float, Field(ge=0, le=1)]
_Corner = tuple[_Share, _Share]
Corners = tuple[_Corner, _Corner, _Corner, _Corner]
"""Shares of the photo's width and height, clockwise from the rectangle's own top left."""

_LEAST_TURNING = 0.01
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_OUT_OF_SQUARE = 0.004
"""How far from a right angle, in radians, folds and badly placed corners make a sheet seem."""
_FOCAL_DOUBT = {True: 0.04, False: 0.25}
"""The share by which the focal length may be out, by whether the camera stated it."""
_MESH_PX = 8


def as_corners(shares: Array) -> Corners:
    a, b, c, d = map(tuple, shares.tolist())
    return a, b, c, d


def turning(corners: Array) -> Array:
    """Positive at each corner where an outline turns clockwise."""
    leaving = np.roll(corners, -1, -2) - corners
    arriving = np.roll(leaving, 1, -2)
    return np.asarray(arriving[..., 0] * leaving[..., 1] - arriving[..., 1] * leaving[..., 0])


def clockwise(shares: Array, photo: Photo) -> Array:
    """Corners in any order, put so that the side which runs most nearly to the right comes first."""
    outwards = shares - shares.mean(0)
    ordered = shares[np.argsort(np.arctan2(outwards[:, 1], outwards[:, 0]))]
    sides = (np.roll(ordered, -1, 0) - ordered) * photo.original_px
    return np.roll(ordered, -int((sides[:, 0] / np.maximum(lengths(sides), 1)).argmax()), 0)


class Rectangle:
    def __init__(self, photo: Photo, corners: Corners) -> None:
        shares = np.array(corners, float)
        if (turning(shares) < _LEAST_TURNING).any():
            raise BadInput("The corners do not go clockwise round a sheet. Put each on its own corner, in order.")
        self._photo = photo
        self._lens = Lens(photo.pixels.shape, bow_between(photo, shares))
        self._rays = self._lens.rays_at(shares)
        self._from_square = cv2.getPerspectiveTransform(_UNIT_SQUARE, self._rays.astype(np.float32))

    @property
    def proportion(self) -> float:
        """Width over height."""
        across, down, _ = self._axes
        return float(lengths(across) / lengths(down))

    @property
    def longest_side_px(self) -> float:
        return float(lengths(np.roll(self._rays, 1, 0) - self._rays).max() * self._lens.unit_px)

    def camera_mm(self, size_mm: tuple[float, float]) -> tuple[float, float, float]:
        """The point straight below the camera, and the camera's height."""
        across, down, origin = self._axes
        to_mm = math.sqrt(size_mm[0] * size_mm[1] / lengths(np.cross(across, down)))
        frame = np.array([across, down, np.cross(across, down)])
        x_mm, y_mm, z_mm = (frame / lengths(frame)[:, None]) @ -origin * to_mm
        return float(x_mm), float(y_mm), abs(float(z_mm))

    def from_photo(self, shares: Array) -> Array:
        """Places in the photo, as shares of the rectangle's own width and height."""
        return np.asarray(
            cv2.perspectiveTransform(self._lens.rays_at(shares)[None], np.linalg.inv(self._from_square))[0]
        )

    def in_photo(self, share: Array) -> Array:
        """The other way, for one place."""
        return self._lens.shares(cv2.perspectiveTransform(share[None, None], self._from_square)[0, 0])

    def straightened(self, size_px: tuple[int, int]) -> Array:
        source = reduced(self._photo.pixels, max(self._lens.size_px) * 1.5 * max(size_px) / self.longest_side_px)
        # The warp is smooth, so it is worked out on a mesh, with a cell to spare all round.
        cells = [math.ceil(length / _MESH_PX) + 2 for length in size_px]
        x, y = ((np.arange(n) - 0.5) * _MESH_PX / length for n, length in zip(cells, size_px, strict=True))
        rays = cv2.perspectiveTransform(np.stack(np.meshgrid(x, y), -1), self._from_square)
        mesh_px = Lens(source.shape, self._lens.bow).pixels(rays).astype(np.float32)
        warp_px = cv2.resize(mesh_px, None, fx=_MESH_PX, fy=_MESH_PX)[_MESH_PX:, _MESH_PX:][: size_px[1], : size_px[0]]
        return cv2.remap(source, warp_px[..., 0], warp_px[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)

    @cached_property
    def _axes(self) -> Array:
        """The top side, the left side and the top left corner, in the camera's space, to some scale.

        The focal length is the one that squares the corners. Seen from straight above any does, and none matters.
        """
        doubts = np.linspace(-4, 4, 161)
        focals = self._photo.likely_focal * np.exp(doubts * _FOCAL_DOUBT[self._photo.focal_mm is not None])
        axes = np.array([self._from_square.T / (focal, focal, 1) for focal in focals])
        skew = (axes[:, 0] * axes[:, 1]).sum(1) / lengths(axes[:, 0]) / lengths(axes[:, 1])
        return np.asarray(axes[((skew / _OUT_OF_SQUARE) ** 2 + doubts**2).argmin()])
