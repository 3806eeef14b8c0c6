"""A table of forces as lines whose cells are known by their column's meaning."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from companion.errors import BadInput
from companion.files.forces.words import LEVELS, column_of, plain_words
from companion.files.text import decode_text
from companion.game.ruling.cells import Row, number, rows

HEADING_WITHIN_ROWS = 20
_NOTHING = {"-", "–", "—", "n/a", "na", "none", "null", "nan"}
_SUMS = {"total", "totals", "grand total", "subtotal", "sub total", "sum"}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_YES, _NO = {"yes", "y", "true", "1", "x", "ja", "wahr", "oui"}, {"no", "n", "false", "0", "nein", "falsch", "non"}


@dataclass(frozen=True)
class Line:
    number: int
    cells: Mapping[str, str]
    """By column, without the empty ones."""

    def fault(self, text: str) -> BadInput:
        return BadInput(f"Line {self.number}: {text}")

    def figure(self, column: str, *, whole: bool = False) -> float | None:
        if (cell := self.cells.get(column)) is None:
            return None
        found = number(unicodedata.normalize("NFKC", cell).removesuffix("°").removesuffix("mm").strip(), whole=whole)
        if found is None or (whole and (found % 1 or found < 0)):
            wanted = "whole number" if whole else "number"
            raise self.fault(f"{column.partition('_')[0]} is “{cell[:40]}”. Write a {wanted}, or leave it empty.")
        return int(found) if whole else found

    def switch(self, column: str) -> bool | None:
        if (cell := self.cells.get(column)) is not None and cell.lower() not in _YES | _NO:
            raise self.fault(f"{column.replace('_', ' ')} is “{cell[:40]}”. Write yes or no.")
        return None if cell is None else cell.lower() in _YES


def table_text(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise BadInput("That is a workbook, not text. Copy its cells and paste them, or save it as CSV.")
    return decode_text(data, "That")


def lines_of(text: str) -> tuple[list[Line], list[str]]:
    """The lines under the heading, and remarks on what was passed over."""
    found = rows(text)
    heading = max(found[:HEADING_WITHIN_ROWS], key=lambda row: len(_columns(row)), default=None)
    if heading is None:
        raise BadInput("There is nothing to read. Paste the table's cells, with its row of headings.")
    columns = _columns(heading)
    if not columns.keys() & {"name", "kind", "piece", *LEVELS} or len(columns) < min(2, len(heading.cells)):
        raise BadInput(f"Line {found[0].line} is no row of headings. Put one above it, such as: Side, Name, Kind, Men.")
    remarks = []
    if unread := [cell for n, cell in enumerate(heading.cells) if cell and n not in columns.values()]:
        remarks.append(f"Columns not read: {', '.join(cell[:40] for cell in unread[:10])}.")
    if "name" not in columns and (lowest := next((one for one in reversed(LEVELS) if one in columns), None)):
        columns["name"] = columns.pop(lowest)
    lines, passed = [], []
    for row in found[found.index(heading) + 1 :]:
        cells = {key: cell for key, n in columns.items() if (cell := row.cell(n)) and cell.lower() not in _NOTHING}
        if _columns(row) == _columns(heading):
            continue
        if not cells or plain_words(next(filter(None, row.cells))) in _SUMS or row.cell(0).startswith("#"):
            passed.append(row.line)
        elif len(row.cells) > len(heading.cells) and all(heading.cells):
            raise Line(row.line, cells).fault(
                "it has more cells than there are headings. Put quotation marks round a name that holds a comma, "
                "or give the last column a heading."
            )
        else:
            lines.append(Line(row.line, cells))
    if passed:
        remarks.append(f"Lines passed over: {', '.join(map(str, passed[:20]))}.")
    if not lines:
        raise BadInput(f"There are no troops under the headings in line {heading.line}. Paste their rows too.")
    return lines, remarks


def _columns(row: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for n, cell in enumerate(row.cells):
        if column := column_of(cell):
            columns.setdefault(column, n)
    return columns
