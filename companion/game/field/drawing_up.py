"""Places for troops that come on to the map together."""

import math
from collections.abc import Sequence
from itertools import groupby

from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.truth.world import Ground

FILE_GAP_MM = 1.0
LINE_GAP_MM = 6.0
FEWEST_IN_A_FULL_LINE = 6


def drawn_up(
    troops: Sequence[Unit], ground: Ground, x_mm: float, y_mm: float, facing_deg: float | None = None
) -> dict[str, Place]:
    """In lines about that point, each body's units side by side. With no facing they face the middle of the map."""
    spot = Place(x_mm=x_mm, y_mm=y_mm)
    if facing_deg is None:
        facing_deg = round(spot.bearing_deg(Place(x_mm=ground.width_mm / 2, y_mm=ground.height_mm / 2)))
    spot = spot.but(facing_deg=facing_deg % 360)
    lines = _lines(troops)
    depths_mm = [max(unit.size_mm[1] for unit in line) + LINE_GAP_MM for line in lines]
    points: dict[str, Place] = {}
    ahead_mm = sum(depths_mm) / 2
    for line, depth_mm in zip(lines, depths_mm, strict=True):
        right_mm = -sum(unit.size_mm[0] + FILE_GAP_MM for unit in line) / 2
        for unit in line:
            points[unit.id] = spot.shifted(ahead_mm - depth_mm / 2, right_mm + (unit.size_mm[0] + FILE_GAP_MM) / 2)
            right_mm += unit.size_mm[0] + FILE_GAP_MM
        ahead_mm -= depth_mm
    xs = _within([point.x_mm for point in points.values()], ground.width_mm)
    ys = _within([point.y_mm for point in points.values()], ground.height_mm)
    return {key: spot.but(x_mm=x, y_mm=y) for key, x, y in zip(points, xs, ys, strict=True)}


def _lines(troops: Sequence[Unit]) -> list[list[Unit]]:
    """A body that would not fit beside the last begins a new line."""
    longest = max(FEWEST_IN_A_FULL_LINE, math.ceil(math.sqrt(len(troops))))
    lines: list[list[Unit]] = []
    for _, members in groupby(troops, key=lambda unit: unit.parent):
        body = list(members)
        if lines and len(lines[-1]) + len(body) <= longest:
            lines[-1] += body
        else:
            lines += [body[start : start + longest] for start in range(0, len(body), longest)]
    return lines


def _within(values_mm: list[float], side_mm: float) -> list[float]:
    """Moved together on to the map. Only what is wider than the map is squeezed."""
    shift_mm = max(0, -min(values_mm, default=0)) - max(0, max(values_mm, default=0) - side_mm)
    return [min(round(max(value + shift_mm, 0), 2), side_mm) for value in values_mm]
