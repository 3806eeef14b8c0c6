"""`companion print`: true-to-scale PDFs."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.errors import BadInput
from companion.files.kit import Kit, find_kit, read_kit
from companion.files.maps import find_map
from companion.files.scenario import built_in, find_scenario, load_rules, read_scenario
from companion.game.truth.state import blank, replayed
from companion.game.values import hint
from companion.printing.dice import FACE_MM, print_dice
from companion.printing.document import Document, Paper
from companion.printing.kit import enlarged, print_kit
from companion.printing.map import print_map
from companion.printing.pegboard import print_pegboard
from companion.printing.ship_cards import print_ship_cards
from companion.printing.ship_targets import print_ship_targets
from companion.printing.targets import print_calibration, print_corners
from companion.rules import pratt
from companion.rules.pratt.sea import Sea

DIE_LIMITS_MM = (16, 60)
WIDTH_LIMITS_MM = (50, 50_000)
MOST_ENLARGED = 20


class Sheet(StrEnum):
    KIT = "kit"
    MAP = "map"
    DICE = "dice"
    PEGBOARD = "pegboard"
    CALIBRATION = "calibration"
    CORNERS = "corners"
    SHIPS = "ships"
    TARGETS = "targets"


def run(
    sheet: Annotated[Sheet, typer.Argument(case_sensitive=False, help="What to print.")],
    source: Annotated[
        str | None,
        typer.Argument(help="A built-in scenario; or a kit, a picture or a scenario's file, to suit the sheet."),
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The printer's paper.")] = Paper.A4,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: SHEET.pdf, in this folder.")] = None,
    copies: Annotated[
        int | None, typer.Option(min=1, max=500, metavar="N", help="kit: how many of each piece. Default: a row.")
    ] = None,
    map_width_mm: Annotated[float | None, typer.Option(metavar="W", help="map: how wide to print a picture.")] = None,
    die_mm: Annotated[
        float | None, typer.Option(metavar="SIDE", help=f"dice: the side of a face. Default: {FACE_MM}.")
    ] = None,
    tables: Annotated[Path | None, typer.Option(metavar="FILE", help="dice: a club's own figures.")] = None,
    enlarge: Annotated[
        float | None, typer.Option(metavar="TIMES", help="kit, ships: for a floor so many times the map's size.")
    ] = None,
) -> None:
    """Make a PDF of a map, a kit or another sheet.

    It is true to scale: print it at 100%.
    """
    for option, given, owners in (
        ("A name or file", source, (Sheet.KIT, Sheet.MAP, Sheet.SHIPS, Sheet.TARGETS)),
        ("--copies", copies, (Sheet.KIT,)),
        ("--map-width-mm", map_width_mm, (Sheet.MAP,)),
        ("--die-mm", die_mm, (Sheet.DICE,)),
        ("--tables", tables, (Sheet.DICE,)),
        ("--enlarge", enlarge, (Sheet.KIT, Sheet.SHIPS)),
    ):
        if given is not None and sheet not in owners:
            raise BadInput(f"{option} is for `{'` or `'.join(owners)}`, not `{sheet}`. Leave it out.")
    out = out or Path(f"{sheet}.pdf")
    if out.suffix.lower() != ".pdf":
        raise BadInput(f"--out names the PDF to write, and {out} is not one. Give a name that ends in .pdf.")
    try:
        Path(source or "").exists()
    except OSError as error:
        raise BadInput(f"Cannot read {str(source)[:200]}: {error.strerror}. Check the path.") from None
    if not 1 <= (times := 1 if enlarge is None else enlarge) <= MOST_ENLARGED:
        raise BadInput(f"--enlarge cannot be {times:g}. Give a number from 1 to {MOST_ENLARGED}.")
    document = Document(paper)
    match sheet:
        case Sheet.KIT:
            print_kit(document, enlarged(_kit(source or "prussian"), times), copies)
        case Sheet.MAP:
            print_map(document, *_map(source, map_width_mm))
        case Sheet.DICE:
            side_mm = FACE_MM if die_mm is None else _within("--die-mm", die_mm, *DIE_LIMITS_MM)
            print_dice(document, load_rules("reisswitz", tables).tables, side_mm)
        case Sheet.PEGBOARD:
            print_pegboard(document)
        case Sheet.CALIBRATION:
            print_calibration(document)
        case Sheet.CORNERS:
            print_corners(document)
        case Sheet.SHIPS:
            print_ship_cards(document, *_naval(source), times)
        case Sheet.TARGETS:
            print_ship_targets(document, _naval(source)[0])
    document.save(out)
    pages = f"{document.pages} {paper.capitalize()} page{'s' if document.pages > 1 else ''}"
    print(*document.warnings, f"Wrote {out}: {pages}. Print at 100%, and measure the rulers.", sep="\n")


def _kit(source: str) -> Kit:
    try:
        path = find_kit(source)
    except BadInput:
        if source.lower() not in built_in():
            raise
        return read_scenario(built_in()[source.lower()]).kit
    return read_kit(path)


def _naval(source: str | None) -> tuple[Sea, str]:
    """A scenario as it opens, and its name."""
    scenario = read_scenario(find_scenario(source or "the-narrows"))
    game = scenario.game
    if not isinstance(game.rules, pratt.Rules):
        raise BadInput(f"That scenario is for {game.rules.info.title}, which has no ships. Name one of Pratt's game.")
    return Sea(replayed(blank(game), [scenario.opening]).world, game.rules.tables), game.setup.name


def _map(source: str | None, width_mm: float | None) -> tuple[str, Path, float]:
    """A map's name, its picture and its width."""
    if source is None:
        raise BadInput(f"Name a picture, a scenario's file, or a built-in scenario: {', '.join(built_in())}.")
    path = Path(source)
    if path.is_dir() or path.suffix.lower() == ".toml" or (source.lower() in built_in() and not path.exists()):
        if width_mm is not None:
            raise BadInput("A scenario sets its map's width, and every range depends on it. Leave out --map-width-mm.")
        scenario = read_scenario(find_scenario(source))
        return scenario.game.setup.name, scenario.map_path, scenario.game.setup.width_mm
    try:
        found = find_map(source)
    except BadInput as error:
        raise BadInput(f"{error} For a built-in scenario, {hint(source, list(built_in()))}") from None
    if (width_mm := found.width_mm if width_mm is None else width_mm) is None:
        raise BadInput("A picture does not say how large the map is. Give its width with --map-width-mm.")
    return path.stem, found.picture, _within("--map-width-mm", width_mm, *WIDTH_LIMITS_MM)


def _within(option: str, value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise BadInput(f"{option} cannot be {value:g}. Give millimetres, from {least:g} to {most:g}.")
    return value
