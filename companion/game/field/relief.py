"""How high the ground is, and how steep: from the scenario's height image, or else from the contours."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from companion.game.field.heights.grid import FLAT, HeightGrid, Heights
from companion.game.field.terrain import XY, Contours
from companion.game.truth.world import METRES_A_PACE, Ground

__all__ = ["Heights", "has_heights", "height_m", "relief", "slope_deg", "slopes_deg", "steepest_deg"]

STRETCH_PACES = 50
"""A slope is judged over this much ground, so that a bank or a step of grey is not taken for a hillside."""
MOST_STRETCHES = 2000


def relief(ground: Ground) -> HeightGrid:
    return _relief(ground.heights or ground.terrain.contours, ground.width_mm, ground.height_mm, ground.scale)


def has_heights(ground: Ground) -> bool:
    return relief(ground) is not FLAT


def height_m(ground: Ground, xy: XY) -> float:
    return float(relief(ground).at(np.array([xy[0]]), np.array([xy[1]]))[0])


def slope_deg(ground: Ground, start: XY, end: XY) -> float:
    """From one point straight to the other, to a tenth of a degree. Up is positive."""
    return _slopes_deg(ground, start, end, 1)[0]


def slopes_deg(ground: Ground, start: XY, end: XY) -> list[float]:
    """The slope of each of the equal stretches of the straight way, in order. Up is positive."""
    stretches = round(ground.paces(math.dist(start, end)) / STRETCH_PACES)
    return _slopes_deg(ground, start, end, min(max(stretches, 1), MOST_STRETCHES))


def steepest_deg(ground: Ground, start: XY, end: XY) -> float:
    """The steepest stretch of the straight way, up or down. It is never negative."""
    return max(map(abs, slopes_deg(ground, start, end)))


def _slopes_deg(ground: Ground, start: XY, end: XY, stretches: int) -> list[float]:
    if (grid := relief(ground)) is FLAT or start == end:
        return [0.0]
    shares = np.arange(stretches + 1) / stretches
    heights_m = grid.at(start[0] + shares * (end[0] - start[0]), start[1] + shares * (end[1] - start[1])).tolist()
    run_m = ground.paces(math.dist(start, end)) * METRES_A_PACE / stretches
    return [round(math.degrees(math.atan2(far - near, run_m)), 1) + 0.0 for near, far in pairwise(heights_m)]


@lru_cache(8)
def _relief(source: Heights | Contours, width_mm: float, height_mm: float, scale: float) -> HeightGrid:
    if isinstance(source, Heights):
        return HeightGrid(source.metres(), width_mm, height_mm)
    if not source:
        return FLAT
    from companion.game.field.heights.contours import (
        surface,  # SciPy is slow to load, and a flat map has no need of it.
    )

    return surface(source, width_mm, height_mm, scale)
