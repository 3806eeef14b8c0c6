"""`companion dice`: read ordinary dice in photographs of a tray."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.pictures import pictures_named
from companion.errors import BadInput
from companion.vision.dice.photos import ReadPhoto, read_photos


def run(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help="Dice seen from above, or a folder.")],
    overlay: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each photo with its readings here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each photo.")] = False,
) -> None:
    """Read ordinary dice in photographs of a tray.

    It gives each die's top face, the largest die first.
    """
    errors = []
    for read in read_photos(pictures_named(photos), overlay):
        print(json.dumps(read.plain()) if as_json else _line(read), flush=True)
        errors.append(read.error)
    if all(errors):
        raise BadInput(f"No photo could be read. {errors[0]}")


def _line(read: ReadPhoto) -> str:
    if read.error:
        return f"{read.photo}: not read. {read.error}"
    faces = " ".join(die.label for die in read.throw.dice) or "no dice"
    if len(read.throw.dice) == 2 and read.throw.sizes_differ:
        faces = "large {}, small {}".format(*faces.split())
    return f"{read.photo}: {faces}" + (f" ({read.throw.doubt})" if read.throw.doubt else "")
