"""Contours for tests."""

import math

from tests.tabletop import square


def ring(half_mm, height_m, x_mm=400, y_mm=300):
    return square(x_mm, y_mm, half_mm, "contour", height_m=height_m)


def contour(height_m, *points):
    geometry = {"type": "LineString", "coordinates": [list(point) for point in points]}
    return {"type": "Feature", "properties": {"kind": "contour", "height_m": height_m}, "geometry": geometry}


def hillside(degrees, first_mm, last_mm):
    """It rises eastwards between these two, on an A1 map at 1:8000."""
    rise_m = 8 * (last_mm - first_mm) * math.tan(math.radians(degrees))
    return [contour(height_m, (x_mm, 0), (x_mm, 594)) for x_mm, height_m in ((first_mm, 0), (last_mm, rise_m))]


HILL = [ring(45, 0), ring(32, 10), ring(20, 20), ring(8, 30)]
