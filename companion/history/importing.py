"""Makes a game of an archive, whole or not at all. It is played through once, so a game that is made will open."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from shapely.errors import ShapelyError

from companion.errors import BadInput, CompanionError, Unavailable
from companion.files.durable import sync
from companion.files.kit import read_kit
from companion.files.pictures import picture_kind
from companion.game.setup import Setup
from companion.game.truth.events import Record
from companion.game.viewing.table_view import Sensors
from companion.game.viewing.views import view
from companion.history.archive import LOG, MANIFEST, RECORD, SETUP, Manifest
from companion.history.chronicle import chronicle
from companion.history.contents import WHOLE, write_log
from companion.history.past import MOST_PIXELS, Records
from companion.history.retelling import retell
from companion.host.apart import apart
from companion.store.folder import GameFolder
from companion.store.home import home_path, new_folder
from companion.store.kept_within import check_games_kits
from companion.store.log import FORMAT_VERSION
from companion.store.recovery.damage import Damaged
from companion.store.unzip import Entries, unzip

MOST_BYTES = 20_000_000_000
MOST_TEXT_BYTES = 500_000_000
"""Of the log, or of a seat's record."""
MOST_LINE_BYTES = 32_000_000
"""Of one record, or of the set-up."""
_LIMITS = {MANIFEST: 10_000, SETUP: MOST_LINE_BYTES, LOG: MOST_TEXT_BYTES, RECORD: MOST_TEXT_BYTES}
_OF_A_DAMAGED_ONE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, RuntimeError, AssertionError),
    *(FileNotFoundError, IsADirectoryError, NotADirectoryError, ShapelyError, Damaged),
)
_CURE = "Give a zip that `companion export --format archive` made."


def import_archive(source: Path | IO[bytes], into: GameFolder | None = None, *, in_a_child: bool = False) -> GameFolder:
    """By default the game joins the home's, in a folder that bears its name.

    A server has it played through `in_a_child`, or a long log would slow the open game and keep its memory.
    """
    if into is None:
        return _into_the_home(source, in_a_child)
    with into.made_whole() as draft:
        unzip(source, draft.path, _wanted, _CURE)
        if in_a_child:
            apart(f"{__name__}:{make_game.__name__}", draft, reads="archive")
        else:
            make_game(draft)
    return into


def make_game(draft: GameFolder) -> None:
    """Of an archive that is unpacked there."""
    try:
        _rebuild(draft)
    except _OF_A_DAMAGED_ONE:
        raise BadInput(f"That archive is damaged, or a part of it is missing. {_CURE}") from None
    except CompanionError as error:
        raise type(error)(str(error).replace(str(draft.path), "the archive")) from None
    except OSError as error:
        raise _not_written(error) from None
    for name in _LIMITS:
        (draft.path / name).unlink(missing_ok=True)


def _into_the_home(source: Path | IO[bytes], in_a_child: bool) -> GameFolder:
    try:
        (home_path() / "games").mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home_path(), prefix=".importing-") as scratch:
            made = import_archive(source, GameFolder(Path(scratch, "game")), in_a_child=in_a_child)
            with closing(made.open_log()) as log:
                folder = new_folder(log.setup().name)
            made.path.rename(folder.path)
        sync(folder.path.parent)
    except OSError as error:
        raise _not_written(error) from None
    return folder


def _not_written(error: OSError) -> Unavailable:
    return Unavailable(f"The game cannot be written: {error.strerror}. Check the disk's space and permissions.")


def _wanted(entries: Entries) -> Entries:
    """Some browsers unpack a download, and people zip it again inside a folder."""
    top = min((parts[:-1] for parts in entries if parts[-1] == MANIFEST), key=len, default=None)
    if top is None:
        raise BadInput(f"That zip is no game's archive. {_CURE} A backup is for `companion restore`.")
    inside = {parts[len(top) :]: one for parts, one in entries.items() if parts[: len(top)] == top != parts}
    wanted = {parts: entry for parts, entry in inside.items() if parts[0] in WHOLE or "/".join(parts) in _LIMITS}
    for (name, *_), entry in wanted.items():
        if entry.file_size > (most := _LIMITS.get(name, MOST_BYTES)):
            raise BadInput(f"That archive's {name} is over the limit of {most:,} bytes. {_CURE}")
    if sum(entry.file_size for entry in wanted.values()) > MOST_BYTES:
        raise BadInput(f"That archive would unpack to over its limit of {MOST_BYTES // 1_000_000:,} MB. {_CURE}")
    return wanted


def _rebuild(draft: GameFolder) -> None:
    manifest = Manifest.model_validate_json((draft.path / MANIFEST).read_bytes())
    if manifest.log_version > FORMAT_VERSION:
        raise BadInput("A later release made that archive. Upgrade the Companion.")
    if manifest.seat is not None:
        retell((draft.path / RECORD).read_bytes(), draft)
    else:
        write_log(draft, Setup.model_validate_json((draft.path / SETUP).read_bytes()), _records(draft.path / LOG))
    _check(draft)


def _records(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        for number, line in enumerate(iter(partial(file.readline, MOST_LINE_BYTES), b""), 1):
            if (record := Record.model_validate_json(line)).seq != number:
                raise BadInput(f"That archive's log lacks its record {number}. {_CURE}")
            yield record


def _check(draft: GameFolder) -> None:
    picture_kind(draft.map_path, "The archive's map")
    kind, (width_px, height_px) = picture_kind(draft.page_map_path, "The archive's map")
    if kind != "JPEG" or width_px * height_px > MOST_PIXELS:
        raise BadInput(f"That archive's {draft.page_map_path.name} is no JPEG, or far too large. {_CURE}")
    check_games_kits(draft, _CURE)
    read_kit(draft.kit_path)
    with closing(draft.open_log()) as log:
        game = draft.game(log)
        if min(game.setup.width_mm, game.setup.height_mm, game.setup.scale) <= 0:
            raise BadInput(f"That archive's map has no size. {_CURE}")
        _, state = chronicle(game, Records(log))
    for seat in state.seats.values():
        view(game, state, seat, Sensors())
