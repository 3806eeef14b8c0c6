"""The ground that contours describe: even slopes between them, and gentle ones where they say nothing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from companion.game.field.heights.grid import MOST_CELLS_A_SIDE, MOST_HEIGHT_M, Floats, HeightGrid
from companion.game.field.heights.spots import gridded
from companion.game.field.terrain import Contours

GENTLE = math.tan(math.radians(4))
"""The slope of ground that no contour describes. It is too slight to hinder troops."""
USUAL_INTERVAL_M = 10.0
HIGHEST_LONE_HILL_M = 50.0
"""Contours of one height, up to this, stand on a plain at 0. A greater height is taken to be above the sea."""
CROWN = 0.25
"""How far a summit rises above its last ring, in intervals."""
RING_GAP = 0.05
"""A line whose ends are nearer than this share of its length is a ring."""
MARGIN = 0.05
"""A line that ends within this share of the map's size from its edge runs off the map."""
MOST_POINTS = 20_000


@dataclass(frozen=True)
class _Line:
    height_m: float
    shape: BaseGeometry
    inside: BaseGeometry | None = None
    """None unless it is a ring."""


def surface(contours: Contours, width_mm: float, height_mm: float, scale: float) -> HeightGrid:
    cell_mm = max(width_mm, height_mm) / MOST_CELLS_A_SIDE
    lines, gentle_m_a_mm = list(_lines(contours)), GENTLE * scale / 1000
    levels = sorted({line.height_m for line in lines})
    lone_m = abs(levels[0]) if 0 < abs(levels[0]) <= HIGHEST_LONE_HILL_M else USUAL_INTERVAL_M
    interval_m = float(np.median(np.diff(levels))) if len(levels) > 1 else lone_m
    held = _held(lines)
    if not _surveyed(lines, width_mm, height_mm):
        lines += _foot(lines, held, interval_m, gentle_m_a_mm, cell_mm)
    spots = _spots(lines, cell_mm)
    tops = [line for n, line in enumerate(lines) if line.inside and not held.get(n)]
    crowns = _crowns(tops, lines, spots, CROWN * min(interval_m, USUAL_INTERVAL_M), gentle_m_a_mm)
    columns, rows = (max(1, round(mm / cell_mm)) for mm in (width_mm, height_mm))
    in_cells = np.vstack([spots, *crowns]) * (columns / width_mm, rows / height_mm, 1) - (0.5, 0.5, 0)
    return HeightGrid(gridded(in_cells, rows, columns), width_mm, height_mm)


def _lines(contours: Contours) -> Iterator[_Line]:
    levels: dict[float, list[BaseGeometry]] = {}
    for height_m, wkb in sorted(contours):
        drawn = shapely.from_wkb(wkb)
        parts = shapely.get_parts(drawn.boundary if shapely.get_dimensions(drawn) == 2 else drawn)
        levels.setdefault(min(max(height_m, -MOST_HEIGHT_M), MOST_HEIGHT_M), []).extend(parts)
    for height_m, pieces in levels.items():
        for line in shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces))):
            points = shapely.get_coordinates(line)
            if len(points) > 3 and math.dist(points[0], points[-1]) <= RING_GAP * line.length:
                ring = shapely.Polygon(points)
                inside = shapely.make_valid(ring, method="structure", keep_collapsed=False)
                yield _Line(height_m, ring.exterior, inside or None)
            else:
                yield _Line(height_m, line)


def _held(lines: Sequence[_Line]) -> dict[int, list[int]]:
    """The lines that lie within each ring."""
    held: dict[int, list[int]] = {}
    insides = np.array([line.inside for line in lines], dtype=object)
    for ring, line in shapely.STRtree([one.shape for one in lines]).query(insides, "contains").T.tolist():
        held.setdefault(ring, []).append(line)
    return held


def _surveyed(lines: Sequence[_Line], width_mm: float, height_mm: float) -> bool:
    """Whether the contours describe the whole country, and not just hills and ridges on a plain."""
    unclosed = [line for line in lines if not line.inside]
    margin_mm = MARGIN * max(width_mm, height_mm)
    inland = shapely.box(margin_mm, margin_mm, width_mm - margin_mm, height_mm - margin_mm)
    runs_off = any(not inland.intersects(line.shape.boundary) for line in unclosed)
    return len({line.height_m for line in (lines if runs_off else unclosed)}) > 1


def _foot(
    lines: Sequence[_Line], held: dict[int, list[int]], interval_m: float, gentle_m_a_mm: float, cell_mm: float
) -> list[_Line]:
    """The line at which the outermost contours have come down to the plain."""
    inner = {n for within in held.values() for n in within}
    outer = {n: line for n, line in enumerate(lines) if n not in inner}
    hollows = [
        line.height_m
        for n, line in outer.items()
        if n in held and all(lines[m].height_m <= line.height_m for m in held[n])
        if any(lines[m].height_m < line.height_m for m in held[n])
    ]
    lowest_m = min(line.height_m for line in outer.values())
    plain_m = min(hollows) if hollows else max(lowest_m - interval_m, 0)
    skirts = [
        (line.inside or line.shape).buffer(max(abs(line.height_m - plain_m) / gentle_m_a_mm, cell_mm))
        for line in outer.values()
        if line.height_m != plain_m
    ]
    level = [line.inside for line in outer.values() if line.height_m == plain_m]
    foot = shapely.union_all([*skirts, *level]).boundary if skirts else None
    return [_Line(plain_m, foot)] if foot else []


def _spots(lines: Sequence[_Line], cell_mm: float) -> Floats:
    """Rows of x, y and height along the lines, close enough that few triangles cross one."""
    shapes = shapely.simplify([line.shape for line in lines], cell_mm / 8)
    step_mm = max(2 * cell_mm, float(shapely.length(shapes).sum()) / MOST_POINTS)
    points, owners = shapely.get_coordinates(shapely.segmentize(shapes, step_mm), return_index=True)
    spots = np.column_stack([points, np.array([line.height_m for line in lines])[owners]])
    return spots[:: math.ceil(len(spots) / (3 * MOST_POINTS))]


def _crowns(
    tops: Sequence[_Line], lines: Sequence[_Line], spots: Floats, most_m: float, gentle_m_a_mm: float
) -> Iterator[Floats]:
    """A spot in each innermost ring: above it for a summit, and below it for a hollow."""
    for height_m in sorted({top.height_m for top in tops}):
        rings = np.array([top.inside for top in tops if top.height_m == height_m], dtype=object)
        radii = shapely.maximum_inscribed_circle(rings)
        middles = shapely.get_coordinates(radii)[::2]
        level = shapely.union_all([line.shape for line in lines if line.height_m == height_m])
        rise_m = np.minimum(shapely.length(radii) * gentle_m_a_mm, most_m)
        signs = _signs(middles, height_m, level, spots[spots[:, 2] != height_m])
        yield np.column_stack([middles, height_m + signs * rise_m])


def _signs(middles: Floats, height_m: float, level: BaseGeometry, others: Floats) -> Floats:
    """On the way from the nearest other contour, the ground passes this height each time that it crosses one of it."""
    if not len(others):
        return np.ones(len(middles))
    nearest = others[KDTree(others[:, :2]).query(middles)[1]]
    ways = shapely.linestrings(np.stack([middles, nearest[:, :2]], axis=1))
    crossings = shapely.get_num_geometries(shapely.intersection(ways, level))
    return np.asarray(np.sign(height_m - nearest[:, 2]) * np.where(crossings % 2, 1, -1))
