"""Draw the faces of the kit for Totten's game again: `python -m artwork.totten_kit`.

A face is the side's colour with chalk marks. A back is bare slate in a frame of that colour, with the same front.
"""

from collections.abc import Callable

import numpy as np
import shapely
from PIL import Image
from shapely import LineString, Point, Polygon, box
from shapely.geometry.base import BaseGeometry

from artwork.faces import GOLD, PAINT, RIM_MM, RIM_SHADE, WHITE, Face
from artwork.kits import coverage, save_faces
from artwork.plate import Colour
from companion.game.proposing.pieces import Piece
from companion.rules.totten.forces.muster import FACE_DOWN

SLATE: Colour = (58, 62, 66)
FRAME_MM = 1.7
CHALK_MM = 1.2


def _chalk(*points: tuple[float, float]) -> Polygon:
    return LineString(points).buffer(CHALK_MM / 2, cap_style="flat", join_style="mitre")


def _gun(x_mm: float, y_mm: float) -> list[BaseGeometry]:
    wheels = [box(x_mm + dx - 0.6, y_mm + 1, x_mm + dx + 0.6, y_mm + 5.4) for dx in (-2.3, 2.3)]
    return [
        box(x_mm - 0.7, y_mm - 1.5, x_mm + 0.7, y_mm + 6),
        _chalk((x_mm - 2.3, y_mm + 3.2), (x_mm + 2.3, y_mm + 3.2)),
        *wheels,
    ]


def _disc(face: Face) -> list[BaseGeometry]:
    """A disc has no front, so Red's is a ring and Blue's a spot."""
    middle = Point(face.width_mm / 2, face.depth_mm / 2)
    return [middle.buffer(4) - middle.buffer(2.4) if face.side == "red" else middle.buffer(2.9)]


MARKS: dict[str, Callable[[Face], list[BaseGeometry]]] = {
    "half-regiment": lambda face: [
        face.front(),
        face.badge(3.6, 6, 1.7),
        _chalk((7.5, 7.6), (11, 4.6), (14.5, 7.6)),
        box(17, 4.3, 20.3, 7.8),
    ],
    "division": lambda face: [
        face.front(),
        face.badge(10.3, 6, 1.7),
        _chalk((2.6, 4.2), (2.6, 8)),
        _chalk((5.4, 4.2), (5.4, 8)),
    ],
    "company": lambda face: [
        box(7, 0.9, 12, 2.4),
        *(face.badge(x_mm, y_mm, 1.3) for x_mm, y_mm in ((2.8, 3), (6.5, 4.8), (12.5, 4.8), (16.2, 3))),
    ],
    "battalion": lambda face: [
        face.front(),
        face.badge(6.5, 14.8, 1.7),
        *(_chalk((1.8, y_mm + 3.2), (6.5, y_mm), (11.2, y_mm + 3.2)) for y_mm in (5.2, 9)),
    ],
    "squadron": lambda face: [face.front(), face.badge(8.8, 5.8, 1.5), Polygon([(0.9, 4), (0.9, 11.1), (9, 11.1)])],
    "battery": lambda face: [face.front(), *_gun(4, 5.8), *_gun(13, 5.8)],
    "half-battery": lambda face: [face.front(), *_gun(5, 4), face.badge(5, 11.7, 1.2)],
    "engineers": lambda face: [
        face.front(),
        _chalk((2.4, 4), (2.4, 7.4), (10, 7.4), (10, 4)),
        _chalk((6.2, 4), (6.2, 7.4)),
        face.badge(13.8, 6, 1.6),
    ],
    "caisson": lambda face: [face.front(), box(2, 4.4, 6, 6.2), face.badge(4, 8.5, 1.3)],
    "wagon": lambda face: [face.front(), _chalk((4, 3), (4, 12)), box(1.4, 12, 6.6, 14.8), face.badge(4, 7, 1.7)],
    "baggage": lambda face: [face.front(), box(5.6, 4.2, 9.8, 6.9), face.badge(3, 5.5, 1.3)],
    "colours": lambda face: [_chalk((2, 1), (2, 8)), Polygon([(2, 1), (8, 3), (2, 5)]), face.badge(6, 6.6, 1.1)],
    "general": _disc,
}


def draw_face(piece: Piece) -> Image.Image:
    face, paint = Face(piece.side, *piece.footprint_mm), np.array(PAINT[piece.side], np.float32)
    whole = box(0, 0, *piece.footprint_mm) if piece.symmetry else Point(face.field.centroid).buffer(face.width_mm / 2)
    layers: list[tuple[BaseGeometry, Colour]]
    if piece.name.endswith(FACE_DOWN):
        layers = [(whole.buffer(-FRAME_MM), SLATE), (face.front(), WHITE)]
    else:
        marks = shapely.union_all(MARKS[piece.name.removeprefix(f"{piece.side}-")](face))
        layers = [(marks, GOLD if piece.kind in ("commander", "colours") else WHITE)]
    picture = paint + (paint * RIM_SHADE - paint) * coverage(piece, whole - whole.buffer(-RIM_MM))
    for shape, colour in layers:
        picture = picture + (np.array(colour, np.float32) - picture) * coverage(piece, shape)
    return Image.fromarray(np.dstack([picture, 255 * coverage(piece, whole)]).round().astype(np.uint8))


def draw_kit() -> None:
    save_faces("totten", draw_face)


if __name__ == "__main__":
    draw_kit()
