"""Where every place on the map appears in a frame: a camera, and the folds that no camera explains."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from shapely import Polygon, box

from companion.vision.placing.camera import Camera
from companion.vision.placing.sheet import GRID_STEP_PX
from companion.vision.raster import Array, Grid, blur, resize

_FOLD_SIGMAS_MM = (50, 30, 18)
_PULL_OF_WIDER_FIT = 0.002
_SHARPEST_WITHOUT_ALIASING = 1.3


@dataclass(frozen=True)
class Warp:
    camera: Camera
    grid: Grid
    """The part of the map that is in view."""
    mesh_px: Array
    """The frame's pixel at each cell of `grid.coarser(GRID_STEP_PX)`, with one cell more all round."""

    @classmethod
    def flat(cls, camera: Camera, whole: Grid) -> "Warp":
        grid = _part_in_view(camera, whole)
        return cls(camera, grid, _project_cells(camera, _mesh(grid)))

    @classmethod
    def by_homography(cls, camera: Camera, homography: Array, whole: Grid) -> "Warp":
        """Ground behind the camera stays out of the frame."""
        rays = _centres_mm(_mesh(whole)) @ homography[:, :2].T + homography[:, 2]
        rays /= homography[2] @ (*camera.pivot_mm, 1)
        return cls(camera, whole, (rays[..., :2] / np.maximum(rays[..., 2:], 1e-3)).astype(np.float32))

    def fitted(self, map_mm: Array, frame_px: Array, whole: Grid) -> "Warp":
        """The warp that takes these places to these pixels."""
        camera = self.camera.fitted(map_mm, frame_px, error_mm=0.5)
        flat = Warp.flat(camera, whole)
        folds_mm = _smooth_field(_mesh(flat.grid), map_mm, (frame_px - camera.project(map_mm)) / camera.px_per_mm)
        return Warp(camera, flat.grid, flat.mesh_px + folds_mm * camera.px_per_mm)

    def to_frame(self, map_mm: Array) -> Array:
        if not len(map_mm):
            return map_mm
        planes = np.ascontiguousarray(self.mesh_px.transpose(2, 0, 1))
        return _mesh(self.grid).sample(planes, map_mm[:, :1], map_mm[:, 1:])[..., 0].T

    def straighten(self, frame: Array) -> Array:
        """The frame, as it would look on `grid`."""
        excess = self.camera.px_per_mm / self.grid.px_per_mm
        if excess < _SHARPEST_WITHOUT_ALIASING:
            return cv2.remap(frame, *self._lookup, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        smooth = cv2.GaussianBlur(frame, (0, 0), 0.3 * excess)
        return cv2.remap(smooth, *self._lookup, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def sketch(self, grey: Array, factor: int) -> Array:
        """A quick straightening onto a grid `factor` times coarser."""
        x_px, y_px = (self._enlarged(axis, GRID_STEP_PX // factor) for axis in (0, 1))
        return cv2.remap(grey, x_px, y_px, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def shows(self, map_mm: Array, margin_mm: float) -> Array:
        margin_px, frame_px = margin_mm * self.camera.px_per_mm, self.to_frame(map_mm)
        on_grid = self.grid.to_px(map_mm)
        inside = (frame_px > margin_px) & (frame_px < np.subtract(self.camera.frame_size, margin_px))
        return np.asarray((inside & (on_grid >= 0) & (on_grid < self.grid.size)).all(1))

    def outline_mm(self, map_size_mm: tuple[float, float]) -> tuple[tuple[float, float], ...] | None:
        """Of the ground that the frame shows; None if that is the whole map."""
        cells = _mesh(self.grid)
        inside = cv2.inRange(self.mesh_px, np.zeros(2), np.array(self.camera.frame_size, float))
        outline = max(cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
        shown = Polygon(cells.to_mm(cv2.approxPolyDP(outline, 1, closed=True)[:, 0]))
        if shown.buffer(1 / cells.px_per_mm).covers(box(0, 0, *map_size_mm)):
            return None
        return tuple((x_mm, y_mm) for x_mm, y_mm in shown.exterior.coords[:-1])

    @cached_property
    def in_view(self) -> Array:
        (x_px, y_px), (width, height) = self._lookup, self.camera.frame_size
        return (x_px >= 0) & (x_px <= width - 1) & (y_px >= 0) & (y_px <= height - 1)

    @cached_property
    def _lookup(self) -> tuple[Array, Array]:
        return self._enlarged(0, GRID_STEP_PX), self._enlarged(1, GRID_STEP_PX)

    def _enlarged(self, axis: int, times: int) -> Array:
        rows, columns = self.mesh_px.shape[:2]
        enlarged = resize(self.mesh_px[..., axis] - 0.5, (columns * times, rows * times))
        return np.ascontiguousarray(enlarged[times:-times, times:-times])


def _mesh(grid: Grid) -> Grid:
    cells = grid.coarser(GRID_STEP_PX)
    return cells.part(-1, -1, cells.columns + 2, cells.rows + 2)


def _centres_mm(cells: Grid) -> Array:
    return cells.to_mm(np.dstack(np.meshgrid(np.arange(cells.columns), np.arange(cells.rows))))


def _project_cells(camera: Camera, cells: Grid) -> Array:
    centres_mm = _centres_mm(cells)
    return camera.project(centres_mm.reshape(-1, 2)).reshape(centres_mm.shape).astype(np.float32)


def _part_in_view(camera: Camera, whole: Grid) -> Grid:
    """A close-up of a large map should cost no more than a small map."""
    cells = whole.coarser(GRID_STEP_PX)
    frame_px = _project_cells(camera, cells)
    left, top, columns, rows = cv2.boundingRect(cv2.inRange(frame_px, np.zeros(2), np.array(camera.frame_size, float)))
    if not columns or columns * rows > 0.8 * cells.columns * cells.rows:
        return whole
    return whole.part(*(GRID_STEP_PX * count for count in (left, top, columns, rows)))


def _smooth_field(cells: Grid, map_mm: Array, shifts_mm: Array) -> Array:
    """Spread scattered shifts over the cells, ever more locally, and trust less those that disagree."""
    column, row = np.clip(np.round(cells.to_px(map_mm)), 0, np.subtract(cells.size, 1)).astype(int).T
    field = np.zeros((*cells.shape, 2), np.float32)
    pull = 1e-5
    for sigma_mm in _FOLD_SIGMAS_MM:
        gap = np.linalg.norm(shifts_mm - field[row, column], axis=1)
        weight = 1 / (1 + (gap / (2 * np.median(gap) + 0.03)) ** 4)
        sums = np.zeros((*cells.shape, 3), np.float32)
        np.add.at(sums, (row, column), np.c_[shifts_mm * weight[:, None], weight])
        sums = blur(sums, sigma_mm * cells.px_per_mm)
        field = (sums[..., :2] + pull * field) / (sums[..., 2:] + pull)
        pull = _PULL_OF_WIDER_FIT
    return field
