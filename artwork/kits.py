"""What the faces of every kit are made with, and their saving."""

from collections.abc import Callable

import numpy as np
from PIL import Image
from shapely.geometry.base import BaseGeometry

from artwork.plate import XY, Plate
from companion.files.kit import find_kit, read_kit
from companion.game.proposing.pieces import Piece

PX_PER_MM = 16


def save_faces(kit_name: str, draw_face: Callable[[Piece], Image.Image]) -> None:
    kit = read_kit(find_kit(kit_name))
    for name, piece in kit.pieces.items():
        draw_face(piece).save(kit.faces[name], optimize=True)


def coverage(piece: Piece, shape: BaseGeometry) -> np.ndarray:
    """The share of each pixel of a face that the shape covers, with an axis for the colours."""
    plate = Plate(piece.footprint_mm, PX_PER_MM)
    plate.fill(shape)
    return plate.coverage()[..., None]


def bar(left: float, top: float, right: float, bottom: float) -> list[XY]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
