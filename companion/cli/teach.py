"""`companion teach`: make a kit from photos of the pieces, or a map from a photo of the empty table."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.games import serve_home
from companion.cli.options import Host, Port
from companion.cli.teaching.kit import teach_kit
from companion.cli.teaching.map import teach_map
from companion.errors import BadInput
from companion.server.address import DEFAULT_PORT, EVERYWHERE

FOUR_POINTS = '"X,Y X,Y X,Y X,Y"'


def run(
    photos: Annotated[
        list[Path] | None, typer.Argument(metavar="PHOTO", help="Of pieces on a sheet, or of the empty map.")
    ] = None,
    kit: Annotated[str | None, typer.Option(metavar="NAME", help="Make a kit of the pieces in the photos.")] = None,
    paper: Annotated[
        str, typer.Option(metavar="SIZE", help="The sheet that they lie on: A4, Letter, A3, or such as 841x594 (mm).")
    ] = "A4",
    outlines: Annotated[
        list[str] | None,
        typer.Option("--outline", metavar=FOUR_POINTS, help="A block's top, in pixels. Only these are then taught."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Keep every piece under the name that is offered.")] = False,
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="NAME", help="Make a map of a photo of the empty table.")
    ] = None,
    map_width_mm: Annotated[float | None, typer.Option(metavar="W", help="The length of the map's top edge.")] = None,
    map_height_mm: Annotated[float | None, typer.Option(metavar="H", help="Default: worked out.")] = None,
    top: Annotated[str, typer.Option(metavar="EDGE", help="Where the map's top is: top, right, bottom, left.")] = "top",
    approve: Annotated[bool, typer.Option("--approve", help="You have seen the map, and the players may.")] = False,
    corners: Annotated[
        str | None, typer.Option(metavar=FOUR_POINTS, help="The sheet's or map's, in pixels. Default: found.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the kit or map of that name.")] = False,
    host: Host = EVERYWHERE,
    port: Port = DEFAULT_PORT,
) -> None:
    """Make a kit or a map from photos of your own set.

    With no photo it serves a page that leads you through it.
    """
    if not photos and kit is None and map_name is None:
        serve_home("/teach", host, port)
    elif not photos:
        raise BadInput("There is no photo to learn from. Give one, or run `companion teach` alone to use a browser.")
    elif len(photos) > 1 and (corners or outlines or map_name):
        raise BadInput("--map, --corners and --outline are for one photo. Give only one.")
    elif kit is not None and map_name is None:
        teach_kit(kit, photos, paper, corners, outlines or [], ask=not yes, replace=replace)
    elif map_name is not None and kit is None:
        size = {"width_mm": map_width_mm, "height_mm": map_height_mm}
        teach_map(map_name, photos[0], size, corners, top, approved=approve, replace=replace)
    else:
        raise BadInput("Say what the photo shows. Give either --kit NAME, or --map NAME with --map-width-mm.")
