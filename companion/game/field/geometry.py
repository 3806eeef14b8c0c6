"""Places and footprints on the map: millimetres from its top left, y down, facing clockwise from its top."""

import math

from shapely import Point, Polygon

from companion.game.values import Value

Size = tuple[float, float]
"""A footprint's frontage and depth, in millimetres."""


class Place(Value):
    """The centre of a footprint, and where its front points."""

    x_mm: float
    y_mm: float
    facing_deg: float = 0.0

    @property
    def xy(self) -> tuple[float, float]:
        return self.x_mm, self.y_mm

    def distance_mm(self, other: "Place") -> float:
        return math.dist(self.xy, other.xy)

    def bearing_deg(self, other: "Place") -> float:
        """The direction of `other` from here, clockwise from the map's top."""
        return math.degrees(math.atan2(other.x_mm - self.x_mm, self.y_mm - other.y_mm)) % 360

    def shifted(self, forward_mm: float, right_mm: float = 0.0) -> "Place":
        sin, cos = math.sin(math.radians(self.facing_deg)), math.cos(math.radians(self.facing_deg))
        return self.but(
            x_mm=self.x_mm + forward_mm * sin + right_mm * cos, y_mm=self.y_mm - forward_mm * cos + right_mm * sin
        )


def turn_deg(start_deg: float, end_deg: float, period_deg: float = 360) -> float:
    """The shortest turn from one facing to another, clockwise positive, for a face that repeats every `period_deg`."""
    if period_deg == 0:
        return 0.0
    return (end_deg - start_deg + period_deg / 2) % period_deg - period_deg / 2


def footprint(place: Place, size_mm: Size) -> Polygon:
    right, forward = size_mm[0] / 2, size_mm[1] / 2
    corners = [(forward, -right), (forward, right), (-forward, right), (-forward, -right)]
    return Polygon([place.shifted(*corner).xy for corner in corners])


def front_middle(place: Place, size_mm: Size) -> Point:
    return Point(place.shifted(size_mm[1] / 2).xy)
