"""A game as one zip. The log goes in as JSON, without its tokens, and so is never a database from a stranger."""

import shutil
from contextlib import closing
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import ConfigDict
from pydantic_core import to_json

from companion.game.values import Value
from companion.history.contents import WHOLE, files_of
from companion.history.past import Past, Records
from companion.store.log import FORMAT_VERSION

MANIFEST, SETUP, LOG, RECORD = "archive.json", "setup.json", "log.jsonl", "record.json"


class Manifest(Value):
    model_config = ConfigDict(extra="ignore")

    format: Literal["kriegsspiel-companion-archive"]
    log_version: int
    seat: str | None
    """If it names one, the archive holds her record, the map and her paper notes, and no log."""


def write_archive(past: Past, file: IO[bytes]) -> None:
    folder, seat = past.folder, past.record["seat"]
    with ZipFile(file, "w") as archive:
        manifest = Manifest(format="kriegsspiel-companion-archive", log_version=FORMAT_VERSION, seat=seat)
        archive.writestr(_entry(MANIFEST), manifest.model_dump_json())
        if seat is not None:
            archive.writestr(_entry(RECORD), to_json(past.record))
            archive.writestr(_entry(folder.page_map_path.name), folder.page_map())
            for name, path in past.pictures().items():
                archive.writestr(_entry(name), path.read_bytes())
            return
        with closing(folder.open_log()) as log:
            archive.writestr(_entry(SETUP), log.setup().model_dump_json())
            with archive.open(_entry(LOG), "w", force_zip64=True) as lines:
                for record in Records(log, past.through):
                    lines.write(f"{record.model_dump_json(by_alias=True)}\n".encode())
        for path in files_of(folder, WHOLE):
            entry = _entry(path.relative_to(folder.path).as_posix())
            entry.file_size = path.stat().st_size
            with path.open("rb") as source, archive.open(entry, "w") as target:
                shutil.copyfileobj(source, target)


def _entry(name: str) -> ZipInfo:
    """It bears no date, which would tell when the game last changed."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_DEFLATED if name.endswith((".json", ".jsonl", ".toml")) else ZIP_STORED
    entry.external_attr = 0o644 << 16
    return entry
