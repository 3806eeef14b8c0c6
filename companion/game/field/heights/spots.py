"""A grid of heights from scattered ones, which flat triangles join."""

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.spatial import Delaunay, KDTree, QhullError

from companion.game.field.heights.grid import Floats, Indices
from companion.game.field.sighting.cover import ranges

RIM_STEPS = 100


def gridded(spots: Floats, rows: int, columns: int) -> Floats:
    """`spots` are rows of column, row and height. Beyond the outermost, the ground goes on as it is there."""
    metres = np.full((rows, columns), np.nan)
    try:
        triangles = Delaunay(spots[:, :2])
    except QhullError:
        rim = spots
    else:
        _paint(metres, spots[triangles.simplices])
        heads, tails = spots[triangles.convex_hull.T]
        rim = np.linspace(heads, tails, RIM_STEPS).reshape(-1, 3)
    beyond = np.isnan(metres)
    within = distance_transform_edt(beyond, return_distances=False, return_indices=True)
    cells = np.arange(metres.size) if beyond.all() else np.ravel_multi_index(tuple(within), metres.shape)[beyond]
    border, nearest = np.unique(cells, return_inverse=True)
    metres[beyond] = rim[KDTree(rim[:, :2]).query(np.column_stack([border % columns, border // columns]))[1], 2][
        nearest
    ]
    return metres


def _paint(metres: Floats, triangles: Floats) -> None:
    """Row by row. SciPy's interpolator calls LAPACK for each triangle, which takes seconds on a busy computer."""
    corners = np.take_along_axis(triangles, triangles[..., 1:2].argsort(axis=1), axis=1)
    triangle, row = _whole_numbers(corners[:, 0, 1], np.nextafter(corners[:, 2, 1], -np.inf), metres.shape[0])
    top, middle, bottom = corners[triangle].transpose(1, 0, 2)
    upper = (row < middle[:, 1])[:, None]
    ends = _at_row(top, bottom, row), _at_row(np.where(upper, top, middle), np.where(upper, middle, bottom), row)
    left, right = np.where(ends[0][:, :1] <= ends[1][:, :1], ends, ends[::-1])
    rise_m = (right[:, 2] - left[:, 2]) / np.maximum(right[:, 0] - left[:, 0], 1e-9)
    run, column = _whole_numbers(left[:, 0], right[:, 0], metres.shape[1])
    metres[row[run], column] = left[run, 2] + (column - left[run, 0]) * rise_m[run]


def _at_row(upper: Floats, lower: Floats, row: Indices) -> Floats:
    return np.asarray(upper + (lower - upper) * ((row - upper[:, 1]) / (lower[:, 1] - upper[:, 1]))[:, None])


def _whole_numbers(least: Floats, most: Floats, limit: int) -> tuple[Indices, Indices]:
    first, beyond = (bound.clip(0, limit).astype(np.intp) for bound in (np.ceil(least), np.floor(most) + 1))
    return ranges(first, np.maximum(beyond - first, 0))
