"""The part of a pasted sheet that is the table, turned so that its throws run down the side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.errors import BadInput
from companion.game.ruling import cells
from companion.rules.free.fights.throws import span_of

LONGEST_CELL = 200
_HEADS_THE_THROWS = re.compile(r"(?:die|dice|throw|roll|die roll|\d*[dw]\d+)(?: ?\(.*\))?", re.IGNORECASE)


@dataclass(frozen=True)
class Typed:
    line: int
    text: str


def grid(rows: Sequence[cells.Row]) -> tuple[str, list[list[Typed]]]:
    """The title, and the headings and rows with the throws down the side. Notes beneath are passed over."""
    rows = _throws_first(rows)
    wide = [n for n, row in enumerate(rows) if len(row.cells) > 1]
    if not wide:
        raise BadInput(
            f"Line {rows[0].line if rows else 1} has no columns. Copy the table's cells from the spreadsheet, "
            "or put a semicolon between them."
        )
    first = next((n for n, row in enumerate(rows) if n > wide[0] and span_of(row.cells[0])), None)
    across = next((n for n in wide if len(rows[n].cells) > 2 and all(map(span_of, rows[n].cells[1:]))), None)
    if first is None and across is not None:
        kept = [row for row in rows[across:] if len(row.cells) > 1]
        return _title(rows[:across]), [list(column) for column in zip(*_padded(kept), strict=True)]
    if span_of(rows[wide[0]].cells[0]):
        raise BadInput(
            f"Line {rows[wide[0]].line} is a throw, with no headings above it. Add a row that names the columns."
        )
    # A row of results whose throw cannot be read is no heading, and must not be passed over as a title.
    widest = max(len(row.cells) for row in rows[:first])
    named = (n for n in wide if _HEADS_THE_THROWS.fullmatch(rows[n].cells[0]) and len(rows[n].cells) == widest)
    head = next(named, next(n for n in wide if len(rows[n].cells) == widest))
    body = [row for row in rows[head + 1 :] if len(row.cells) > 1 or span_of(row.cells[0])]
    body = [row for row in body if row.cells != rows[head].cells]
    if not body:
        raise BadInput(f"Line {rows[head].line} has headings, with no throws beneath. Add a row for each throw.")
    return _title(rows[:head]), _padded([rows[head], *body])


def _throws_first(rows: Sequence[cells.Row]) -> Sequence[cells.Row]:
    for at, row in enumerate(rows):
        if named := [n for n, cell in enumerate(row.cells) if _HEADS_THE_THROWS.fullmatch(cell)]:
            n, below = named[0], rows[at + 1 :]
            if n == 0 or not (below and span_of(below[0].cell(n))):
                break
            moved = (cells.Row(one.line, (one.cell(n), *one.cells[:n], *one.cells[n + 1 :])) for one in rows[at:])
            return [*rows[:at], *moved]
    return rows


def _title(rows: Sequence[cells.Row]) -> str:
    return ", ".join(filter(None, rows[0].cells)) if rows else ""


def _padded(rows: Sequence[cells.Row]) -> list[list[Typed]]:
    # Where headings are merged over a text and its loss, the last of them is wider than it looks.
    width = len(rows[0].cells) + ("" in rows[0].cells[1:])
    for row in rows:
        if len(row.cells) > width:
            raise BadInput(
                f"Line {row.line} has {len(row.cells)} cells, and the headings on line {rows[0].line} only {width}. "
                "Name every column, and put a cell that holds the separator in quotation marks."
            )
        if max(map(len, row.cells)) > LONGEST_CELL:
            raise BadInput(f"Line {row.line} has a cell of over {LONGEST_CELL} characters. Shorten it.")
    return [[Typed(row.line, row.cell(n)) for n in range(width)] for row in rows]
