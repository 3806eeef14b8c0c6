"""A map that the umpire has approved: `map.jpg`, and `map.toml` with its size."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from companion.errors import BadInput
from companion.files.taught import APPROVED_MAPS, is_file
from companion.files.text import read_toml, within
from companion.game.values import Value, hint, parse

PICTURE_NAME = "map.jpg"


class MapFile(Value):
    width_mm: float = Field(ge=50, le=50_000)


@dataclass(frozen=True)
class FoundMap:
    picture: Path
    width_mm: float | None = None
    """Known only for an approved map."""


def find_map(name: str, path: Path | None = None) -> FoundMap:
    """The map that `name` means: a picture, or an approved map. `path` is `name` made absolute."""
    path = path or within(Path(), name)
    if is_file(path):
        return FoundMap(path)
    if index := APPROVED_MAPS.find(name):
        return FoundMap(index.with_name(PICTURE_NAME), parse(MapFile, read_toml(index), str(index)).width_mm)
    approved = list(APPROVED_MAPS.indexes())
    others = f" Or name an approved map: {hint(name, approved)}" if approved else ""
    raise BadInput(f"Cannot read {path}: there is no such picture. Check the path.{others}")
