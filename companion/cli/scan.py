"""`companion scan`: read the blocks in pictures of a table."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.pictures import pictures_named
from companion.errors import BadInput
from companion.files.kit import find_kit, read_kit
from companion.files.lens import find_lens, read_lens
from companion.files.maps import FoundMap, find_map
from companion.files.scenario import built_in, read_scenario
from companion.game.proposing.markers import Marker
from companion.vision.reader import TableReader
from companion.vision.scan import ScannedFrame, scan


def run(
    frames: Annotated[list[str], typer.Argument(metavar="FRAME", help="One table in time order, or a folder.")],
    map_name: Annotated[
        str,
        typer.Option("--map", metavar="MAP", help="A clean picture of the map, a taught map or a built-in scenario."),
    ],
    kit: Annotated[str, typer.Option("--kit", metavar="KIT", help="A kit.toml, or a taught or built-in kit's name.")],
    map_width_mm: Annotated[
        float | None, typer.Option(metavar="W", help="The printed width of a map that is given as a picture.")
    ] = None,
    empty: Annotated[
        Path | None, typer.Option(metavar="FRAME", help="The table before the pieces were set out.")
    ] = None,
    lens: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FILE", help="The camera's profile from `companion calibrate`.")
    ] = None,
    overlay: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each frame with its readings here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each frame.")] = False,
) -> None:
    """Read the blocks in pictures of a table.

    It gives each block's type, place and facing, and needs no game.
    """
    found, profile = _map(map_name), None if lens is None else read_lens(find_lens(lens))
    width_mm = found.width_mm if map_width_mm is None else map_width_mm
    if width_mm is None:
        raise BadInput(f"The size of the map {map_name} is not known. Give its printed width with --map-width-mm.")
    reader = TableReader(found.picture, width_mm, read_kit(find_kit(kit)))
    errors = []
    for scanned in scan(reader, pictures_named(frames), empty, profile, overlay):
        print(json.dumps(scanned.plain()) if as_json else _table(scanned), flush=True)
        errors.append(scanned.error)
    if all(errors):
        raise BadInput(f"No frame could be read. {errors[0]}")


def _map(name: str) -> FoundMap:
    try:
        return find_map(name)
    except BadInput:
        if name.lower() not in built_in():
            raise
    scenario = read_scenario(built_in()[name.lower()])
    return FoundMap(scenario.map_path, scenario.game.setup.width_mm)


def _table(scanned: ScannedFrame) -> str:
    if scanned.error:
        return f"{scanned.frame}: not read. {scanned.error}\n"
    width = max((len(block.piece) for block in scanned.blocks), default=4)
    lines = [
        f"{scanned.frame}: {len(scanned.blocks)} found, {sum(bool(block.doubt) for block in scanned.blocks)} doubtful",
        f"{'id':<6}{'type':<{width}}{'x mm':>9}{'y mm':>9}{'facing':>8}  remarks",
    ]
    ties = {marker.seen.id: _ties(marker) for marker in scanned.markers}
    for block in scanned.blocks:
        place = f"{block.place.x_mm:9.1f}{block.place.y_mm:9.1f}{block.place.facing_deg:8.0f}"
        remarks = "; ".join(filter(None, [*ties.get(block.id, ()), block.doubt]))
        lines.append(f"{block.id:<6}{block.piece:<{width}}{place}  {remarks}".rstrip())
    return "\n".join(lines) + "\n"


def _ties(marker: Marker) -> list[str | None]:
    return [
        marker.belongs_to and f"belongs to {marker.belongs_to}",
        marker.points_at and f"points at {marker.points_at}",
    ]
