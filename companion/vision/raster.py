"""Pictures that lie on the map, and the few operations on them that every stage needs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""OpenCV's stubs do not track element types. Numbers are float32 unless a docstring says otherwise."""

PX_PER_MM = 2.0
"""The scale at which frames are straightened and read."""

_WIDEST_DIRECT_BLUR_PX = 6
_LONGEST_REMAP = 32_000
"""OpenCV counts rows and columns in sixteen bits."""


class Places(NamedTuple):
    """Two-dimensional arrays of pixels' coordinates, at which to read a plane or each of a stack of planes."""

    x_px: Array
    y_px: Array

    def read(self, picture: Array, how: int = cv2.INTER_LINEAR) -> Array:
        if max(self.x_px.shape) > _LONGEST_REMAP:
            axis = int(np.argmax(self.x_px.shape))
            halves = zip(*(np.array_split(px, 2, axis) for px in self), strict=True)
            return np.concatenate([Places(*half).read(picture, how) for half in halves], axis - 2)
        planes = picture.reshape(-1, *picture.shape[-2:])
        samples = np.empty((len(planes), *self.x_px.shape), picture.dtype)
        for plane, into in zip(planes, samples, strict=True):
            cv2.remap(plane, self.x_px, self.y_px, how, into, cv2.BORDER_REPLICATE)
        return samples.reshape(*picture.shape[:-2], *self.x_px.shape)

    def nearest(self, picture: Array) -> Array:
        """Twice as fast as `read`."""
        return self.read(picture, cv2.INTER_NEAREST)

    def steps(self, picture: Array) -> tuple[Array, Array]:
        """The change over two pixels, along x and along y."""
        x_px, y_px = self
        return (
            Places(x_px + 1, y_px).nearest(picture) - Places(x_px - 1, y_px).nearest(picture),
            Places(x_px, y_px + 1).nearest(picture) - Places(x_px, y_px - 1).nearest(picture),
        )


@dataclass(frozen=True)
class Grid:
    """A rectangle of the map, cut into pixels."""

    left_mm: float
    top_mm: float
    columns: int
    rows: int
    px_per_mm: float = PX_PER_MM

    @property
    def size(self) -> tuple[int, int]:
        return self.columns, self.rows

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    def window(self, part: "Grid") -> tuple[slice, slice]:
        """The rows and columns that a smaller grid of the same scale takes up."""
        left = round((part.left_mm - self.left_mm) * self.px_per_mm)
        top = round((part.top_mm - self.top_mm) * self.px_per_mm)
        return slice(top, top + part.rows), slice(left, left + part.columns)

    def part(self, left: int, top: int, columns: int, rows: int) -> "Grid":
        scale = self.px_per_mm
        return Grid(self.left_mm + left / scale, self.top_mm + top / scale, columns, rows, scale)

    def coarser(self, factor: int) -> "Grid":
        return Grid(self.left_mm, self.top_mm, self.columns // factor, self.rows // factor, self.px_per_mm / factor)

    def to_px(self, points_mm: Array) -> Array:
        return np.asarray((points_mm - (self.left_mm, self.top_mm)) * self.px_per_mm - 0.5, np.float32)

    def to_mm(self, points_px: Array) -> Array:
        return np.asarray((points_px + 0.5) / self.px_per_mm + (self.left_mm, self.top_mm), np.float32)

    def at(self, x_mm: Array, y_mm: Array) -> Places:
        return Places(
            np.asarray(x_mm * self.px_per_mm - (self.left_mm * self.px_per_mm + 0.5), np.float32),
            np.asarray(y_mm * self.px_per_mm - (self.top_mm * self.px_per_mm + 0.5), np.float32),
        )

    def sample(self, picture: Array, x_mm: Array, y_mm: Array) -> Array:
        """A plane, or each of a stack of planes, at a two-dimensional array of places."""
        return self.at(x_mm, y_mm).read(picture)

    def fill(self, picture: Array, corners_mm: Array, value: float) -> None:
        """Paint the convex hull of some places."""
        scale = 16 * self.px_per_mm
        hull = cv2.convexHull(
            (corners_mm * scale - (self.left_mm * scale + 7.5, self.top_mm * scale + 7.5)).astype(np.int32)
        )
        cv2.fillConvexPoly(picture, hull, (value,), shift=4)


class Window(NamedTuple):
    """A rectangle of a grid's pixels."""

    top: int
    bottom: int
    left: int
    right: int

    def slices(self, factor: int = 1) -> tuple[slice, slice]:
        """Its rows and columns on a grid `factor` times coarser."""
        return slice(self.top // factor, self.bottom // factor), slice(self.left // factor, self.right // factor)

    def grown(self, margin_px: int, grid: Grid) -> "Window":
        top, left = max(self.top - margin_px, 0), max(self.left - margin_px, 0)
        return Window(top, min(self.bottom + margin_px, grid.rows), left, min(self.right + margin_px, grid.columns))

    def within(self, outer: "Window") -> "Window":
        return Window(self.top - outer.top, self.bottom - outer.top, self.left - outer.left, self.right - outer.left)


def resize(picture: Array, size: tuple[int, int], how: int | None = None) -> Array:
    """Unless told how: average when shrinking, and interpolate when enlarging."""
    if how is None:
        how = cv2.INTER_AREA if size[0] < picture.shape[1] else cv2.INTER_LINEAR
    return cv2.resize(picture, size, interpolation=how)


def shrink(picture: Array, factor: float) -> Array:
    """Reduce by `factor`, by halves as far as may be: OpenCV halves several times faster than it scales."""
    size = max(1, round(picture.shape[1] / factor)), max(1, round(picture.shape[0] / factor))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return resize(picture, size)


def reduced(picture: Array, longest_px: float) -> Array:
    scale = longest_px / max(picture.shape[:2])
    size_px = [max(1, round(length * scale)) for length in picture.shape[1::-1]]
    return cv2.resize(picture, size_px, interpolation=cv2.INTER_AREA) if scale < 1 else picture


def blur(picture: Array, sigma_px: float) -> Array:
    if sigma_px < 0.2:
        return picture
    if sigma_px < _WIDEST_DIRECT_BLUR_PX:
        width = 2 * int(2.5 * sigma_px + 0.5) + 1
        return cv2.GaussianBlur(picture, (width, width), sigma_px)
    return resize(blur(shrink(picture, sigma_px / 3), 3), (picture.shape[1], picture.shape[0]))


def disc(radius_px: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius_px) + 1,) * 2)


def grow(mask: Array, radius_px: int) -> Array:
    return cv2.dilate(mask.astype(np.uint8), disc(radius_px)) > 0


def broad_parts(mask: Array, radius_px: int) -> Array:
    """The parts of a mask into which a disc fits."""
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, disc(radius_px)) > 0


def dot(first: Array, second: Array) -> Array:
    """The sum of products over the first axis, which holds the colours or the two components of a slope."""
    product: Array = np.einsum("c...,c...->...", first, second)
    return product


def lengths(vectors: Array) -> Array:
    """Along the last axis, and several times faster than `np.linalg.norm` when that axis is short."""
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", vectors, vectors)))


def correlation(first: Array, second: Array, weight: Array) -> tuple[Array, Array, Array]:
    """Of two stacks of colour planes, row by row; and the variance of each. The weights of a row sum to one."""
    first, second = (planes - row_sums(planes, weight)[..., None] for planes in (first, second))
    shared, first2, second2 = (
        row_sums(dot(*pair), weight) for pair in ((first, second), (first, first), (second, second))
    )
    return shared / np.sqrt(first2 * second2 + 1), first2, second2


def row_sums(values: Array, weight: Array) -> Array:
    """The weighted sums over the last axis."""
    sums: Array = np.einsum("...p,...p->...", values, weight)
    return sums
