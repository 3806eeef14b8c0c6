"""The files that the names on a command line stand for."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput
from companion.store.album import MOST_PICTURES
from companion.store.album_folder import ALBUM_NAME

_SIDECARS = (".aae", ".xmp", ".thm", ".lrv", ".db", ".ini", ".json", ".toml", ".txt", ".md", ".csv")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str


def source_files(sources: Sequence[Path], others: Collection[Path] = ()) -> list[SourceFile]:
    """A folder gives its files, or if it has none those of its folders. `others` are the map, the kit and the like."""
    left_out, found = {path.resolve() for path in others}, list[SourceFile]()
    several = sum(map(os.path.isdir, sources)) > 1
    for source in sources:
        try:
            if not source.exists():
                raise BadInput(f"There is no {source}. Give photos, a folder of them, or a video.")
            paths = _within(source, left_out) if source.is_dir() else [source]
        except OSError as error:
            raise BadInput(f"Cannot read {source}: {error.strerror}. Check the path.") from None
        # Names are published, so they hold no more of her folders than it takes to put them in order.
        root = source if source.is_dir() and not several else source.parent
        found += [SourceFile(path, _storable(path.relative_to(root).as_posix())) for path in paths]
    if sources and not found:
        raise BadInput(f"There are no pictures in {sources[0]}. Give photos, a folder of them, or a video.")
    if len(found) > MOST_PICTURES:
        raise BadInput(f"That is {len(found):,} files, and a game takes {MOST_PICTURES:,}. Choose fewer.")
    return found


def _storable(name: str) -> str:
    """It may be in another system's encoding."""
    return os.fsencode(name).decode(errors="replace")


def _within(folder: Path, left_out: Collection[Path]) -> list[Path]:
    entries = [one for one in sorted(folder.iterdir()) if not one.name.startswith((".", "__MACOSX"))]
    entries = [one for one in entries if one.resolve() not in left_out]
    files = [one for one in entries if one.is_file() and one.suffix.lower() not in _SIDECARS]
    inner = (one for one in entries if one.is_dir() and not one.is_symlink() and not (one / ALBUM_NAME).is_dir())
    return files or [path for one in inner for path in _within(one, left_out)]
