"""Photos of the table, empty and with the blocks set out. Worked apart from the server."""

import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from companion.devices.cameras.sources import open_camera
from companion.errors import BadInput, Refused
from companion.files.kit import Kit, read_kit
from companion.files.lens import Lens
from companion.files.pictures import decode_picture
from companion.game.field.geometry import Place, turn_deg
from companion.game.field.units import NEUTRAL
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.proposing.readings import Seen
from companion.game.values import Json
from companion.host.starting.maps import shown
from companion.store.drafts import new_draft
from companion.vision.lens.undistorter import Undistorter
from companion.vision.reader import TableReader
from companion.vision.teach.corners import find_corners
from companion.vision.teach.map_picture import MapSize, make_map
from companion.vision.teach.photo import Photo
from companion.vision.teach.pixels import encoded
from companion.vision.teach.rectangle import Corners

MOST_PHOTO_BYTES = 100_000_000
ANY_WIDTH_MM = 1000
"""The picture's proportions come from the photo, so its size can be given afterwards."""
FRAME_WITHIN_S = 20
EXPOSURE_SETTLES_S = 1.5


def corners(photo: Path) -> Json:
    upright = Photo.decode(_bytes(photo))
    found = find_corners(upright)
    picture = new_draft(encoded(upright.pixels, "jpeg")).name
    return {
        "picture": picture,
        "size_px": upright.pixels.shape[1::-1],
        "corners": None if found is None else found.tolist(),
    }


def straightened(photo: Path, at: Corners, turns: int) -> Json:
    made = make_map(Photo.decode(_bytes(photo)), at, MapSize(width_mm=ANY_WIDTH_MM))
    return shown(new_draft(encoded(np.ascontiguousarray(np.rot90(made.pixels, -turns)), "jpeg")), "the photo")


def blocks(scan: Path, width_mm: float, kit_path: Path, photo: Path) -> Json:
    """Swords, arrows and counters stand for no troops, and are left out."""
    frame, kit = decode_picture(_bytes(photo), "the photo"), read_kit(kit_path)
    look = TableReader(scan, width_mm, kit).read(frame, ())
    troops = [one for one in look.reading.seen if kit.pieces[one.piece].kind not in MARKER_KINDS]
    return {
        "picture": new_draft(look.straightened_jpeg()).name,
        "blocks": [{"piece": one.piece, **_fronted(one, troops, kit).plain(), "doubt": one.doubt} for one in troops],
        "advice": look.quality.advice,
    }


def snapshot(source: str, lens: Lens | None) -> Json:
    with closing(open_camera(source)) as camera:
        deadline = time.monotonic() + FRAME_WITHIN_S
        while not (condition := camera.condition()).connected:
            if time.monotonic() > deadline:
                raise Refused(condition.problem or "The camera gave no picture. Check its cable, or take a photo.")
            time.sleep(0.1)
        time.sleep(EXPOSURE_SETTLES_S)
        frame = camera.newest()
    return {"id": new_draft(encoded(Undistorter(lens).straighten(frame) if lens else frame, "jpeg")).name}


def _fronted(block: Seen, troops: Sequence[Seen], kit: Kit) -> Place:
    """Of the ways that a block with no front may face, the one that is most towards the nearest enemy."""
    piece, place = kit.pieces[block.piece], block.place
    enemies = [one.place for one in troops if kit.pieces[one.piece].side not in (piece.side, NEUTRAL)]
    if not enemies:
        return place
    bearing_deg = place.bearing_deg(min(enemies, key=place.distance_mm))
    return place.but(facing_deg=round(bearing_deg + turn_deg(bearing_deg, place.facing_deg, piece.symmetry), 1) % 360)


def _bytes(photo: Path) -> bytes:
    if photo.stat().st_size > MOST_PHOTO_BYTES:
        raise BadInput(f"That photo is over {MOST_PHOTO_BYTES // 1_000_000} MB. Choose a smaller one.")
    return photo.read_bytes()
