"""Measurements on the map that several rules share."""

from collections.abc import Iterable

from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from companion.game.field.geometry import Place
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.ruling.pairing import outline
from companion.game.truth.world import Ground
from companion.rules.reisswitz.troops import Troops


def in_paces(ground: Ground, mm: float) -> float:
    """To a tenth of a pace, so that a block set on a boundary is not put over it by rounding."""
    return round(ground.paces(mm), 1)


def shape(unit: Unit, place: Place | None = None) -> BaseGeometry:
    """The unit's block, where it is or at `place`. A unit with no block is a point."""
    place = place or unit.position
    return outline(place, unit.size_mm)


def line(start: XY, end: XY) -> BaseGeometry:
    return Point(start) if start == end else LineString([start, end])


def gap_paces(one: Troops, other: Troops) -> float:
    """Between nearest edges."""
    return in_paces(one.world.ground, shape(one.unit).distance(shape(other.unit)))


def in_contact(one: Troops, other: Troops) -> bool:
    return bool(round(shape(one.unit).distance(shape(other.unit)), 2) <= one.tables["map.contact-mm"].value)


def nearest(one: Troops, others: Iterable[Troops]) -> Troops:
    return min(others, key=lambda other: gap_paces(one, other))


def offset_mm(origin: Place, xy: XY) -> XY:
    """How far a point lies ahead of a place, and to its right."""
    x_mm, y_mm = xy[0] - origin.x_mm, xy[1] - origin.y_mm
    ahead_x, ahead_y = Place(x_mm=0, y_mm=0, facing_deg=origin.facing_deg).shifted(1).xy
    return x_mm * ahead_x + y_mm * ahead_y, y_mm * ahead_x - x_mm * ahead_y


def covers(front: Troops, other: Troops) -> bool:
    """Whether the other block lies straight behind this one, at any distance."""
    ahead_mm, right_mm = offset_mm(front.unit.position, other.unit.position.xy)
    frontage_mm, depth_mm = front.unit.size_mm
    return ahead_mm < -depth_mm / 2 and abs(right_mm) <= max(frontage_mm, other.unit.size_mm[0]) / 2
