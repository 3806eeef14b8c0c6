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
from companion.game.field.units import NEUTRAL
from companion.game.seats import Seat
from companion.game.setup import Game, Setup
from companion.game.truth.sources import Digitised
from companion.host.digitising.clearing import cleared_map
from companion.host.digitising.following import Followed, Turn, follow
from companion.host.digitising.kits import whole_kit
from companion.host.digitising.records import published_name, records
from companion.host.digitising.times import turn_minutes
from companion.host.digitising.written import is_played, is_written, mark_written
from companion.store.album import Album, Readings
from companion.store.album_folder import AlbumFolder
from companion.store.folder import LOG_NAME, GameFolder, sync

NOMINAL_SCALE = 8000


def write_game(folder: AlbumFolder) -> Followed:
    album, readings = folder.album(), folder.readings()
    if readings is None or readings.basis != album.basis:
        raise Refused("The pictures have not been read as they now stand. Read them first.")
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
    mark_written(folder, album)
    return followed


def _fill(
    draft: GameFolder, folder: AlbumFolder, album: Album, readings: Readings, kit: Kit, turns: Sequence[Turn]
) -> None:
    sheet, free = readings.map, rules.load("free")
    minutes = turn_minutes([turn.minute for turn in turns], free.info.turn_minutes)
    facts = Digitised(
        width_known=album.width_mm is not None,
        scale_known=album.scale is not None,
        times_known=all(turn.minute is not None for turn in turns),
        map_pieced=album.map is None,
        never_bare=sheet.never_bare,
    )
    sides = dict.fromkeys(["red", "blue", *(one.side for one in kit.pieces.values())])
    players = [side for side in sides if side not in (NEUTRAL, "umpire", "table")]
    seats = [Seat(name=side, role="player", side=side, title=side.capitalize()) for side in players]
    setup = Setup(
        name=album.name,
        rules=free.info.name,
        briefing=_caveats(facts),
        start_minute=minutes[0],
        width_mm=sheet.width_mm,
        height_mm=sheet.height_mm,
        scale=album.scale or NOMINAL_SCALE,
        seats=(Seat(name="umpire", role="umpire", title="Umpire"), *seats),
        pieces=tuple(kit.pieces.values()),
    )
    game = Game(setup, free)
    made = records(game, turns, minutes, album.log, facts)
    map_path = folder.path / sheet.file
    if sheet.never_bare:
        jpeg = cleared_map(map_path, sheet, [one.block for turn in turns for one in turn.positions], kit.pieces)
        map_path = folder.path / folder.put(".cleared.jpg", jpeg)
    draft.create(Scenario(game, next(made), map_path, clean_jpeg(map_path, PAGE_MAP_PX)[0], kit, None))
    with closing(draft.open_log()) as log:
        log.extend(made)
    draft.pictures_path.mkdir()
    for picture in (one for turn in turns for one in turn.pictures):
        target = draft.pictures_path / published_name(picture)
        shutil.copyfile(folder.path / str(readings.pictures[picture.id].straightened), target)
        sync(target)


def _caveats(facts: Digitised) -> str:
    caveats = {
        "The map's width is not known, so positions are shares of the map.": facts.width_known,
        "Distances in paces are nominal.": facts.scale_known and facts.width_known,
        "The times of day are nominal, where none was given.": facts.times_known,
    }
    return " ".join(["This game was digitised from pictures.", *(text for text, known in caveats.items() if not known)])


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
