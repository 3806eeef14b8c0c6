"""The signs that lie along a piece's outline: its edge, its walls, and what is beside it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.finding.poses import each_placed, on_face
from companion.vision.finding.templates import Templates, flattened
from companion.vision.preparing.colour import NOISE
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array, Places, dot, row_sums

_BESIDE_MM = 1.3
_WITHIN_A_STRIPE_MM = 0.8
_USUAL_OUTLINE = 0.75
_USUAL_SPILL = 0.2
_NEAR_THE_PRINT = 0.8


@dataclass(frozen=True)
class Rim:
    """Each sign has a value for each pose. Ends and sides count alike, whatever their lengths."""

    scene: Scene
    templates: Templates
    poses: Array

    @property
    def outline(self) -> Array:
        """How much of the outline shows as an edge."""
        return np.asarray(self._outline_by_side.mean(0))

    @property
    def faintest_side(self) -> Array:
        return np.asarray(self._outline_by_side.min(0))

    @property
    def spill(self) -> Array:
        """How much of the outline has the same colour on both sides, as part of a larger thing would."""
        return np.asarray(self._sameness(self._beside).mean(0))

    @property
    def spill_past_walls(self) -> Array:
        """The same, looking past the piece's own walls on the sides that the camera sees."""
        return np.asarray(self._sameness(self._past_walls(1, _BESIDE_MM)).mean(0))

    @property
    def bare_walls(self) -> Array:
        """How much bare map shows where its walls should be."""
        bare = np.exp(-(self._past_walls(0.6, 0).nearest(self.scene.oddness) ** 2))
        return np.asarray(row_sums(self._sides, np.clip(self._wall_mm - 1, 0, 2) * self._seen * bare).mean(0))

    @property
    def barest_side(self) -> Array:
        """How like bare map it is just within one side, as where pale paper passes for a pale stripe."""
        within = self._at(self.templates.rim - _WITHIN_A_STRIPE_MM * self.templates.normals)
        bare = np.exp(-within.nearest(self.scene.oddness))
        return np.asarray(row_sums(self._sides, bare * self._seen).max(0))

    @property
    def oddest_side(self) -> Array:
        """How much is left unexplained just past one side."""
        odd = self._past_walls(1, _BESIDE_MM).nearest(self.scene.oddness) * ~self._abuts
        return np.asarray(row_sums(self._sides, odd).max(0))

    @property
    def traced(self) -> Array:
        """From 0 to 1 as the outline goes from lying near the map's own print to following it exactly."""
        return np.asarray(np.maximum(self.print_round - _NEAR_THE_PRINT, 0) / (1 - _NEAR_THE_PRINT))

    @cached_property
    def print_round(self) -> Array:
        """The correlation of the edges along it with the map's own: a printed bar under a sheen is no piece."""
        printed, seen = flattened(on_face(self.poses, self._places.read(self.scene.bare_slope))), self._edges
        return np.asarray(
            dot(printed, seen).sum(1) / np.sqrt(dot(printed, printed).sum(1) * dot(seen, seen).sum(1) + 1)
        )

    @cached_property
    def _sides(self) -> Array:
        """For each of the four sides, weights that average the points that face that way."""
        facing = np.maximum(np.concatenate([self.templates.normals, -self.templates.normals]), 0) ** 2
        return np.asarray(facing / (facing.sum(2, keepdims=True) + 1e-6))

    @cached_property
    def _places(self) -> Places:
        return self._at(self.templates.rim)

    @cached_property
    def _beside(self) -> Places:
        return self._at(self.templates.rim + _BESIDE_MM * self.templates.normals)

    @cached_property
    def _seen(self) -> Array:
        return np.asarray(self._places.nearest(self.scene.skyline_mm) <= self.templates.height_mm + 1)

    @cached_property
    def _abuts(self) -> Array:
        """Where a piece on free ground touches a known one, whose paint may be the same."""
        skyline_mm = self.scene.skyline_mm
        free = self.scene.grid.at(self.poses[:, :1], self.poses[:, 1:2]).nearest(skyline_mm) == 0
        return np.asarray(free & (self._beside.nearest(skyline_mm) > 0))

    @cached_property
    def _edges(self) -> Array:
        return flattened(on_face(self.poses, self._places.read(self.scene.slope)))

    @cached_property
    def _outline_by_side(self) -> Array:
        across = np.abs(dot(self._edges, self.templates.normals))
        return row_sums(self._sides, np.where(self._seen, across, _USUAL_OUTLINE))

    @cached_property
    def _lean_mm(self) -> Array:
        """From the top to the foot, as u and v."""
        eye_mm = self.scene.eye_mm.astype(np.float32)
        return on_face(self.poses, (eye_mm[:2] - self.poses[:, :2]).T[..., None] * self.templates.height_mm / eye_mm[2])

    @cached_property
    def _wall_mm(self) -> Array:
        return np.asarray((self._lean_mm * self.templates.normals).sum(0))

    @cached_property
    def _inside(self) -> Array:
        return self._at(self.templates.rim - _BESIDE_MM * self.templates.normals).read(self.scene.picture)

    def _past_walls(self, share: float, further_mm: float) -> Places:
        lean_mm = share * self._lean_mm * (self._wall_mm > 0)
        return self._at(self.templates.rim + further_mm * self.templates.normals + lean_mm)

    def _sameness(self, outside: Places) -> Array:
        step = outside.read(self.scene.picture) - self._inside
        same = 1 / (1 + dot(step, step) / (2 * NOISE) ** 2)
        same = np.where(self._abuts, np.minimum(same, _USUAL_SPILL), same)
        return row_sums(self._sides, np.where(self._seen, same, _USUAL_SPILL))

    def _at(self, points: Array) -> Places:
        return self.scene.grid.at(*each_placed(self.poses, points))
