"""Telling a damaged log from a disk that is only full or forbidden."""

import sqlite3
from pathlib import Path

from companion.errors import BadInput, Unavailable

_OF_THE_FILE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_OF_A_BAD_SECTOR = (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)


class Damaged(Unavailable):
    def __init__(self, path: Path | str, cause: str, cure: str | None = None) -> None:
        self.path, self.cause, self._cure = path, cause, cure
        cure = cure or (
            "To restore it from its automatic backup, open the game again: in the list of games, "
            f'or with `companion serve --data "{Path(path).parent}"`.'
        )
        super().__init__(f"Cannot read {path}: it is damaged ({cause}), and is left as it was. {cure}")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A child process sends its error to the server as a pickle."""
        return type(self), (self.path, self.cause, self._cure)


class NoLog(Damaged, BadInput):
    """The file is empty, or is something else."""


def damage_in(error: Exception) -> str | None:
    """What is wrong with the file, if it is the file that is wrong."""
    if isinstance(error, sqlite3.ProgrammingError):
        return None
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:
        return "a record is spoilt"
    return str(error)[:100] if code & 0xFF in _OF_THE_FILE or code in _OF_A_BAD_SECTOR else None
