"""An invented strait. Its soundings give the camera something to register by."""

import numpy as np
import shapely
from numpy.random import Generator
from PIL import Image
from shapely import Point, Polygon

from artwork.canvas import Canvas
from artwork.plate import XY, Colour

SIZE_MM = (594, 420)
PX_PER_MM = 4
GRID_YARDS = 1000
SOUNDINGS_APART_MM = 26
SEA: Colour = (232, 239, 236)
SHOALS: tuple[tuple[float, Colour], ...] = ((30, (216, 231, 232)), (13, (194, 219, 226)))
LAND: Colour = (234, 216, 168)
INK: Colour = (70, 84, 96)
GRID: Colour = (182, 198, 204)
HEADLANDS: dict[str, tuple[XY, XY]] = {"NORTH NESS": ((310, -14), (150, 78)), "SOUTH NESS": ((270, 436), (175, 72))}
"""The centre and the two radii of each."""


def draw_chart(mm_a_yard: float, random: Generator) -> Image.Image:
    canvas = Canvas(SIZE_MM, PX_PER_MM, SEA)
    coasts = coasts_of(random)
    for out_mm, colour in SHOALS:
        for coast in coasts.values():
            canvas.polygon(coast.buffer(out_mm).exterior.coords, colour)
    _rule_squares(canvas, GRID_YARDS * mm_a_yard)
    for name, coast in coasts.items():
        canvas.polygon(coast.exterior.coords, LAND)
        canvas.line(coast.exterior.coords, 0.5, INK)
        canvas.text(coast.intersection(shapely.box(0, 0, *SIZE_MM)).centroid.coords[0], name, 7, INK)
    _sound(canvas, shapely.union_all(list(coasts.values())), random)
    canvas.text((64, 9), "THE NARROWS", 7, INK)
    canvas.text((64, 17), f"Invented waters, in squares of {GRID_YARDS:,} yards", 4.5, INK)
    return canvas.picture()


def coasts_of(random: Generator) -> dict[str, Polygon]:
    return {name: _coast(centre, radii_mm, random) for name, (centre, radii_mm) in HEADLANDS.items()}


def _coast(centre: XY, radii_mm: XY, random: Generator) -> Polygon:
    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    swell = 1 + sum(0.13 / bays * np.sin(bays * angles + random.uniform(0, 2 * np.pi)) for bays in range(4, 60, 3))
    return Polygon(np.column_stack([np.cos(angles), np.sin(angles)]) * swell[:, None] * radii_mm + centre)


def _rule_squares(canvas: Canvas, side_mm: float) -> None:
    width_mm, height_mm = SIZE_MM
    for x in np.arange(side_mm, width_mm, side_mm):
        canvas.line([(x, 0), (x, height_mm)], 0.25, GRID)
    for y in np.arange(side_mm, height_mm, side_mm):
        canvas.line([(0, y), (width_mm, y)], 0.25, GRID)


def _sound(canvas: Canvas, land: shapely.Geometry, random: Generator) -> None:
    for x in range(22, SIZE_MM[0] - 12, SOUNDINGS_APART_MM):
        for y in range(32, SIZE_MM[1] - 8, SOUNDINGS_APART_MM):
            spot = (x + random.uniform(-8, 8), y + random.uniform(-8, 8))
            if (out_mm := land.distance(Point(spot))) > 5:
                canvas.text(spot, str(round(out_mm**0.75 + random.uniform(0, 5))), 4.5, INK)
