"""All that sight asks of a unit, as a row of numbers, and the distances between many units at once."""

import numpy as np
from numpy.typing import NDArray

from companion.game.field.heights.grid import Floats, Indices
from companion.game.field.units import Unit
from companion.game.ruleset import Sight

MOUNTED_KINDS = frozenset({"cavalry", "commander", "officer"})
MOUNTED_TROOPS = ("light-cavalry", "heavy-cavalry", "mounted-patrol", "officer")
_CORNERS = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])[..., None] / 2


Stand = tuple[float, float, float, float, float, float, bool]
"""Its place, facing, frontage, depth and height, and whether it has fired, so that cover does not hide it."""
XY, FACING, SIZE, STATURE, EXPOSED, COLUMNS = slice(0, 2), 2, slice(3, 5), 5, 6, 7


def stature_m(unit: Unit, sight: Sight) -> float:
    # A patrol does not show by its kind whether it rides.
    return sight.mounted_m if unit.kind in MOUNTED_KINDS or unit.attrs.get("troops") in MOUNTED_TROOPS else sight.foot_m


def stand(unit: Unit, sight: Sight, exposed: bool = False) -> Stand:
    place, (frontage_mm, depth_mm) = unit.position, unit.size_mm
    return place.x_mm, place.y_mm, place.facing_deg, frontage_mm, depth_mm, stature_m(unit, sight), exposed


def near_pairs(ones: Floats, others: Floats, reach_mm: float) -> tuple[Indices, Indices]:
    """The pairs that may be so near, by the circles round their footprints."""
    dx, dy = ones[:, 0, None] - others[:, 0], ones[:, 1, None] - others[:, 1]
    most_mm = reach_mm + 1e-3 + np.hypot(*ones[:, SIZE].T)[:, None] / 2 + np.hypot(*others[:, SIZE].T) / 2
    one, other = np.nonzero(dx * dx + dy * dy <= most_mm * most_mm)
    return one, other


def gaps_mm(ones: Floats, others: Floats) -> Floats:
    """Between the nearest edges of each pair of footprints."""
    (there, apart), (back, parted) = _to_corners(ones, others), _to_corners(others, ones)
    return np.where(apart | parted, np.minimum(there, back).round(6), 0.0)


def _to_corners(ones: Floats, others: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """How far the other's nearest corner is from each footprint, and whether all four lie beyond one edge."""
    facing, turn = np.radians(ones[:, FACING]), np.radians(others[:, FACING] - ones[:, FACING])
    sin, cos, turn_sin, turn_cos = np.sin(facing), np.cos(facing), np.sin(turn), np.cos(turn)
    dx, dy = (others[:, XY] - ones[:, XY]).T
    right, back = _CORNERS * others[:, SIZE].T[:, None]
    across = dx * cos + dy * sin + right * turn_cos - back * turn_sin
    along = dy * cos - dx * sin + right * turn_sin + back * turn_cos
    half_front, half_depth = ones[:, SIZE].T / 2
    squares = np.maximum(np.abs(across) - half_front, 0) ** 2 + np.maximum(np.abs(along) - half_depth, 0) ** 2
    beyond_flank = np.maximum(across.min(axis=0), -across.max(axis=0)) >= half_front
    beyond_front = np.maximum(along.min(axis=0), -along.max(axis=0)) >= half_depth
    return np.sqrt(squares.min(axis=0)), beyond_flank | beyond_front
