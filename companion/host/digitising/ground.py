"""The map that an album's pictures are read against: her scan, or else one pieced together from them."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np

from companion.errors import BadInput
from companion.files.pictures import clean_jpeg, read_picture
from companion.files.scenario import PAGE_MAP_PX
from companion.host.digitising.kits import given_kit, sought_kit
from companion.host.digitising.progress import Progress
from companion.store.album import NOMINAL_WIDTH_MM, Album, ReadMap, digest
from companion.store.album_folder import AlbumFolder, sha256_of
from companion.vision.past.mosaic import PiecedMap, piece_together
from companion.vision.past.standing import bold_patches
from companion.vision.past.width import likely_width_mm
from companion.vision.raster import Array
from companion.vision.teach.map_picture import MapSize, make_map
from companion.vision.teach.photo import LONGEST_SIDE_PX, Photo
from companion.vision.teach.pixels import encoded, reduced

LONGEST_PHOTO_PX = 6000
NO_EDGES = "The map's edges were not found, so the pictures may show more than it. Mark its corners, under Map."
NO_WIDTH = "The kit's pieces fit the pictures at no width of the map, so few may be found. Give the map's width."


def with_map(folder: AlbumFolder, album: Album, path: Path, name: str) -> Album:
    try:
        clean_jpeg(path, PAGE_MAP_PX)
    except BadInput as error:
        raise BadInput(str(error).replace(str(path), name)) from None
    return album.but(map=folder.keep_original(path, name, sha256_of(path, name)), map_name=name)


def ground_of(folder: AlbumFolder, album: Album, progress: Progress) -> ReadMap:
    pictures = () if album.map else ([one.id for one in album.kept], album.examples, album.outline)
    stem = f"read/{digest(album.map, album.width_mm, album.kit, pictures)}"
    if (ground := folder.cached(ReadMap, f"{stem}.json")) and (folder.path / ground.page).is_file():
        return ground
    ground = _at_width(folder, album, album.width_mm or NOMINAL_WIDTH_MM, stem, progress)
    if album.width_mm is None and album.kit:
        width_mm = _width_by_the_kit(folder, album, ground, progress)
        ground = _at_width(folder, album, width_mm, stem, progress) if width_mm else ground.but(remarks=(NO_WIDTH,))
    folder.put_value(f"{stem}.json", ground)
    return ground


def _at_width(folder: AlbumFolder, album: Album, width_mm: float, stem: str, progress: Progress) -> ReadMap:
    if album.map:
        page, (width_px, height_px) = clean_jpeg(folder.path / album.map, PAGE_MAP_PX)
        kept, height_mm = folder.put(f"{stem}.page.jpg", page), width_mm * height_px / width_px
        return ReadMap(file=album.map, page=kept, width_mm=width_mm, height_mm=height_mm)
    pieced = _pieced(folder, album, width_mm, progress)
    mm_per_px = width_mm / pieced.pixels.shape[1]
    return ReadMap(
        file=folder.put(f"{stem}.map.jpg", encoded(pieced.pixels, "jpeg")),
        page=folder.put(f"{stem}.page.jpg", encoded(reduced(pieced.marked(), PAGE_MAP_PX), "jpeg")),
        width_mm=width_mm,
        height_mm=pieced.pixels.shape[0] * mm_per_px,
        never_bare=_outlines(pieced.never_bare, mm_per_px),
        remarks=() if pieced.edges_found else (NO_EDGES,),
    )


def _pieced(folder: AlbumFolder, album: Album, width_mm: float, progress: Progress) -> PiecedMap:
    """If the photos cannot be joined, the one whose corners she has marked serves by itself."""
    photos, kit = [folder.path / one.file for one in album.kept], sought_kit(folder, album, width_mm)
    outline, tell = album.outline, partial(progress, "Piecing the map together")
    marks = [
        (folder.path / one.file, outline.corners) for one in album.pictures if outline and one.id == outline.picture
    ]
    try:
        return piece_together(photos, width_mm, kit, tell, *marks)
    except BadInput as error:
        if not marks:
            raise BadInput(f"{error} Or mark its corners in one photo, under Map.") from None
    [(path, corners)] = marks
    pixels = read_picture(path, LONGEST_SIDE_PX)
    photo = Photo(pixels, (pixels.shape[1], pixels.shape[0]))
    picture = make_map(photo, corners, MapSize(width_mm=NOMINAL_WIDTH_MM)).pixels
    return PiecedMap(picture, bold_patches(picture), {}, edges_found=True)


def _width_by_the_kit(folder: AlbumFolder, album: Album, ground: ReadMap, progress: Progress) -> float | None:
    """Pieces are sought at their true size, so even shares of the map need a width to read by."""
    kit, kept = given_kit(folder, album), album.kept
    assert kit
    tried = dict.fromkeys([kept[len(kept) // 2].file, kept[0].file, kept[-1].file])
    for done, file in enumerate(tried):
        progress("Sizing the map by the pieces", done / len(tried))
        frame = read_picture(folder.path / file, LONGEST_PHOTO_PX)
        try:
            if width_mm := likely_width_mm(frame, folder.path / ground.file, kit):
                return round(width_mm)
        except BadInput:
            continue
    return None


def _outlines(mask: Array, mm_per_px: float) -> tuple[tuple[tuple[float, float], ...], ...]:
    """Each quarter is outlined apart, so that an unseen border does not enclose all that was seen."""
    cut = mask.astype(np.uint8)
    cut[len(cut) // 2], cut[:, cut.shape[1] // 2] = 0, 0
    contours, _ = cv2.findContours(cut, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rings = (cv2.approxPolyDP(one, 1.5, closed=True)[:, 0] * mm_per_px for one in contours)
    return tuple(tuple((x, y) for x, y in ring.round(1).tolist()) for ring in rings if len(ring) > 2)
