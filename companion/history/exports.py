"""The formats that a game is exported in."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from pydantic_core import to_json

from companion.errors import BadInput, Unavailable
from companion.files.durable import replacing
from companion.game.values import hint
from companion.history.archive import write_archive
from companion.history.chronicle import Chronicle
from companion.history.contents import WHOLE
from companion.history.past import Past
from companion.history.positions import write_csv, write_geojson
from companion.history.report import write_pdf
from companion.history.web_page import write_html
from companion.store.folder import LOG_NAME, GameFolder


@dataclass(frozen=True)
class Format:
    suffix: str
    media_type: str
    write: Callable[[Past, IO[bytes]], object]

    def file_name(self, record: Chronicle) -> str:
        words = re.findall(r"\w+", f"{record['name'][:60]} {record['seat'] or ''}".lower())
        return f"{'-'.join(words) or 'game'}.{self.suffix}"


FORMATS = {
    "json": Format("json", "application/json", lambda past, file: file.write(to_json(past.record))),
    "csv": Format("csv", "text/csv", lambda past, file: write_csv(past.record, file)),
    "geojson": Format("geojson", "application/geo+json", lambda past, file: write_geojson(past.record, file)),
    "html": Format("html", "text/html", write_html),
    "pdf": Format("pdf", "application/pdf", write_pdf),
    "archive": Format("zip", "application/zip", write_archive),
}


def format_named(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise BadInput(f"There is no format called {name[:40]!r}; {hint(name, list(FORMATS))}")
    return FORMATS[name.lower()]


def save(folder: GameFolder, format_name: str, seat: str | None, out: Path) -> None:
    """An older file of that name stays whole until the new one is."""
    form, target = format_named(format_name), out.resolve()
    if any(target.is_relative_to(folder.path.resolve() / name) for name in (*WHOLE, LOG_NAME, f"{LOG_NAME}-wal")):
        raise BadInput(f"{out} is a part of the game itself. Name another file with --out.")
    if target.is_dir():
        raise BadInput(f"{out} is a folder. Name a file with --out, such as {out / f'game.{form.suffix}'}.")
    past = Past.of(folder, seat)
    is_a_stream = out.exists() and not out.is_file()
    try:
        with nullcontext(out) if is_a_stream else replacing(target) as draft, draft.open("wb") as file:
            form.write(past, file)
    except OSError as error:
        raise Unavailable(f"Cannot write {out}: {error.strerror}. Give another place with --out.") from None
