"""A courier's way: straight, but round water and marsh, and over them where there is a bridge or a road."""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from companion.game.field.terrain import XY, Terrain
from companion.game.truth.world import Ground

CELLS_ACROSS = 160
BARRIERS, CROSSINGS = ("water", "marsh"), ("bridge", "road")


def way(ground: Ground, start: XY, end: XY) -> tuple[XY, ...] | None:
    """None if there is none."""
    return _way(
        _country(_Country(ground.terrain.digest, ground.width_mm, ground.height_mm, ground.terrain)), start, end
    )


@dataclass(frozen=True)
class _Country:
    digest: int
    width_mm: float
    height_mm: float
    terrain: Terrain = field(compare=False)

    @cached_property
    def cell_mm(self) -> float:
        return max(self.width_mm, self.height_mm) / CELLS_ACROSS

    @cached_property
    def barrier(self) -> BaseGeometry:
        """A crossing is made wide enough for the grid to find it."""
        wet, dry = (
            [one.shape for one in self.terrain.features if one.kind in kinds] for kinds in (BARRIERS, CROSSINGS)
        )
        barrier = shapely.union_all(wet).difference(shapely.union_all(dry).buffer(self.cell_mm, 2))
        shapely.prepare(barrier)
        return barrier

    @cached_property
    def steps(self) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """The grid's points, and the pairs of them between which a horse can go."""
        columns, rows = (math.ceil(side / self.cell_mm) + 1 for side in (self.width_mm, self.height_mm))
        cells = np.arange(rows * columns).reshape(rows, columns)
        points = np.column_stack([cells.ravel() % columns, cells.ravel() // columns]) * self.cell_mm
        beside = [
            (cells[:, :-1], cells[:, 1:]),
            (cells[:-1], cells[1:]),
            (cells[:-1, :-1], cells[1:, 1:]),
            (cells[:-1, 1:], cells[1:, :-1]),
        ]
        pairs = np.concatenate([np.column_stack([one.ravel(), other.ravel()]) for one, other in beside])
        by_water = np.flatnonzero(
            shapely.intersects_xy(self.barrier.buffer(1.5 * self.cell_mm, 2), points[pairs[:, 0]])
        )
        barred = by_water[shapely.intersects(self.barrier, shapely.linestrings(points[pairs[by_water]]))]
        return points.astype(np.float64), np.delete(pairs, barred, axis=0)

    def is_clear(self, start: XY, end: XY) -> bool:
        return not self.barrier.intersects(LineString([start, end]))


@lru_cache(2)
def _country(country: _Country) -> _Country:
    """The first of its like, which has its grid already."""
    return country


@lru_cache(4096)
def _way(country: _Country, start: XY, end: XY) -> tuple[XY, ...] | None:
    if start == end or country.is_clear(start, end):
        return start, end
    points, _ = country.steps
    first, last = _nearest(country, start), _nearest(country, end)
    before, cells = _searched(country, first), [last]
    while cells[-1] != first:
        if (cell := int(before[cells[-1]])) < 0:
            return None
        cells.append(cell)
    bends: list[XY] = [start, *((float(x), float(y)) for x, y in points[cells[::-1]]), end]
    taut = [start]
    for bend, after in pairwise(bends[1:]):
        if not country.is_clear(taut[-1], after):
            taut.append(bend)
    return (*taut, end)


def _nearest(country: _Country, place: XY) -> int:
    """On this bank, unless the place is itself in the water."""
    points, pairs = country.steps
    dry = np.unique(pairs) if len(pairs) else np.zeros(1, np.int64)
    by_distance = [int(n) for n in dry[np.argsort(np.hypot(*(points[dry] - place).T))[:12]]]
    in_water = country.barrier.intersects(Point(place))
    return next((n for n in by_distance if in_water or country.is_clear(place, tuple(points[n]))), by_distance[0])


@lru_cache(64)
def _searched(country: _Country, first: int) -> NDArray[np.int32]:
    # SciPy takes a while to load, and most couriers ride straight.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    points, pairs = country.steps
    lengths = np.hypot(*(points[pairs[:, 0]] - points[pairs[:, 1]]).T)
    graph = csr_array((lengths, (pairs[:, 0], pairs[:, 1])), shape=(len(points), len(points)))
    _, before = dijkstra(graph, directed=False, indices=[first], return_predecessors=True)
    return np.asarray(before[0], np.int32)
