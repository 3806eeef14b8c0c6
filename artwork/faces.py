"""The top faces of the Prussian kit.

Red wears roundels behind a straight front; Blue wears lozenges behind an indented one. No two types share a pattern
along their frontage, so that blocks which touch in a line can be told apart.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image
from shapely import LineString, Point, Polygon, box
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from artwork.kits import coverage
from artwork.plate import Colour
from companion.game.proposing.pieces import Piece

PAINT: dict[str, Colour] = {"red": (186, 32, 38), "blue": (30, 66, 158)}
WHITE: Colour = (250, 247, 238)
GOLD: Colour = (246, 204, 84)
RIM_SHADE = 0.55
RIM_MM = 0.35
MARGIN_MM = 0.9
FRONT_MM = 1.9
TOOTH_MM = 4.0


@dataclass(frozen=True)
class Face:
    side: str
    width_mm: float
    depth_mm: float

    @property
    def field(self) -> Polygon:
        """Where marks may go."""
        return box(MARGIN_MM, MARGIN_MM, self.width_mm - MARGIN_MM, self.depth_mm - MARGIN_MM)

    def front(self) -> Polygon:
        left, top, right, _ = self.field.bounds
        if self.side == "red":
            return box(left, top, right, top + FRONT_MM)
        corners = np.linspace(right, left, 2 * round((right - left) / TOOTH_MM) + 1)
        teeth = [(x, top + FRONT_MM + (0.7 if number % 2 else -0.7)) for number, x in enumerate(corners)]
        return Polygon([(left, top), (right, top), *teeth])

    def badge(self, x_mm: float, y_mm: float, radius_mm: float) -> Polygon:
        if self.side == "red":
            return Point(x_mm, y_mm).buffer(radius_mm)
        return Point(x_mm, y_mm).buffer(radius_mm * 1.2, quad_segs=1)


def draw_face(piece: Piece) -> Image.Image:
    face = Face(piece.side, *piece.footprint_mm)
    marks = shapely.union_all(_MARKS[piece.name.removeprefix(f"{piece.side}-")](face))
    whole = box(0, 0, *piece.footprint_mm)
    paint = np.array(PAINT[piece.side], np.float32)
    picture = paint
    for shape, colour in (
        (whole - whole.buffer(-RIM_MM), paint * RIM_SHADE),
        (marks, np.array(GOLD if piece.kind == "commander" else WHITE, np.float32)),
    ):
        picture = picture + (colour - picture) * coverage(piece, shape)
    return Image.fromarray(picture.round().astype(np.uint8)).convert("RGBA")


def _stroke(width_mm: float, *points: tuple[float, float]) -> Polygon:
    return LineString(points).buffer(width_mm / 2, cap_style="flat")


def _half_battalion(face: Face) -> list[BaseGeometry]:
    return [face.front(), face.badge(10, 6, 1.8), box(2, 5.5, 6.5, 6.6), box(13.5, 5.5, 18, 6.6)]


def _exchange(face: Face) -> list[BaseGeometry]:
    return [face.front(), face.badge(3.8, 6, 1.7), _stroke(1.5, (8, 7.6), (12, 4.4))]


def _exchange_small(face: Face) -> list[BaseGeometry]:
    return [face.front(), _stroke(1.4, (2.4, 4.4), (7.6, 7.7)), _stroke(1.4, (2.4, 7.7), (7.6, 4.4))]


def _squadron(face: Face) -> list[BaseGeometry]:
    return [face.front(), face.badge(3.3, 5.7, 1.4), Polygon([(11.1, 4), (11.1, 11.1), (2.6, 11.1)])]


def _battery(face: Face) -> list[BaseGeometry]:
    barrel, axle = box(6.5, 1, 8.5, 9), box(3, 7.2, 12, 8.4)
    return [face.front(), barrel, axle, box(2.2, 5, 3.8, 10.6), box(11.2, 5, 12.8, 10.6), face.badge(7.5, 10.3, 1.5)]


def _skirmishers(face: Face) -> list[BaseGeometry]:
    files = [face.badge(x_mm, 4, 1.6) for x_mm in (3.2, 8, 16, 20.8)]
    return [*files, box(11.4, 1.3, 12.6, 6.7)]


def _commander(face: Face) -> list[BaseGeometry]:
    if face.side == "red":
        return [face.badge(4.5, 4.5, 1.5), face.field - face.field.buffer(-1.1)]
    arm = Polygon([(4.5, 5.4), (2.9, 1), (6.1, 1)])
    return [rotate(arm, turn_deg, origin=(4.5, 4.5)) for turn_deg in (0, 90, 180, 270)]


_MARKS: dict[str, Callable[[Face], list[BaseGeometry]]] = {
    "half-battalion": _half_battalion,
    "exchange": _exchange,
    "exchange-small": _exchange_small,
    "squadron": _squadron,
    "battery": _battery,
    "skirmishers": _skirmishers,
    "commander": _commander,
}
