"""A kit: `kit.toml`, and a picture of each piece's top face."""

from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput
from companion.files.taught import TAUGHT_KITS, is_file
from companion.files.text import beside, read_toml, within
from companion.game.proposing.pieces import Piece
from companion.game.values import hint, parse
from companion.resources import KITS

MOST_PIECES = 500


@dataclass(frozen=True)
class Kit:
    name: str
    pieces: dict[str, Piece]
    faces: dict[str, Path]


def built_in_kits() -> list[str]:
    return sorted(path.parent.name for path in KITS.glob("*/kit.toml"))


def find_kit(name: str, path: Path | None = None) -> Path:
    """The `kit.toml` that `name` means: a file, its folder, or a kit's name. `path` is `name` made absolute."""
    path = path or within(Path(), name)
    for candidate in (path, within(path, "kit.toml")):
        if is_file(candidate):
            return candidate
    # A later release may bring a built-in kit of the same name, and must not change what the umpire's scenarios mean.
    if taught := TAUGHT_KITS.find(name):
        return taught
    if name.lower() in built_in_kits():
        return KITS / name.lower() / "kit.toml"
    names = [*TAUGHT_KITS.indexes(), *built_in_kits()]
    raise BadInput(f"There is no kit at {path}. Give a kit.toml, or a taught or built-in kit: {hint(name, names)}")


def read_kit(path: Path) -> Kit:
    document = read_toml(path)
    entries = document.get("piece")
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise BadInput(f"{path} lists no pieces. Add a [[piece]] table for each type of piece.")
    if len(entries) > MOST_PIECES:
        raise BadInput(f"{path} has more than {MOST_PIECES} types of piece. Split the kit.")
    pieces: dict[str, Piece] = {}
    faces: dict[str, Path] = {}
    for number, entry in enumerate(entries, 1):
        where = f"{path}, piece {number}"
        face = entry.pop("face", None)
        words = {key: entry[key].strip().lower() for key in ("side", "kind") if isinstance(entry.get(key), str)}
        piece = parse(Piece, entry | words, where)
        if piece.name in pieces:
            raise BadInput(f"{where}: the name `{piece.name}` is used twice. Give each piece its own.")
        if not isinstance(face, str) or not is_file(picture := beside(path, face)):
            raise BadInput(f"{where}: `face` must name a picture beside the kit, and there is none called {face!r}.")
        pieces[piece.name] = piece
        faces[piece.name] = picture
    return Kit(str(document.get("name", path.parent.name)), pieces, faces)
