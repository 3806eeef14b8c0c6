"""`companion export`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Data
from companion.history.exports import save
from companion.store.home import chosen_folder


def run(
    format_name: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help="json, csv, geojson, html, pdf or archive.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    data: Data = None,
    seat: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help="Only what this seat knew.")] = None,
) -> None:
    """Write a game's record, report or archive.

    It is the whole game, or what one seat knew. A server may be running.
    """
    save(chosen_folder(data), format_name, seat, out)
    if out.is_file():
        print(f"Wrote {out}")
