"""The faces of a kit's blocks, and its flat markers."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion.errors import BadInput
from companion.files.kit import Kit
from companion.files.pictures import read_face
from companion.game.proposing.pieces import MARKER_KINDS, Piece
from companion.printing.document import Document
from companion.printing.flow import Flow
from companion.printing.lettering import shortened
from companion.printing.pen import HAIRLINE_MM, TEXT_MM, WHITE, Box, Pen, Point

FINEST_PX_PER_MM = 24
_OPAQUE = 128
_NAME_MM = 100


def enlarged(kit: Kit, times: float) -> Kit:
    pieces = {name: one.but(size_mm=tuple(times * side for side in one.size_mm)) for name, one in kit.pieces.items()}
    return replace(kit, pieces=pieces)


def print_kit(document: Document, kit: Kit, copies: int | None) -> None:
    """So many of each piece, or else one full row."""
    flow = Flow(document, f"Kit: {kit.name}")
    flow.paragraph(
        "Print on matt paper or labels, and cut on the grey lines. Stick faces on blocks, and markers on card. "
        "Each front is uppermost. Sizes are frontage × depth × height."
    )
    for number, piece in enumerate(kit.pieces.values(), 1):
        size = " × ".join(f"{length:g}" for length in piece.size_mm)
        # Turned, a long ship or a ruler may still fit.
        turned = not flow.holds(piece.footprint_mm)
        size_mm = piece.footprint_mm[::-1] if turned else piece.footprint_mm
        if not flow.holds(size_mm):
            raise BadInput(f"The piece {piece.name!r} is {size} mm, too large for a page. Check its `size_mm`.")
        face = _sized(read_face(kit.faces[piece.name]), piece)
        face = np.rot90(face) if turned else face
        what = ("marker" if piece.kind in MARKER_KINDS else "block") + (", front to the left" if turned else "")
        draw = partial(_draw, document.pen, _on_paper(face), _outlines(face, size_mm), Box(0, 0, *size_mm))
        caption = f"{number}. {shortened(document.name(piece.name), TEXT_MM, _NAME_MM)}: {size} mm {what}"
        flow.cutouts(caption, size_mm, [draw] * (copies or flow.in_a_row(size_mm[0])))


def _draw(pen: Pen, picture: Image.Image, outlines: list[list[Point]], box: Box) -> None:
    pen.picture(picture, box)
    for outline in outlines:
        pen.outline(outline)


def _sized(face: NDArray[np.uint8], piece: Piece) -> NDArray[np.uint8]:
    """A photograph of a block may hold far more than a printer can show."""
    finest_px = (max(1, round(side_mm * FINEST_PX_PER_MM)) for side_mm in piece.footprint_mm)
    size_px = [min(sides) for sides in zip(face.shape[1::-1], finest_px, strict=True)]
    return np.asarray(cv2.resize(face, size_px, interpolation=cv2.INTER_AREA), np.uint8)


def _on_paper(face: NDArray[np.uint8]) -> Image.Image:
    picture = Image.fromarray(face[..., [2, 1, 0, 3]])
    return Image.alpha_composite(Image.new("RGBA", picture.size, WHITE), picture).convert("RGB")


def _outlines(face: NDArray[np.uint8], size_mm: tuple[float, float]) -> list[list[Point]]:
    """Where to cut: a pale face has no edge of its own on white paper."""
    if face[..., 3].min() >= _OPAQUE:
        return [Box(0, 0, *size_mm).grown(HAIRLINE_MM / 2).corners]
    size_px = [max(1, round(side_mm * FINEST_PX_PER_MM)) for side_mm in size_mm]
    fine = (cv2.resize(face[..., 3], size_px) >= _OPAQUE).astype(np.uint8)
    contours, _ = cv2.findContours(fine, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outlines_px = (cv2.approxPolyDP(contour, 1, closed=True).reshape(-1, 2) + 0.5 for contour in contours)
    return [[(x, y) for x, y in (outline / FINEST_PX_PER_MM).tolist()] for outline in outlines_px]
