"""The formats that a game is exported in."""

from pathlib import Path

from pydantic_core import to_json

from companion.errors import BadInput
from companion.game.values import hint
from companion.history.chronicle import chronicle, read_log
from companion.store.folder import GameFolder


def save(folder: GameFolder, format_name: str, seat: str | None, out: Path) -> None:
    if format_name != "json":
        raise BadInput(f"There is no such format; {hint(format_name, ['json'])}")
    out.write_bytes(to_json(chronicle(*read_log(folder), seat)))
