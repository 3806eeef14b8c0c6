"""Each face as this camera should show it, at a fixed number of points, so that unlike faces are fitted together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache

import numpy as np

from companion.vision.finding.faces import Face
from companion.vision.preparing.colour import NOISE, toned
from companion.vision.preparing.focus import Optics
from companion.vision.raster import Array, dot

EDGE = 6.0
"""Grey levels per millimetre at which a slope counts as an edge."""

AMPLE_MARKS = 0.04
"""The mean square of flattened slopes at which a face has marks enough in one direction."""

PARTS = 8
"""A template's points come in this many equal runs, each of which is one patch of the face."""

SKETCH_POINTS = 128
FULL_POINTS = 448

_SCATTER = (np.arange(1, 16 * FULL_POINTS) * np.array([[0.7548776662], [0.5698402910]]) % 1 - 0.5).astype(np.float32)
"""Points in a unit square, of which any first few are evenly spread. A lattice could fall into step with the marks."""

_LEAST_CONTRAST_OF_BRIGHTNESS = 0.4
"""As a share of that of colour. Under it, the marks are looked for in a plane of colour."""

_INSET_OF_A_PLAIN_CORE_MM = 1.5
"""With no marks to go by, a face is placed less exactly."""


def flattened(slope: Array) -> Array:
    """Slopes with their strength flattened, so that a faint mark counts nearly as much as a bold one."""
    return np.asarray(slope / np.sqrt(dot(slope, slope) + EDGE**2))


class Pattern:
    """A face through one lens, sampled at points that lie well inside it, in the colours of its file."""

    def __init__(self, face: Face, optics: Optics) -> None:
        self.face, self.optics = face, optics
        self._look = face.look(optics.blur_mm, optics.colour_blur_mm)
        enough = round(1.6 * FULL_POINTS * face.width_mm * face.depth_mm / face.area_mm2)
        scatter = _SCATTER[:, None, :enough] * np.array(face.piece.footprint_mm, np.float32)[:, None, None]
        colours, cover = self._look.at(*scatter)
        self._full_cover = float(cover.max())
        kept = np.resize(np.flatnonzero(self._weight(cover) > 0.05), FULL_POINTS)
        self.points, self.colours = scatter[:, 0, kept], colours[:, 0, kept]
        self.weight = self._weight(cover[0, kept])
        mean = np.average(self.colours, 1, self.weight)
        spread = np.sqrt(np.average((self.colours - mean[:, None]) ** 2, 1, self.weight))
        self.contrast = float(np.linalg.norm(spread))
        self.marked = self.contrast >= NOISE
        self.plane = int((spread * (1 / _LEAST_CONTRAST_OF_BRIGHTNESS, 1, 1)).argmax()) if self.marked else 0
        self.paint = np.median(self.colours, axis=1).tolist()
        self.core = face.core if self.marked else face.core_within(_INSET_OF_A_PLAIN_CORE_MM)
        self.inner, self.marks = (values[..., 0, :] for values in self.marks_at(self.points[:, None]))

    def marks_at(self, points: Array) -> tuple[Array, Array]:
        """How far each of a two-dimensional array of points is to be heeded, and the flattened slopes there."""
        u, v = points
        # Near the outline, slopes belong to whatever lies beside the piece.
        inner = np.clip((self.face.inset_mm(points) - 0.8) / 0.7, 1e-6, 1)
        grid, plane = self._look.grid, self._plane_of_marks
        steps = (0.5, 0), (0, 0.5)
        slopes = [grid.sample(plane, u + du, v + dv) - grid.sample(plane, u - du, v - dv) for du, dv in steps]
        return inner, flattened(np.array(slopes))

    @cached_property
    def _plane_of_marks(self) -> Array:
        look = self._look if self.plane else self.face.look(float(np.hypot(self.optics.blur_mm, 0.35)), 0)
        return np.asarray(look.planes[self.plane])

    def _weight(self, cover: Array) -> Array:
        return np.asarray(np.clip((cover / self._full_cover - 0.68) / 0.27, 0, 1))


def same_paint(found: Pattern, other: Pattern) -> bool:
    return found.optics == other.optics and math.dist(other.paint, found.paint) < 4 * NOISE


@dataclass(frozen=True)
class Templates:
    """Several patterns in the colours that the camera gives their paint. Each array has a row for each."""

    points: Array
    weight: Array
    inner: Array
    colours: Array
    marks: Array
    rim: Array
    normals: Array
    height_mm: Array
    contrast: Array
    marked: Array
    plane: Array

    @classmethod
    def of(cls, patterns: Sequence[Pattern], tone: Array, eye_height_mm: float, count: int) -> "Templates":
        height_mm = np.array([[pattern.face.height_mm] for pattern in patterns], np.float32)
        # A top is nearer to the lens than the map is, and looks larger.
        scale = 1 / np.maximum(1 - height_mm / eye_height_mm, 0.5)
        orders = [_order(pattern, count) for pattern in patterns]
        points, weight, inner, colours, marks = (
            np.stack([getattr(pattern, name)[..., order] for pattern, order in zip(patterns, orders, strict=True)], -2)
            for name in ("points", "weight", "inner", "colours", "marks")
        )
        return cls(
            points=points * scale,
            weight=weight / weight.sum(1, keepdims=True),
            inner=inner / inner.sum(1, keepdims=True),
            colours=toned(colours, tone),
            marks=marks,
            rim=np.stack([pattern.face.outline for pattern in patterns], 1) * scale,
            normals=np.stack([pattern.face.normals for pattern in patterns], 1),
            height_mm=height_mm,
            contrast=np.array([[pattern.contrast] for pattern in patterns], np.float32),
            marked=np.array([[pattern.marked] for pattern in patterns]),
            plane=np.array([[pattern.plane] for pattern in patterns]),
        )

    def rows(self, kinds: Array) -> "Templates":
        return replace(self, **{field.name: getattr(self, field.name).take(kinds, -2) for field in fields(self)})


@lru_cache(maxsize=512)
def _order(pattern: Pattern, count: int) -> Array:
    return _by_patch(pattern.points, np.arange(count), PARTS)


def _by_patch(points: Array, some: Array, parts: int) -> Array:
    """The indices `some`, ordered by halving the face again and again across its length."""
    if parts == 1:
        return some
    along = points[np.ptp(points[:, some], axis=1).argmax(), some]
    return np.concatenate([_by_patch(points, half, parts // 2) for half in np.split(some[np.argsort(along)], 2)])
