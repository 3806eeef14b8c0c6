"""Photos of paper notes, kept in a game's folder with nothing but their pixels."""

import hashlib
import re
import shutil
import tempfile
from pathlib import Path

from companion.errors import Unavailable
from companion.files.durable import sync
from companion.files.pictures import cleaned_upload
from companion.game.post.commands import PHOTO_ID
from companion.store.folder import GameFolder
from companion.store.unzip import SPARE_BYTES

LONGEST_SIDE_PX = 1600


def keep_photo(folder: GameFolder, picture: bytes) -> str:
    """Gives its id."""
    jpeg = cleaned_upload(picture, "the photo of the note", LONGEST_SIDE_PX)
    photo = hashlib.sha256(jpeg).hexdigest()[:32]
    path = _path(folder, photo)
    try:
        if shutil.disk_usage(folder.path).free < len(jpeg) + SPARE_BYTES:
            raise Unavailable("The disk is nearly full, and what is left is for the game. Log the note with no photo.")
        path.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-") as scratch:
            draft = Path(scratch, path.name)
            draft.write_bytes(jpeg)
            sync(draft)
            draft.replace(path)
        sync(path.parent)
    except OSError as error:
        raise Unavailable(f"The photo could not be saved: {error.strerror}. Log the note without it.") from None
    return photo


def read_photo(folder: GameFolder, photo: str) -> bytes | None:
    known = re.fullmatch(PHOTO_ID, photo) and _path(folder, photo).is_file()
    return _path(folder, photo).read_bytes() if known else None


def _path(folder: GameFolder, photo: str) -> Path:
    return folder.notes_path / f"{photo}.jpg"
