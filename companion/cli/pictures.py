"""The pictures that a command line names."""

from collections.abc import Iterable
from pathlib import Path

from companion.errors import BadInput
from companion.files.capture import natural
from companion.files.taught import is_file


def pictures_named(names: Iterable[str | Path]) -> list[str]:
    """A folder stands for its files, with `turn 2` before `turn 10`. A file's name stays as it was typed."""
    return [str(one) for name in names for one in (_within(Path(name)) if _is_folder(Path(name)) else [name])]


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # Reading it as a picture will name the fault.
        return False


def _within(folder: Path) -> list[Path]:
    if not (files := sorted(one for one in folder.glob("[!.]*") if is_file(one))):
        raise BadInput(f"There are no pictures in {folder}. Give pictures, or the folder that holds them.")
    return sorted(files, key=lambda one: natural(one.name))
