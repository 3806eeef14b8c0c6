"""Two copies of a game's log, in its folder. Records are only ever added to them, so later damage does not spread."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from companion.errors import CompanionError
from companion.files.durable import sync
from companion.game.truth.state import State
from companion.game.values import Value
from companion.store.folder import GameFolder
from companion.store.log import Log, uri
from companion.store.recovery.damage import Damaged

REACHED_BYTES = 128


class Reached(Value):
    """How far the game had come, by which a restore can name what is lost."""

    seq: int
    turn: int

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(seq=state.seq, turn=state.world.clock.turn)


@dataclass(frozen=True)
class AutoBackups:
    game: GameFolder

    @property
    def path(self) -> Path:
        return self.game.path / ".backups"

    @property
    def copies(self) -> list[Path]:
        """They are written in turn, so that one is always at rest."""
        return [self.path / f"{n}.sqlite" for n in (1, 2)]

    @property
    def exist(self) -> bool:
        return any(copy.is_file() for copy in self.copies)

    def reached(self) -> Reached | None:
        try:
            return Reached.model_validate_json((self.path / "reached.json").read_bytes())
        except (OSError, ValidationError):
            return None

    def note(self, reached: Reached) -> None:
        """In place and unsynced, since it is written at each command, and may lag without harm."""
        self.path.mkdir(exist_ok=True)
        (path := self.path / "reached.json").touch()
        with path.open("r+b") as file:
            file.write(reached.model_dump_json().encode().ljust(REACHED_BYTES))

    def check(self, log: Log) -> None:
        """Finds what SQLite cannot: a log that has lost its end, or in which a figure has changed."""
        last, reached, differing = log.last_seq(), self.reached(), 0
        for path in (copy for copy in self.copies if copy.is_file()):
            try:
                with closing(Log.open(path)) as copy:
                    its_last = copy.last_seq()
                    common = min(last, its_last)
                    if not _of_one_game(log, copy, common):
                        continue
                    same = copy.checksum(common) == log.checksum(common)
            except CompanionError as error:
                if isinstance(error, Damaged) and error.path == self.game.log_path:
                    raise
                continue
            if last < max(its_last, reached.seq if reached else 0):
                raise Damaged(self.game.log_path, "its end is missing")
            if same:
                return
            differing += 1
        if differing == len(self.copies):
            raise Damaged(self.game.log_path, "a record has changed")

    def is_true(self, path: Path, log: Log) -> bool:
        """Whether that copy is sound, and is the log's beginning."""
        if path.is_file():
            with suppress(CompanionError), closing(Log.open(path)) as copy:
                copy.check()
                last = copy.last_seq()
                return last <= log.last_seq() and copy.checksum(last) == log.checksum(last)
        return False

    def remake(self, path: Path, source: Path) -> None:
        self.path.mkdir(exist_ok=True)
        draft = self.path / "draft"
        try:
            for leftover in (draft, self.path / "draft-journal"):
                leftover.unlink(missing_ok=True)
            draft.touch(0o600)  # It holds the seats' tokens.
            with closing(sqlite3.connect(uri(source, "ro"), uri=True, timeout=10)) as db:
                db.execute("VACUUM INTO ?", [str(draft.absolute())])
            sync(draft)
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
            draft.replace(path)
            sync(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def catch_up(self, path: Path) -> None:
        with closing(sqlite3.connect(uri(path, "rw"), uri=True, timeout=10)) as db:
            db.execute("ATTACH ? AS log", [uri(self.game.log_path, "ro")])
            with db:
                db.execute("BEGIN")
                last = db.execute("SELECT max(seq) FROM main.records").fetchone()
                db.execute("INSERT INTO main.records SELECT * FROM log.records WHERE seq > ?", last)
                db.execute("INSERT INTO main.throws SELECT * FROM log.throws WHERE seq > ?", last)
                db.execute("DELETE FROM main.seats")
                db.execute("INSERT INTO main.seats SELECT * FROM log.seats ORDER BY rowid")
                (version,) = db.execute("PRAGMA log.user_version").fetchone()
                db.execute(f"PRAGMA main.user_version = {version:d}")


def _of_one_game(log: Log, copy: Log, common: int) -> bool:
    """The folder may have been given another game's log, or this game's as it was played on elsewhere."""
    shared = set(log.tokens().values()) & set(copy.tokens().values())
    return bool(shared) and log.stored(common) == copy.stored(common)
