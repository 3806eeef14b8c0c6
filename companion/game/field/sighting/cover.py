"""Where many straight lines at once run through woods and villages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from companion.game.field.heights.grid import Floats, Indices

EDGES_A_RUN = 8


class Spans(NamedTuple):
    """Stretches of lines in cover, in order of line, area and distance. They may run on past a line's ends."""

    line: Indices
    area: Indices
    from_mm: Floats
    to_mm: Floats


def ranges(firsts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Many ranges end to end: which range each number belongs to, and the number."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (firsts - np.cumsum(counts) + counts)[owners]


class Cover:
    """Most edges are passed over: first by the circle round their area, then by the circle round their run."""

    def __init__(self, areas: Sequence[BaseGeometry]) -> None:
        self._index = shapely.STRtree(areas)
        rings, area_of_ring = shapely.get_rings(self._index.geometries, return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        joined = np.flatnonzero(ring[:-1] == ring[1:])
        self._heads, self._tails = points[joined].T.copy(), points[joined + 1].T.copy()
        edges = np.bincount(area_of_ring[ring[joined]], minlength=len(areas))
        self._runs = -(-edges // EDGES_A_RUN)
        self._first_run = np.cumsum(self._runs) - self._runs
        area, run = ranges(np.zeros_like(edges), self._runs)
        self._first_edge = (np.cumsum(edges) - edges)[area] + run * EDGES_A_RUN
        self._edges = np.minimum(edges[area] - run * EDGES_A_RUN, EDGES_A_RUN)
        self._run_circles = self._circles(self._first_edge)
        self._area_circles = self._circles(self._first_edge[self._first_run])

    def spans(self, starts: Floats, ends: Floats) -> Spans:
        """`starts` and `ends` are rows of x and y."""
        (x, y), (dx, dy) = starts.T, (ends - starts).T
        lengths = np.hypot(dx, dy)
        east, south = np.divide((dx, dy), lengths, out=np.ones((2, len(x))) * [[1], [0]], where=lengths > 0)

        def aside(line: Indices, points: Floats) -> Floats:
            return np.asarray((points[0] - x[line]) * south[line] - (points[1] - y[line]) * east[line])

        def ahead(line: Indices, points: Floats) -> Floats:
            return np.asarray((points[0] - x[line]) * east[line] + (points[1] - y[line]) * south[line])

        line, area = self._index.query(shapely.linestrings(np.stack([starts, ends], axis=1)))
        circles = self._area_circles.take(area, axis=1)
        near = np.abs(aside(line, circles)) <= circles[2]
        line, area = line[near], area[near]
        pair, run = ranges(self._first_run[area], self._runs[area])
        circles = self._run_circles.take(run, axis=1)
        near = np.abs(aside(line[pair], circles)) <= circles[2]
        owner, edge = ranges(self._first_edge[run[near]], self._edges[run[near]])
        pair = pair[near][owner]
        head, tail = (aside(line[pair], points.take(edge, axis=1)) for points in (self._heads, self._tails))
        cut = (head > 0) != (tail > 0)
        pair, edge, share = pair[cut], edge[cut], head[cut] / (head[cut] - tail[cut])
        mm = ahead(line[pair], self._heads[:, edge] + share * (self._tails[:, edge] - self._heads[:, edge]))
        # An endless line crosses an area's edges an even number of times: in, out, in, out.
        order = np.lexsort((mm, area[pair], line[pair]))
        pair, from_mm, to_mm = pair[order][::2], mm[order][::2], mm[order][1::2]
        met = (to_mm >= 0) & (from_mm <= lengths[line[pair]]) & (to_mm > from_mm)
        return Spans(line[pair][met], area[pair][met], from_mm[met], to_mm[met])

    def _circles(self, first_edges: Indices) -> Floats:
        """Rows of x, y and radius, for the edges from each of these to the next."""
        if not len(first_edges):
            return np.empty((3, 0))
        low = np.minimum.reduceat(np.minimum(self._heads, self._tails), first_edges, axis=1)
        high = np.maximum.reduceat(np.maximum(self._heads, self._tails), first_edges, axis=1)
        return np.vstack([(low + high) / 2, np.hypot(*(high - low)) / 2 + 1e-6])
