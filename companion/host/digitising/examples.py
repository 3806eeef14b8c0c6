"""A piece that the historian taps in her own photo becomes a type that the camera looks for. Worked apart."""

import cv2
import numpy as np

from companion.errors import BadInput, Refused
from companion.files.kit import MOST_PIECES
from companion.files.pictures import read_picture
from companion.game.values import Json
from companion.host.digitising.kits import whole_kit
from companion.host.digitising.requests import NewExample, Tap
from companion.store.album import Example, Readings, digest
from companion.store.album_folder import AlbumFolder
from companion.vision.finding.faces import LONGEST_SIDE_MM, SHORTEST_SIDE_MM
from companion.vision.raster import Array
from companion.vision.teach.answers import free_name, kit_entry, ready_answers
from companion.vision.teach.light import level_map
from companion.vision.teach.rectangle import turning
from companion.vision.teach.sheet import USUAL_HEIGHT_MM
from companion.vision.teach.specimens import Specimen
from companion.vision.teach.tops import Top
from companion.vision.teach.walls import Viewpoint

_FAR_ABOVE_MM = 1e5
_REACH_MM = 24
_USUAL_HALF_MM = (9, 5)
_UNLIKE_THE_MAP = 28
"""In levels of Lab."""


def outline(folder: AlbumFolder, tap: Tap) -> Json:
    """A first guess at the corners of the block there, for her to adjust: the patch that differs from the map."""
    readings, picture = _straightened(folder, tap.picture)
    size_px, px_per_mm = np.array(picture.shape[1::-1]), picture.shape[1] / readings.map.width_mm
    bare = cv2.resize(read_picture(folder.path / readings.map.file, int(size_px.max())), size_px.tolist())
    at_px, reach_px = np.array(tap.at) * size_px, round(_REACH_MM * px_per_mm)
    seen, printed = (
        cv2.cvtColor(cv2.getRectSubPix(one, (2 * reach_px + 1,) * 2, at_px.tolist()), cv2.COLOR_BGR2LAB).astype(
            np.float32
        )
        for one in (picture, bare)
    )
    change = cv2.GaussianBlur(seen - printed, (0, 0), 1)
    unlike = np.linalg.norm((change - np.median(change, (0, 1))) * (0.4, 1, 1), axis=2) > _UNLIKE_THE_MAP
    solid = cv2.morphologyEx(unlike.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    corners_px = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * _USUAL_HALF_MM * px_per_mm
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box, inside = cv2.minAreaRect(contour), cv2.pointPolygonTest(contour, (reach_px, reach_px), True) > -px_per_mm
        if inside and SHORTEST_SIDE_MM * px_per_mm < min(box[1]) <= max(box[1]) < 1.5 * reach_px:
            corners_px = np.roll(cv2.boxPoints(box), -1 if box[1][0] > box[1][1] else 0, 0) - reach_px
    return {"corners": ((corners_px + at_px) / size_px).clip(0, 1).tolist()}


def add_example(folder: AlbumFolder, new: NewExample) -> None:
    readings, picture = _straightened(folder, new.picture)
    width_mm = readings.map.width_mm
    px_per_mm, corners_px = picture.shape[1] / width_mm, np.array(new.corners) * picture.shape[1::-1] - 0.5
    sides_mm = np.linalg.norm(corners_px - np.roll(corners_px, 1, 0), axis=1) / px_per_mm
    if (turning(corners_px) <= 0).any() or not SHORTEST_SIDE_MM <= sides_mm.min() <= sides_mm.max() <= LONGEST_SIDE_MM:
        raise BadInput("That outline is twisted, or too small or large for a piece. Move its corners.")
    above = Viewpoint(corners_px.mean(0), _FAR_ABOVE_MM, px_per_mm)
    specimen = Specimen.outlined(level_map(picture), corners_px, above, USUAL_HEIGHT_MM)
    with folder.locked():
        album = folder.album()
        taken = whole_kit(folder, album, width_mm).pieces
        if len(taken) >= MOST_PIECES:
            raise BadInput(f"A game has at most {MOST_PIECES} types of piece. Drop an example first.")
        ready = ready_answers(Top.of(specimen, USUAL_HEIGHT_MM), USUAL_HEIGHT_MM)
        name = free_name(f"{new.side} {new.kind}", taken)
        piece, png = kit_entry(specimen, ready.but(name=name, side=new.side, kind=new.kind, front="top"))
        example = Example(piece=piece, face=folder.put(f"examples/{digest(png.hex())}.png", png), width_mm=width_mm)
        folder.save(album.but(examples=(*album.examples, example)))


def _straightened(folder: AlbumFolder, picture_id: str) -> tuple[Readings, Array]:
    readings = folder.readings()
    reading = readings.pictures.get(picture_id) if readings else None
    if not (readings and reading and reading.straightened):
        raise Refused("That picture has not been straightened. Read the pictures first.")
    return readings, read_picture(folder.path / reading.straightened)
