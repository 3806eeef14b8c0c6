"""Writes an album as the game in its folder. Until somebody plays on in that game, it may be written again."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion import rules
from companion.errors import BadInput, Refused
from companion.files.kit import Kit
from companion.files.pictures import clean_jpeg
from companion.files.scenario import PAGE_MAP_PX, Scenario
from companion.game.seats import Seat
from companion.game.setup import Game, Setup
from companion.game.sources import Digitised
from companion.game.values import Value
from companion.host.digitising.following import Followed, Turn, follow
from companion.host.digitising.kits import whole_kit
from companion.host.digitising.records import COMMAND, published_name, records, stated_minute
from companion.store.album import Album, Readings, digest
from companion.store.album_folder import AlbumFolder
from companion.store.folder import LOG_NAME, GameFolder, sync

NOMINAL_SCALE = 8000
NOMINAL_START_MINUTE = 8 * 60
_NOT_PLAY = ("begin", COMMAND, "hold", "release", "ready")


class _Written(Value):
    stamp: str


def current_readings(folder: AlbumFolder, album: Album) -> Readings:
    readings = folder.readings()
    if readings is None or readings.basis != album.basis:
        raise Refused("The pictures have not been read as they now stand. Read them first.")
    return readings


def is_written(folder: AlbumFolder, album: Album) -> bool:
    """Whether the game has all that the album says."""
    return folder.game.log_path.is_file() and folder.cached(_Written, "written.json") == _Written(stamp=digest(album))


def is_played(game: GameFolder) -> bool:
    if not game.log_path.is_file():
        return False
    with closing(game.open_log()) as log:
        return any(record.command["type"] not in _NOT_PLAY for record in log.records())


def write_game(folder: AlbumFolder) -> Followed:
    album = folder.album()
    readings = current_readings(folder, album)
    kit = whole_kit(folder, album, readings.map.width_mm)
    followed = follow(album, readings, kit.pieces)
    if not followed.turns:
        problem = next((one.problem for one in readings.pictures.values()), "")
        raise BadInput(f"No picture could be read. {problem}")
    if is_written(folder, album):
        return followed
    with folder.writing(), _unserved(folder.game), tempfile.TemporaryDirectory(dir=folder.path, prefix=".new-") as new:
        if is_played(folder.game):
            raise Refused(
                f"Play has gone on in {folder.game.path}, and would be lost. Make a corrected copy on the review page."
            )
        _fill(GameFolder(Path(new)), folder, album, readings, kit, followed.turns)
        _take_over(folder.game, GameFolder(Path(new)))
    folder.put_value("written.json", _Written(stamp=digest(album)))
    return followed


def _fill(
    draft: GameFolder, folder: AlbumFolder, album: Album, readings: Readings, kit: Kit, turns: Sequence[Turn]
) -> None:
    sheet, start = readings.map, stated_minute(turns[0])
    sides = dict.fromkeys(["red", "blue", *(one.side for one in kit.pieces.values())])
    players = [side for side in sides if side not in ("neutral", "umpire", "table")]
    seats = [Seat(name=side, role="player", side=side, title=side.capitalize()) for side in players]
    setup = Setup(
        name=album.name,
        rules="free",
        briefing="" if album.width_mm else "The map's width is not known, so positions are only shares of the map.",
        start_minute=NOMINAL_START_MINUTE if start is None else start,
        width_mm=sheet.width_mm,
        height_mm=sheet.height_mm,
        scale=album.scale or NOMINAL_SCALE,
        seats=(Seat(name="umpire", role="umpire", title="Umpire"), *seats),
        pieces=tuple(kit.pieces.values()),
    )
    game = Game(setup, rules.load(setup.rules))
    facts = Digitised(
        width_known=album.width_mm is not None,
        scale_known=album.scale is not None,
        map_pieced=album.map is None,
        never_bare=sheet.never_bare,
    )
    made = records(game, turns, album.log, facts)
    page_map, _ = clean_jpeg(folder.path / sheet.clean, PAGE_MAP_PX)
    draft.create(Scenario(game, next(made), folder.path / sheet.clean, page_map, kit, None))
    with closing(draft.open_log()) as log:
        for record in made:
            log.append(record, None)
    draft.pictures_path.mkdir()
    for picture in (one for turn in turns for one in turn.pictures):
        target = draft.pictures_path / published_name(picture)
        shutil.copyfile(folder.path / str(readings.pictures[picture.id].straightened), target)
        sync(target)


def _take_over(game: GameFolder, draft: GameFolder) -> None:
    """The old log goes first and the new one comes last, so that a log never stands beside another's map."""
    for path in (*game.path.glob(f"{LOG_NAME}*"), game.tiles_path, game.standing_path, game.replay_opened_path):
        path.unlink(missing_ok=True)
    for path in sorted(draft.path.iterdir(), key=lambda one: one.name == LOG_NAME):
        if path.is_dir():
            shutil.rmtree(game.path / path.name, ignore_errors=True)
        path.replace(game.path / path.name)
    sync(game.path)


@contextmanager
def _unserved(game: GameFolder) -> Iterator[None]:
    lock = FileLock(game.lock_path, timeout=2)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(f"A server has the game in {game.path} open. Stop it, or save from its review page.") from None
    try:
        yield
    finally:
        lock.release()
