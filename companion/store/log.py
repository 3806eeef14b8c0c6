"""The log: every command with its events, in SQLite. Nothing in it is ever changed or erased."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from companion.errors import BadInput, Unavailable
from companion.game.events import Record, Rolled, SeatSet
from companion.game.seats import Seat
from companion.game.setup import Setup

FORMAT_VERSION = 2
"""The second has more events and fields than the first, which it reads as they are."""
APPLICATION_ID = 0x4B534331  # "KSC1": tells our files from other SQLite databases.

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
    def __init__(self, path: Path | str) -> None:
        self._path = path
        self._stale = False
        with self._reading():
            # It is opened at start-up, and then used by the game's thread alone.
            self._db = sqlite3.connect(path, timeout=10, check_same_thread=False)
            # Anything less than FULL may lose a commit in a power cut, and a 200 or an ACK promises that it will not.
            self._db.execute("PRAGMA synchronous = FULL")

    @classmethod
    def create(cls, path: Path | str, setup: Setup, opening: Record) -> Self:
        log = cls(path)
        with log._writing():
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
    def open(cls, path: Path) -> Self:
        log = cls(path)
        with log._reading():
            (application,) = log._db.execute("PRAGMA application_id").fetchone()
            (version,) = log._db.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID:
            log.close()
            raise BadInput(f"{path} is empty, or is not a game's log. Restore the game's folder from a copy.")
        if version > FORMAT_VERSION:
            log.close()
            raise BadInput(
                f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade the Companion."
            )
        log._stale = version < FORMAT_VERSION
        return log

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

    def records(self) -> Iterator[Record]:
        with self._reading():
            for (text,) in self._db.execute("SELECT json FROM records ORDER BY seq"):
                yield Record.model_validate_json(text)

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
        with self._writing():
            for record in records:
                self._insert(record, None)

    def close(self) -> None:
        self._db.close()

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
        with self._reading():
            return self._db.execute(query, values).fetchone() is not None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValidationError) as error:
            cause = error if isinstance(error, sqlite3.Error) else "a record is damaged"
            raise Unavailable(
                f"Cannot read {self._path}: {cause}. It is left as it was. Check the folder's permissions, "
                "or restore the game's folder from a copy."
            ) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            raise Unavailable(
                f"That could not be saved ({error}), so nothing changed. Free some disk space, and try again."
            ) from None


def _new_token() -> str:
    return secrets.token_urlsafe(18)
