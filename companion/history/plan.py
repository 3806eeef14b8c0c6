"""Draws what a view or a turn shows on the map, with any brush. It is given nothing but that JSON."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

from shapely import Polygon, box, intersects, polygons

from companion.game.field.units import SIZE_WITH_NO_BLOCK_MM
from companion.history.entries import Entry
from companion.printing.pen import Box, Point

INK, SHEET = "#26221c", "#fbf7ea"
_SIDES = {"red": ("#b02e23", "#4d0f0a"), "blue": ("#24519b", "#0d2148")}
_ANY_OTHER_SIDE = ("#5f5646", INK)
_EMBLEMS = {
    "infantry": (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
    "exchange": (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
    "cavalry": (((-1, -1), (1, 1)),),
    "artillery": (((0, -0.7), (0, 0.7)), ((-0.5, -0.2), (0.5, -0.2))),
    "skirmishers": (((-0.7, 0), (-0.3, 0)), ((0.3, 0), (0.7, 0))),
    "commander": (((-0.6, 0), (0, 0.6), (0.6, 0), (0, -0.6), (-0.6, 0)),),
}
LONGEST_LABEL = 32
MOST_NAMES = 40
"""Past this only bodies are named, or the names would hide the map."""
_SAME_DATE_WITHIN = 4
"""In heights of a label."""


class Brush(Protocol):
    """Everything is in millimetres of the map."""

    @property
    def label_mm(self) -> float: ...

    def fill(self, corners: Sequence[Point], colour: str) -> None: ...

    def line(self, points: Sequence[Point], colour: str, width_mm: float) -> None: ...

    def label_width_mm(self, text: str) -> float: ...

    def label(self, text: str, top_left: Point, colour: str) -> None:
        """On a plate that is `label_mm` high."""


def colour_of(side: str | None) -> str:
    return _SIDES.get(side or "", _ANY_OTHER_SIDE)[0]


def draw_troops(brush: Brush, shown: Entry, frame: Box, *, small: bool = False) -> None:
    """What is there is solid. What is remembered or reported is hollow, and bears its time.

    A `small` map has no names, and plain blocks.
    """
    troops = [one for one in (*shown["units"], *shown["sightings"]) if one["x_mm"] is not None]
    present, remembered = ([one for one in troops if ("time" in one) == dated] for dated in (False, True))
    for unit in remembered:
        _symbol(brush, unit, hollow=True)
    for unit in present:
        if small:
            brush.fill(_corners(unit), colour_of(unit["side"]))
        else:
            _symbol(brush, unit, hollow=False)
    for dispatch in (one for one in shown.get("dispatches", ()) if one.get("courier")):
        _courier(brush, dispatch)
    taken = list(polygons([_corners(unit) for unit in troops])) if troops else []
    for text, units in _dates(remembered, brush.label_mm):
        _label(brush, text, units, taken, frame, must=True)
    for text, units in _names(troops, shown["bodies"]) if not small else ():
        _label(brush, text, units, taken, frame, must=False)


def _symbol(brush: Brush, unit: Entry, *, hollow: bool) -> None:
    colour, dark = _SIDES.get(unit["side"], _ANY_OTHER_SIDE)
    corners, stroke_mm = _corners(unit), min(brush.label_mm / 14, min(_size_mm(unit)) / 8)
    brush.fill(corners, SHEET if hollow else colour)
    for stroke in () if hollow else _EMBLEMS.get(unit["kind"], ()):
        brush.line([_at(unit, *point) for point in stroke], SHEET, stroke_mm)
    brush.line([*corners, *corners[:2]], colour if hollow else dark, stroke_mm * (1.4 if hollow else 1))
    brush.line(corners[:2], colour if hollow else dark, stroke_mm * 3)


def _courier(brush: Brush, dispatch: Entry) -> None:
    (x_mm, y_mm), reach_mm, colour = dispatch["courier"], brush.label_mm / 2.5, colour_of(dispatch["side"])
    brush.line(dispatch["way"], colour, brush.label_mm / 14)
    lozenge = [
        (x_mm + reach_mm * across, y_mm + reach_mm * down) for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    brush.fill(lozenge, SHEET)
    brush.line([*lozenge, *lozenge[:2]], colour, brush.label_mm / 8)


def _size_mm(unit: Entry) -> Sequence[float]:
    size: Sequence[float] = unit["size_mm"]
    return size if min(size) > 0 else SIZE_WITH_NO_BLOCK_MM


def _at(unit: Entry, right: float, forward: float) -> Point:
    """`right` and `forward` run from -1 to 1 across the footprint."""
    frontage_mm, depth_mm = _size_mm(unit)
    offset = complex(right * frontage_mm, -forward * depth_mm) * cmath.rect(0.5, math.radians(unit["facing_deg"]))
    return unit["x_mm"] + offset.real, unit["y_mm"] + offset.imag


def _corners(unit: Entry) -> list[Point]:
    return [_at(unit, *corner) for corner in ((-1, 1), (1, 1), (1, -1), (-1, -1))]


def _dates(remembered: Sequence[Entry], label_mm: float) -> list[tuple[str, list[Entry]]]:
    groups: list[tuple[str, list[Entry]]] = []
    for unit in remembered:
        near = (
            units
            for time, units in groups
            if time == unit["time"] and math.dist(_at(units[0], 0, 0), _at(unit, 0, 0)) < _SAME_DATE_WITHIN * label_mm
        )
        if group := next(near, None):
            group.append(unit)
        else:
            groups.append((unit["time"], [unit]))
    return groups


def _names(troops: Sequence[Entry], bodies: Sequence[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    names, groups = {body["id"]: body["name"] for body in bodies}, defaultdict(list)
    for unit in (unit for unit in troops if unit.get("name")):
        groups[unit["parent"] if unit.get("parent") in names else unit["id"]].append(unit)
    for key, units in sorted(groups.items(), key=lambda group: -len(group[1])):
        if len(groups) > MOST_NAMES and key not in names:
            continue
        name = str(names.get(key, units[0]["name"]))
        yield name if len(name) <= LONGEST_LABEL else f"{name[:LONGEST_LABEL]}…", units


def _label(brush: Brush, text: str, units: Sequence[Entry], taken: list[Polygon], frame: Box, *, must: bool) -> None:
    """Beside the units and clear of all else. With no such place it is left out, unless it `must` be there."""
    width, height, gap = brush.label_width_mm(text), brush.label_mm, brush.label_mm / 5
    middle = sorted(units, key=lambda unit: (unit["x_mm"], unit["y_mm"]))[len(units) // 2]
    core = [unit for unit in units if math.dist(_at(unit, 0, 0), _at(middle, 0, 0)) < 6 * height]
    left, top, right, bottom = Polygon([corner for unit in core for corner in _corners(unit)]).bounds
    across, level = (left + right - width) / 2, (top + bottom - height) / 2
    origins = [(x, y) for x in (across, left, right - width) for y in (bottom + gap, top - gap - height)]
    origins += [(right + gap, level), (left - gap - width, level)]
    inside = [
        box(x, y, x + width, y + height)
        for x, y in origins
        if frame.left <= x <= frame.right - width and frame.top <= y <= frame.bottom - height
    ]
    free = [plate for plate in inside if not intersects(plate, taken).any()] or (inside if must else [])
    if free:
        taken.append(free[0])
        brush.label(text, free[0].bounds[:2], _SIDES.get(middle["side"], _ANY_OTHER_SIDE)[1])
