"""The top faces of the kit for Livermore's game, in his colours: red with green, and blue with orange.

A block's four long faces show no score, and then one to three, as white bars at its right end.
"""

from collections.abc import Iterator

import numpy as np
import shapely
from PIL import Image
from shapely import Point, Polygon, box
from shapely.geometry.base import BaseGeometry

from artwork.faces import GOLD, PAINT, WHITE, Face
from artwork.kits import coverage, save_faces
from artwork.plate import Colour
from companion.game.proposing.pieces import Piece

LIGHT: dict[str, Colour] = {"red": (232, 112, 112), "blue": (96, 150, 226)}
DARK: dict[str, Colour] = {"red": (116, 18, 28), "blue": (18, 32, 96)}
SECOND: dict[str, Colour] = {"red": (36, 132, 70), "blue": (240, 140, 30)}
BLACK: Colour = (28, 26, 28)
PURPLE: Colour = (118, 52, 150)
BAR_MM, BAR_PITCH_MM = 1.7, 3.0

Layers = Iterator[tuple[BaseGeometry, Colour]]
"""From the lowest, which is the piece's outline."""


def _troops(piece: Piece) -> Layers:
    side, (width, depth) = piece.side, piece.footprint_mm
    face, whole = Face(side, width, depth), box(0, 0, width, depth)
    match piece.kind:
        case "infantry":
            yield whole, PAINT[side]
            yield face.badge(4.5, 6.6, 2.1) | box(8, 5.9, 12.5, 7.3), BLACK
        case "skirmishers":
            yield whole, LIGHT[side]
            yield shapely.union_all([face.badge(x, 5.8, 1.5) for x in (3.2, 8, 12.8)]), DARK[side]
        case "cavalry":
            yield whole, PAINT[side]
            yield Polygon([(0, 0), (0, depth), (9, depth)]), SECOND[side]
        case "artillery" | "caisson":
            yield whole, DARK[side]
            yield box(1, 4.4, 4.6, depth - 1), GOLD if piece.kind == "artillery" else LIGHT[side]
        case "engineers":
            yield whole, PURPLE
            yield box(0, 5, width, 8), PAINT[side]
        case _:
            yield whole, PAINT[side]
            yield face.badge(width / 2, 6, 2), GOLD
    yield face.front(), WHITE
    for score in range(piece.scores or 0):
        right = width - 1 - score * BAR_PITCH_MM
        yield box(right - BAR_MM, 4, right, depth - 0.9), WHITE


def _index(piece: Piece) -> Layers:
    """A long one is banded in its side's second colour, so that no part of it looks like a short one."""
    (width, length), x, long = piece.footprint_mm, piece.size_mm[0] / 2, "long" in piece.name
    if piece.kind == "arrow":
        shaft = box(x - 2.2, 8, x + 2.2, length)
        yield shaft | Polygon([(x, 0), (width, 9), (0, 9)]), PAINT[piece.side]
    else:
        shaft = box(x - 2.4, 6, x + 2.4, length - 9)
        hilt = box(0, length - 9, width, length - 6) | box(x - 1.8, length - 6, x + 1.8, length)
        yield shaft | hilt | Polygon([(x, 0), (x + 2.4, 6), (x - 2.4, 6)]), PAINT[piece.side]
        yield shaft, SECOND[piece.side] if long else BLACK
    left, top, right, bottom = shaft.bounds
    scores = piece.scores or 1
    pitch = (bottom - top) / scores
    for score in range(scores):
        y = top + (score + 0.5) * pitch
        yield box(left, y - 0.7, right, y + 0.7), SECOND[piece.side] if long and piece.kind == "arrow" else WHITE


def _neutral(piece: Piece) -> Layers:
    width, depth = piece.footprint_mm
    whole = box(0, 0, width, depth)
    match piece.kind:
        case "check":
            yield whole, WHITE
            yield shapely.union_all([Point(x, y).buffer(1.4) for x in (2.8, 7.2) for y in (2.8, 7.2)]), BLACK
        case "counter":
            yield whole, WHITE
            yield shapely.union_all([box(x, 0, x + 1.8, depth) for x in (1.6, 5.1, 8.6)]), BLACK
        case "minute-mark":
            yield whole, GOLD
            yield Polygon([(width / 2, 1), (width - 1, depth - 1), (1, depth - 1)]), BLACK
        case "ambulance":
            yield whole, BLACK
            yield whole - box(0, 4, width, depth - 4), GOLD
        case "mules":
            yield whole, BLACK
            yield Polygon([(width / 2, 1), (width - 1, 7), (1, 7)]) | box(1, depth - 4, width - 1, depth - 2), WHITE
        case "pontoons":
            yield whole, BLACK
            yield box(0, 0, width / 2, depth), PURPLE
            yield box(1, 1, width - 1, 3), WHITE
        case _:
            yield whole, BLACK
            yield shapely.union_all([Point(width / 2, y).buffer(1.7) for y in np.arange(3.5, depth - 4, 6)]), WHITE


def draw_face(piece: Piece) -> Image.Image:
    draw = _neutral if piece.side == "neutral" else _index if piece.kind in ("sword", "arrow") else _troops
    (outline, ground), *marks = draw(piece)
    picture = np.array(ground, np.float32) + np.zeros_like(alpha := coverage(piece, outline))
    for shape, colour in marks:
        picture += (np.array(colour, np.float32) - picture) * coverage(piece, shape)
    return Image.fromarray(np.dstack([picture, 255 * alpha]).round().astype(np.uint8))


def draw_kit() -> None:
    save_faces("livermore", draw_face)
