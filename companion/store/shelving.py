"""Puts a taught kit or an approved map into the home folder, whole or not at all."""

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from companion.errors import BadInput, Refused, Unavailable
from companion.files.durable import sync
from companion.files.taught import Shelf, folded

LONGEST_NAME = 40
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def free_name(shelf: Shelf, name: str, replace: bool) -> str:
    """The name as it will be kept, if it may be used."""
    kept = folded(name)
    if not re.fullmatch(rf"\w[\w '-]{{0,{LONGEST_NAME - 1}}}", kept) or _WINDOWS_DEVICE.fullmatch(kept):
        raise BadInput(
            f"A {shelf.noun} cannot be called {name[:80]!r}. Give it a name of up to {LONGEST_NAME} letters, digits, "
            "spaces and hyphens."
        )
    if shelf.find(kept) and not replace:
        raise Refused(f"There is already a {shelf.noun} called `{kept}`. Choose another name, or ask to replace it.")
    return kept


def shelve(shelf: Shelf, name: str, files: Mapping[str, bytes]) -> Path:
    """`name` comes from `free_name`. What is replaced moves to `.replaced`, until it is replaced again."""
    index = shelf.find(name)
    folder, last = index.parent if index else shelf.path / name, shelf.path / ".replaced" / name
    try:
        last.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=shelf.path, prefix=".new-") as scratch:
            draft = Path(scratch, "new")
            draft.mkdir()
            for file_name, data in files.items():
                (draft / file_name).write_bytes(data)
                sync(draft / file_name)
            sync(draft)
            if folder.exists():
                if last.exists():
                    last.rename(Path(scratch, "old"))
                folder.rename(last)
            draft.rename(folder)
        sync(shelf.path)
    except OSError as error:
        raise Unavailable(f"Cannot write {folder}: {error.strerror}. Free some space, or set COMPANION_HOME.") from None
    return folder
