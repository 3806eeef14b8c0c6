"""Makes a new log of all that can still be read in a damaged one and its automatic backups."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from companion.errors import CompanionError, Unavailable
from companion.files.durable import sync
from companion.game.setup import Setup
from companion.game.truth.events import Record, SeatSet
from companion.game.truth.state import State, blank, replayed
from companion.game.truth.world import time_of_day
from companion.store.folder import LOG_NAME, GameFolder
from companion.store.log import Log
from companion.store.recovery.auto_backup import AutoBackups, Reached
from companion.store.recovery.damage import Damaged

_NO_CURE = "No automatic backup of it can be read either. Restore the game's folder from a copy of yours."
_SCRATCH = ".mending-"


def mend(folder: GameFolder, damage: Damaged) -> str:
    """Says what was done and what is lost. The caller holds the folder's lock, and has the log closed."""
    backups = AutoBackups(folder)
    try:
        for leftover in folder.path.glob(f"{_SCRATCH}*"):
            shutil.rmtree(leftover)
        with TemporaryDirectory(dir=folder.path, prefix=_SCRATCH) as scratch:
            draft = Path(scratch, LOG_NAME)
            with ExitStack() as stack:
                state = _rebuild(folder, list(_sources(backups, stack)), draft, damage)
            # The backups come first: if this is cut short, the next opening finds everything in them.
            for copy in backups.copies:
                backups.remake(copy, draft)
            kept = _set_aside(folder)
            draft.replace(folder.log_path)
            sync(folder.path)
        reached = backups.reached()
        backups.note(Reached.of(state))
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise Unavailable(
            f"{folder.log_path} is damaged, and could not be restored: {cause}. Free some disk space, and try again."
        ) from None
    clock = state.world.clock
    return (
        f"The game's log was damaged ({damage.cause}), and has been restored to turn {clock.turn}, "
        f"{time_of_day(clock.minute)}. {_loss(Reached.of(state), reached)} "
        f"The damaged file is kept in `{kept.name}`, in the game's folder."
    )


def _sources(backups: AutoBackups, stack: ExitStack) -> Iterator[Log]:
    """The damaged log is believed last. It is only read, whereas a backup may have a write to roll back."""
    for path in (*backups.copies, backups.game.log_path):
        if path.is_file():
            with suppress(Damaged):
                yield stack.enter_context(closing(Log.for_salvage(path, path == backups.game.log_path)))


def _rebuild(folder: GameFolder, sources: list[Log], draft: Path, damage: Damaged) -> State:
    setup, records = _setup(sources), _records(sources, folder.log_path)
    if setup is None or (opening := next(records, None)) is None:
        raise type(damage)(folder.log_path, damage.cause, _NO_CURE)
    draft.touch(0o600)
    with closing(Log.create(draft, setup, opening[0])) as log:
        log.extend_with_ids(records)
        state, seated_at = blank(folder.game(log)), dict[str, int]()
        for record in log.records():
            state = replayed(state, [record])
            seated_at |= {
                one.seat.name: record.seq for one in record.events if isinstance(one, SeatSet) and one.new_token
            }
        # A link that was taken from somebody must not work again, so a token is taken only from a log that knew that.
        for source in reversed(sources):
            with suppress(CompanionError):
                tokens = source.tokens().items()
                log.set_tokens({name: token for name, token in tokens if _knew(source, seated_at.get(name))})
    return state


def _knew(source: Log, seq: int | None) -> bool:
    return seq is None or source.stored(seq) is not None


def _setup(sources: list[Log]) -> Setup | None:
    for source in sources:
        with suppress(Damaged):
            return source.setup()
    return None


def _records(sources: list[Log], path: Path) -> Iterator[tuple[Record, str | None]]:
    """Each with its command's id, as most of the files have it, up to the first that is whole in none."""
    for seq in count(1):
        versions = Counter(_versions(sources, seq)).most_common()
        for (text, command_id), _ in versions:
            with suppress(ValidationError):
                if (record := Record.model_validate_json(text)).seq == seq:
                    yield record, command_id
                    break
        else:
            if any(files > 1 for _, files in versions):  # Chance does not spoil two files alike.
                raise Unavailable(f"This release cannot read record {seq} of {path}. Upgrade the Companion.")
            return


def _versions(sources: list[Log], seq: int) -> Iterator[tuple[str, str | None]]:
    for source in sources:
        with suppress(Damaged):
            if stored := source.stored(seq):
                yield stored


def _set_aside(folder: GameFolder) -> Path:
    kept = next(path for n in count(1) if not (path := folder.path / f"damaged-{n}").exists())
    kept.mkdir()
    (folder.path / f"{LOG_NAME}-shm").unlink(missing_ok=True)
    # Under another name, so that nothing takes it for a game's log and opens it.
    for ending in ("-wal", "-journal", ""):
        with suppress(FileNotFoundError):
            (folder.path / f"{LOG_NAME}{ending}").rename(kept / f"as-found.sqlite{ending}")
    sync(kept)
    return kept


def _loss(now: Reached, reached: Reached | None) -> str:
    if reached is None:
        return f"Whatever came later, in turn {now.turn} or after it, is lost."
    if (lost := reached.seq - now.seq) <= 0:
        return "No turn and no command is lost."
    first, last = sorted((now.turn, reached.turn))
    turns = f"turn {first}" if first == last else f"turns {first} to {last}"
    return f"Lost: the last {'command' if lost == 1 else f'{lost} commands'}, of {turns}."
