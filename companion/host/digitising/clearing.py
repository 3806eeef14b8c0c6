"""A pieced map may still show blocks that never moved. Players get the map, so those that are known are painted out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.files.pictures import read_picture
from companion.game.proposing.pieces import Piece
from companion.host.digitising.standing import Standing
from companion.store.album import ReadMap
from companion.vision.past.filling import filled
from companion.vision.teach.pixels import encoded

_WALLS_AND_SHADOW_MM = 5


def cleared_map(path: Path, sheet: ReadMap, blocks: Sequence[Standing], pieces: Mapping[str, Piece]) -> bytes:
    """The camera's own finds were taken off when the map was pieced together."""
    picture = read_picture(path)
    px_per_mm = picture.shape[1] / sheet.width_mm
    never_bare, stood_on = np.zeros(picture.shape[:2], np.uint8), np.zeros(picture.shape[:2], np.uint8)
    for outline in sheet.never_bare:
        cv2.fillPoly(never_bare, [(np.array(outline) * px_per_mm).round().astype(np.int32)], (1,))
    for block in (one for one in blocks if one.mark == "placed by hand"):
        reach_mm = np.hypot(*pieces[block.piece].footprint_mm) / 2 + _WALLS_AND_SHADOW_MM
        cv2.circle(stood_on, [round(mm * px_per_mm) for mm in block.place.xy], round(reach_mm * px_per_mm), (1,), -1)
    return encoded(filled(picture, (never_bare & stood_on) > 0), "jpeg")
