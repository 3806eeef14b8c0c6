"""The log: every command with its events, in SQLite. Nothing in it is ever changed or erased."""

import secrets
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from companion.errors import BadInput, Unavailable
from companion.game.seats import Seat
from companion.game.setup import Setup
from companion.game.truth.events import Record, Rolled, SeatSet
from companion.store.recovery.damage import Damaged, NoLog, damage_in

FORMAT_VERSION = 2
"""The second has more events and fields than the first, which it reads as they are."""
APPLICATION_ID = 0x4B534331  # "KSC1": tells our files from other SQLite databases.
MOST_WAL_BYTES = 8_000_000
"""The write-ahead file grows while an export reads the log, and is then cut back to this."""

_SCHEMA = """
CREATE TABLE setup (json TEXT NOT NULL);
CREATE TABLE seats (name TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
CREATE TABLE records (
    seq INTEGER PRIMARY KEY, seat TEXT NOT NULL, command_id TEXT, json TEXT NOT NULL, UNIQUE (seat, command_id)
);
CREATE TABLE throws (
    device TEXT NOT NULL, number INTEGER NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (device, number)
);
"""


class Log:
    def __init__(self, path: Path | str, read_only: bool = False) -> None:
        self._path = path
        self._stale = False
        with self._reading():
            # It is opened at start-up, and then used by the game's thread alone.
            name = uri(Path(path), "ro") if read_only else path
            self._db = sqlite3.connect(name, timeout=10, check_same_thread=False, uri=read_only)

    @classmethod
    def create(cls, path: Path | str, setup: Setup, opening: Record) -> Self:
        log = cls(path)
        with log._writing():
            log._tune()
            log._db.execute("PRAGMA journal_mode = WAL")
            log._db.executescript(
                f"{_SCHEMA} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            )
            log._db.execute("INSERT INTO setup VALUES (?)", [setup.model_dump_json()])
            tokens = [(seat.name, _new_token()) for seat in setup.seats]
            log._db.executemany("INSERT INTO seats VALUES (?, ?)", tokens)
        log.append(opening, None)
        return log

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> Self:
        log = cls(_filled(path), read_only)
        with ExitStack() as unless_sound, log._reading():
            unless_sound.callback(log.close)
            log._tune()
            (application,) = log._db.execute("PRAGMA application_id").fetchone()
            (version,) = log._db.execute("PRAGMA user_version").fetchone()
            if application != APPLICATION_ID:
                raise NoLog(path, "it is not a game's log")
            if version > FORMAT_VERSION:
                reads = f"this release reads up to {FORMAT_VERSION}"
                raise BadInput(f"{path} has format {version}, and {reads}. Upgrade the Companion.")
            unless_sound.pop_all()
        log._stale = version < FORMAT_VERSION
        return log

    @classmethod
    def for_salvage(cls, path: Path, read_only: bool) -> Self:
        log = cls(_filled(path), read_only)
        log._db.execute("PRAGMA writable_schema = ON")  # Or SQLite reads nothing of a file that is cut short.
        return log

    def check(self) -> None:
        """Reads every page."""
        with self._reading():
            (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
            (whole,) = self._db.execute("SELECT count(*) = max(seq) FROM records").fetchone()
        if verdict != "ok" or not whole:
            raise Damaged(self._path, "a part of it is spoilt")

    def setup(self) -> Setup:
        with self._reading():
            return Setup.model_validate_json(self._db.execute("SELECT max(json) FROM setup").fetchone()[0])

    def seats(self) -> dict[str, Seat]:
        """As they are now, without replaying the game."""
        seats = {seat.name: seat for seat in self.setup().seats}
        with self._reading():
            for (text,) in self._db.execute(
                """SELECT json FROM records WHERE instr(json, '"seat-set"') ORDER BY seq"""
            ):
                events = Record.model_validate_json(text).events
                seats |= {event.seat.name: event.seat for event in events if isinstance(event, SeatSet)}
        return seats

    def tokens(self) -> dict[str, str]:
        with self._reading():
            return dict(self._db.execute("SELECT name, token FROM seats ORDER BY rowid"))

    def set_tokens(self, tokens: Mapping[str, str]) -> None:
        """Of those seats that have one."""
        with self._writing():
            self._db.executemany("UPDATE seats SET token = ? WHERE name = ?", zip(tokens.values(), tokens, strict=True))

    def records(self, after: int = 0) -> Iterator[Record]:
        with self._reading():
            for (text,) in self._db.execute("SELECT json FROM records WHERE seq > ? ORDER BY seq", [after]):
                yield Record.model_validate_json(text)

    def stored(self, seq: int) -> tuple[str, str | None] | None:
        """A record's text, and its command's id."""
        with self._reading():
            row = self._db.execute("SELECT json, command_id FROM records WHERE seq = ?", [seq]).fetchone()
        return (row[0], row[1]) if row else None

    def last_seq(self) -> int:
        with self._reading():
            return int(self._db.execute("SELECT max(seq) FROM records").fetchone()[0] or 0)

    def checksum(self, through: int) -> int:
        """Of the set-up, and of the records up to that one."""
        checksum = 0
        with self._reading():
            for rows, values in (("setup", []), ("records WHERE seq <= ? ORDER BY seq", [through])):
                for (text,) in self._db.execute(f"SELECT CAST(json AS BLOB) FROM {rows}", values):
                    checksum = zlib.crc32(text or b"", checksum)
        return checksum

    def has_command(self, seat: str, command_id: str) -> bool:
        return self._exists("SELECT 1 FROM records WHERE seat = ? AND command_id = ?", seat, command_id)

    def has_throw(self, device: str, number: int) -> bool:
        return self._exists("SELECT 1 FROM throws WHERE device = ? AND number = ?", device, number)

    def append(self, record: Record, command_id: str | None) -> None:
        """Returns once the record is on disk."""
        with self._writing():
            self._insert(record, command_id)

    def extend(self, records: Iterable[Record]) -> None:
        """Appends them all, or none."""
        self.extend_with_ids((record, None) for record in records)

    def extend_with_ids(self, records: Iterable[tuple[Record, str | None]]) -> None:
        with self._writing():
            for record, command_id in records:
                self._insert(record, command_id)

    def close(self) -> None:
        self._db.close()

    def _tune(self) -> None:
        # Anything less than FULL may lose a commit in a power cut, and a 200 or an ACK promises that it will not.
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute(f"PRAGMA journal_size_limit = {MOST_WAL_BYTES}")

    def _insert(self, record: Record, command_id: str | None) -> None:
        row = record.seq, record.seat, command_id, record.model_dump_json(by_alias=True)
        self._db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", row)
        if self._stale:  # An earlier release must say "upgrade", and not "damaged".
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for event in record.events:
            if isinstance(event, SeatSet) and event.seat.revoked:
                self._db.execute("DELETE FROM seats WHERE name = ?", [event.seat.name])
            elif isinstance(event, SeatSet) and event.new_token:
                self._db.execute("INSERT OR REPLACE INTO seats VALUES (?, ?)", (event.seat.name, _new_token()))
            if isinstance(event, Rolled) and (roll := event.roll).device is not None:
                self._db.execute("INSERT INTO throws VALUES (?, ?, ?)", (roll.device, roll.number, record.seq))

    def _exists(self, query: str, *values: object) -> bool:
        with self._writing():  # It is asked in play, and the answer may go to a player, who is told no path.
            return self._db.execute(query, values).fetchone() is not None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValidationError, UnicodeDecodeError) as error:
            if cause := damage_in(error):
                raise Damaged(self._path, cause) from None
            cure = "Check the folder's permissions, and that the disk is not full"
            raise Unavailable(f"Cannot read {self._path}: {error}. It is left as it was. {cure}.") from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            mend = "The game's log is damaged. Stop the server and start it again, which restores it"
            cure = mend if damage_in(error) else "Free some disk space, and try again"
            raise Unavailable(f"That could not be saved ({error}), so nothing changed. {cure}.") from None


def uri(path: Path, mode: str) -> str:
    """With no authority, since SQLite refuses the one that a Windows network path would get."""
    name = path.absolute().as_uri().removeprefix("file://")
    return f"file://{name if name.startswith('/') else f'//{name}'}?mode={mode}"


def _filled(path: Path) -> Path:
    """SQLite would take an empty file for a new database, and delete the write-ahead file beside it."""
    if not (path.is_file() and path.stat().st_size):
        raise NoLog(path, "it is empty" if path.exists() else "it is missing")
    return path


def _new_token() -> str:
    return secrets.token_urlsafe(18)
