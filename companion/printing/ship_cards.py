"""For Pratt's game: each ship's card with its damage sheet, the wall charts, and the rules that go on the floor."""

from collections.abc import Sequence
from functools import partial

from companion.game.field.units import Unit
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import number
from companion.printing.document import Document
from companion.printing.flow import Flow
from companion.printing.lettering import shortened, wrapped
from companion.printing.pen import BLACK, SMALL_MM, TEXT_MM, Box, Pen
from companion.rules.pratt.damage.chart import BANDS
from companion.rules.pratt.damage.tracks import HARMS, Track, label
from companion.rules.pratt.fleet.particulars import SECTIONS, batteries, in_words
from companion.rules.pratt.fleet.sheet import Sheet
from companion.rules.pratt.fleet.ships import fleet, in_public
from companion.rules.pratt.sea import HALF_MOVES, Sea

CARD = Box(0, 0, 180, 74)
_CELL_MM, _LINE_MM, _INSET_MM = 6.0, 4.4, 4.0
_SIGNS = {"sourced": "", "derived": " †", "reconstructed": " *"}


def title_of(document: Document, ship: Unit) -> str:
    return f"{document.name(ship.name)}, {in_public(ship)}"


def print_ship_cards(document: Document, sea: Sea, name: str, times: float) -> None:
    flow = Flow(document, f"Ship cards: {name}")
    for ship in fleet(sea.world):
        sheet = sea.sheet(ship)
        flow.cutouts("", (CARD.width, CARD.height), [partial(_card, document.pen, title_of(document, ship), sheet)])
    _measures(document.pen, flow, sea, times)
    _wall_charts(document, sea.tables)


def _card(pen: Pen, title: str, sheet: Sheet) -> None:
    built, width_mm = sheet.built, CARD.width - 2 * _INSET_MM
    pen.outline(CARD.corners)
    pen.text(shortened(title, 4.5, width_mm - 45, bold=True), (_INSET_MM, 8), 4.5, bold=True)
    pen.text(f"Value {sheet.full_value:,.0f}", (CARD.right - _INSET_MM, 8), 4.5, "right", bold=True)
    positions = ", ".join(f"{one.guns} × {number(one.calibre)} {one.section}" for one in built.mounts()) or "none"
    particulars = (
        f"{number(built.speed)} knots, {built.tons:,.0f} tons. Turns {number(sheet.turn_deg)}° in a half-move. "
        f"Belt {number(built.belt)}, deck {number(built.deck)} and gun positions {number(built.turret)} inches.",
        f"Guns: {in_words(batteries(built.guns))}. Tubes: {built.tubes}. Mines: {built.mines}. "
        f"Aircraft: {built.aircraft}.",
        f"Gun positions: {positions}.",
    )
    lines = [line for text in particulars for line in wrapped(text, TEXT_MM, width_mm)]
    for n, line in enumerate(lines[:5]):
        pen.text(line, (_INSET_MM, 14 + n * _LINE_MM))
    for row, section in enumerate(SECTIONS):
        top_mm = 41 + row * (_CELL_MM + 1.5)
        pen.text(section.capitalize(), (_INSET_MM, top_mm + 4.2))
        for column, harm in enumerate(HARMS):
            left_mm = 26 + column * 76
            if row == 0:
                pen.text(harm.capitalize(), (left_mm, top_mm - 1.5), bold=True)
            _track(pen, sheet.tracks[harm, section], left_mm, top_mm)
    blanks = "Speed now ______   Torpedoes fired ______   Paravanes from move ______   Repair points ___________"
    pen.text(blanks, (_INSET_MM, CARD.bottom - 4))


def _track(pen: Pen, track: Track, left_mm: float, top_mm: float) -> None:
    cell_mm = min(_CELL_MM, 72 / len(track.numbers))
    for n, figure in enumerate(track.numbers):
        cell = Box(left_mm + n * cell_mm, top_mm, cell_mm, _CELL_MM)
        pen.outline(cell.corners, BLACK)
        pen.text(label(figure), (cell.left + cell_mm / 2, top_mm + 4.2), align="centre")


def _measures(pen: Pen, flow: Flow, sea: Sea, times: float) -> None:
    """For ground so many times as large as the chart, if the page can hold them."""
    knot_mm = times * sea.mm(sea.figure("steaming.yards-a-knot")) / len(HALF_MOVES)
    strip_mm, knots = times * sea.mm(sea.figure("torpedo.yards-a-move")), 40
    if flow.holds((strip_mm, 6)):
        strip = partial(pen.outline, Box(0, 0, strip_mm, 6).corners)
        flow.cutouts("Torpedo strips: a move's run", (strip_mm, 6), [strip] * 4)
    else:
        flow.paragraph(f"Cut each torpedo strip {strip_mm:,.0f} mm long.")
    if flow.holds((knots * knot_mm + 8, 12)):
        flow.cutouts("A half-move, in knots", (knots * knot_mm + 8, 12), [partial(_rule, pen, knots, knot_mm)] * 2)
    else:
        flow.paragraph(f"In a half-move a ship goes {number(knot_mm)} mm for each knot.")


def _rule(pen: Pen, knots: int, knot_mm: float) -> None:
    pen.outline(Box(0, 0, knots * knot_mm + 8, 12).corners)
    for n in range(knots + 1):
        pen.line((4 + n * knot_mm, 0), (4 + n * knot_mm, 3 if n % 5 else 5))
        if n % 5 == 0:
            pen.text(str(n), (4 + n * knot_mm, 8.5), SMALL_MM, "centre")


def _wall_charts(document: Document, tables: Tables) -> None:
    flow = Flow(document, "Wall charts")
    flow.paragraph("A plain figure is from Pratt's article. † is derived from it, and * is reconstructed.")
    inches = [number(one) for one in tables["chart.bands"].value.values()]
    rows = [["Fires or leaks", f"under {inches[0]} in", *(f"from {one}" for one in inches), "Torpedo"]]
    for ship, column in tables["chart.columns"].value.items():
        cells = [tables[f"chart.{column}.{band}"] for band in BANDS]
        leaks, fires = (tables[f"chart.{column}.torpedo-{harm}"] for harm in ("leaks", "fires"))
        torpedo = f"{'-'.join(map(number, leaks.value))} leaks, {number(fires.value)} fires"
        sign = partial(_sign_in_the_chart, ship)
        shells = (number(cell.value) + sign(band, cell) for band, cell in zip(BANDS, cells, strict=True))
        rows.append([ship.capitalize(), *shells, torpedo + sign("torpedo", leaks)])
    _table(document.pen, flow, rows, (28, 22, 20, 20, 20, 20, 50))
    rows = [["Number", "Fires amidships", "Fires aft", "Leaks amidships", "Leaks aft"]]
    for figure in range(1, 8):
        tracks = [Track(tables, "destroyer", harm, where) for harm in HARMS for where in ("amidships", "aft")]
        rows.append([str(figure), *(_effect(track, figure) for track in tracks)])
    _table(document.pen, flow, rows, (16, 56, 40, 30, 38))
    flow.paragraph("Forward is as aft, but her steering is not hurt. Damage beyond an end's track passes amidships. *")


def _sign_in_the_chart(ship: str, band: str, cell: Figure) -> str:
    told_of = ship == "destroyer" or (ship, band) == ("gunboat", "light")
    if cell.source_key != "pratt" or told_of:
        return _SIGNS[cell.mark]
    return _SIGNS["derived" if ship == "leader" else "reconstructed"]


def _effect(track: Track, figure: int) -> str:
    if figure not in track.numbers:
        return ""
    struck = Track(track.tables, track.ship, track.harm, track.section, track.numbers.index(figure) + 1)
    return struck.in_words() + _SIGNS[struck.row.mark] if struck.row else "none *"


def _table(pen: Pen, flow: Flow, rows: Sequence[Sequence[str]], widths_mm: Sequence[float]) -> None:
    def draw(cells: Sequence[list[str]], bold: bool) -> None:
        pen.line((0, 0), (sum(widths_mm), 0))
        for column, lines in enumerate(cells):
            for n, line in enumerate(lines):
                pen.text(line, (sum(widths_mm[:column]), 4.5 + n * _LINE_MM), bold=bold)

    for row in rows:
        cells = [wrapped(text, TEXT_MM, width - 1) for text, width in zip(row, widths_mm, strict=True)]
        flow.cutouts("", (sum(widths_mm), max(map(len, cells)) * _LINE_MM), [partial(draw, cells, row is rows[0])])
    flow.paragraph("")
