"""A kit that came in a zip may name no file outside it: a later export would carry that file away."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from companion.errors import BadInput, Unavailable
from companion.files.text import read_toml
from companion.store.album_folder import AlbumFolder
from companion.store.folder import GameFolder


def check_games_kits(game: GameFolder, cure: str) -> None:
    check_kit(game.kit_path, game.kit_path.parent, cure)
    with suppress(Unavailable):  # A damaged album opens nothing.
        if name := (folder := AlbumFolder(game)).album().kit:
            check_kit(folder.path / name, folder.path, cure)


def check_kit(index: Path, within: Path, cure: str) -> None:
    """By the names alone, since even looking for a file can reach another machine."""
    start = index.parent.relative_to(within).as_posix()
    for face in _faces(index):
        name = face.strip().replace("\\", "/")
        if PureWindowsPath(name).anchor or posixpath.normpath(f"{start}/{name}").split("/")[0] == "..":
            raise BadInput(f"A kit in that zip names a picture outside it, {face[:80]!r}. {cure}")


def _faces(index: Path) -> Iterator[str]:
    with suppress(BadInput):  # Nor does a damaged kit.
        pieces = read_toml(index).get("piece")
        for piece in pieces if isinstance(pieces, list) else ():
            if isinstance(piece, dict) and isinstance(face := piece.get("face"), str):
                yield face
