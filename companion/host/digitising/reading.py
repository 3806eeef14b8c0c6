"""Reads an album's pictures as one table in time order. Each reading is kept, so the work can stop and go on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from shapely import Point, Polygon, STRtree

from companion.errors import BadInput
from companion.files.pictures import read_picture
from companion.game.proposing.readings import Expected, TableReading
from companion.game.values import Value
from companion.host.digitising.ground import LONGEST_PHOTO_PX, ground_of
from companion.host.digitising.kits import sought_kit
from companion.host.digitising.progress import Progress
from companion.store.album import Album, File, Picture, PictureReading, Readings, ReadMap, Tracked, digest
from companion.store.album_folder import AlbumFolder
from companion.vision.drawing import jpeg
from companion.vision.naming.ledger import Ledger
from companion.vision.past.pairs import Pair
from companion.vision.past.placing import NeedsPoints, place_photo, straightened
from companion.vision.placing.registration import Registration
from companion.vision.placing.sheet import Sheet
from companion.vision.reader import TableReader

NEVER_BARE = "the ground under it was never seen bare"
"""It may be print that has the size and colour of a piece."""
_SLACK_MM = 2
"""Outlines are simplified, and are cut along the middle lines of the map."""
_MAPS_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


class _Look(Value):
    problem: str | None = None
    needs_points: bool = False
    straightened: File | None = None
    reading: TableReading | None = None


def read_album(folder: AlbumFolder, progress: Progress) -> Readings:
    album = folder.album()
    if not album.kept:
        raise BadInput(f"No picture could be read. {next(iter(album.skipped.values()), 'Add photos or a video.')}")
    ground = ground_of(folder, album, progress)
    camera = _Camera(folder, album, ground)
    ledger, pictures = Ledger(camera.kit.pieces if camera.kit else {}), {}
    stems = {ground.page.partition("/")[2].partition(".")[0]}
    never_bare = STRtree([Polygon(outline) for outline in ground.never_bare])
    for done, picture in enumerate(album.kept):
        progress("Reading the pictures", done / len(album.kept))
        terms = ground, album.kit, album.examples, picture.id, picture.by_hand, picture.matches, ledger.expected
        stems.add(stem := digest(*terms))
        look = folder.cached(_Look, f"read/{stem}.json")
        if look is None or (look.straightened and not (folder.path / look.straightened).is_file()):
            folder.put_value(f"read/{stem}.json", look := camera.look(picture, ledger.expected, f"read/{stem}.jpg"))
        if look.reading:
            ledger.enter(look.reading)
        pictures[picture.id] = _tracked(look, ledger, never_bare)
    readings = Readings(basis=album.basis, map=ground, pictures=pictures)
    folder.put_value("readings.json", readings)
    for path in (folder.path / "read").iterdir():
        if path.name.partition(".")[0] not in stems:
            with suppress(OSError):
                path.unlink()
    return readings


class _Camera:
    """It prepares the map only when a picture has to be read."""

    def __init__(self, folder: AlbumFolder, album: Album, ground: ReadMap) -> None:
        self.kit = sought_kit(folder, album, ground.width_mm)
        self._folder, self._ground, self._outline = folder, ground, None if album.map else album.outline
        self._placed: Registration | None = None

    def look(self, picture: Picture, expected: Sequence[Expected], file: str) -> _Look:
        reader, sheet, path = self._reader, self._sheet, self._folder.path / picture.file
        try:
            frame = read_picture(path, LONGEST_PHOTO_PX)
            placed = self._placed = place_photo(frame, sheet, self._pairs(picture), self._placed)
            reading = reader.read_placed(frame, placed, expected).reading if reader and not picture.by_hand else None
        except BadInput as error:
            needs_points = isinstance(error, NeedsPoints) or bool(picture.matches)
            return _Look(problem=str(error).replace(str(path), picture.name), needs_points=needs_points)
        return _Look(straightened=self._folder.put(file, jpeg(straightened(frame, placed))), reading=reading)

    def _pairs(self, picture: Picture) -> list[Pair]:
        if self._outline and self._outline.picture == picture.id and not picture.matches:
            return list(map(Pair, self._outline.corners, _MAPS_CORNERS))
        return [Pair(one.photo, one.map) for one in picture.matches]

    @cached_property
    def _reader(self) -> TableReader | None:
        path, kit = self._folder.path / self._ground.file, self.kit
        return TableReader(path, self._ground.width_mm, kit) if kit else None

    @cached_property
    def _sheet(self) -> Sheet:
        return (
            self._reader.sheet if self._reader else Sheet(self._folder.path / self._ground.file, self._ground.width_mm)
        )


def _tracked(look: _Look, ledger: Ledger, never_bare: STRtree) -> PictureReading:
    in_view = {one.place.xy for one in look.reading.seen} if look.reading else set()
    blocks = tuple(
        Tracked(
            id=str(one.id),
            piece=one.piece,
            place=one.place,
            confidence=one.confidence,
            doubt=one.doubt or (NEVER_BARE if _is_on(never_bare, one.place.xy) else None),
            in_view=one.place.xy in in_view,
        )
        for one in ledger.blocks
    )
    return PictureReading(**look.model_dump(exclude={"reading"}), blocks=blocks)


def _is_on(outlines: STRtree, xy: tuple[float, float]) -> bool:
    return bool(outlines.query(Point(xy), "dwithin", _SLACK_MM).size)
