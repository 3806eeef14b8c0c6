"""Writing kits, and keeping taught ones in the home folder."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from companion.errors import BadInput
from companion.files.kit import MOST_PIECES, built_in_kits
from companion.files.taught import TAUGHT_KITS
from companion.game.proposing.pieces import Piece
from companion.store.shelving import free_name, shelve


def kit_name(name: str, replace: bool) -> str:
    """The name as it will be kept, if it may be used."""
    kept = free_name(TAUGHT_KITS, name, replace)
    if kept in built_in_kits():
        raise BadInput(f"`{kept}` is a built-in kit. Give yours another name.")
    return kept


def save_kit(name: str, entries: Sequence[tuple[Piece, bytes]], replace: bool) -> Path:
    """Each entry is a piece and a PNG of its face. Gives the kit's folder, which bears its name."""
    name = kit_name(name, replace)
    if not 1 <= len(entries) <= MOST_PIECES:
        raise BadInput(f"A kit has 1 to {MOST_PIECES} types of piece, and this has {len(entries)}. Keep a few.")
    [(commonest, uses)] = Counter(piece.name.lower() for piece, _ in entries).most_common(1)
    if uses > 1:
        raise BadInput(f"Two pieces are called `{commonest}`. Give each its own name, or drop one.")
    faces = {f"face-{n}.png": png for n, (_, png) in enumerate(entries, 1)}
    index = kit_toml(name, [(piece, face) for (piece, _), face in zip(entries, faces, strict=True)])
    return shelve(TAUGHT_KITS, name, faces | {TAUGHT_KITS.index_name: index.encode()})


def kit_toml(name: str, entries: Sequence[tuple[Piece, str]]) -> str:
    """Each entry is a piece and the name of its face's file."""
    lines = [f"name = {_toml(name)}"]
    for piece, face in entries:
        fields = piece.model_dump(exclude_defaults=True) | {"face": face}
        lines += ["", "[[piece]]", *(f"{key} = {_toml(value)}" for key, value in fields.items())]
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    """JSON's texts, numbers and lists are TOML's too, but for the one control character that JSON leaves bare."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
