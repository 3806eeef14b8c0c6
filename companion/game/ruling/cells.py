"""Text pasted from a spreadsheet, or saved from one, as rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from companion.errors import BadInput

SEPARATORS = "\t;|,"
"""Where two fit alike the earlier wins, since a comma may also be a decimal mark or part of a sentence."""
LINES_SAMPLED = 200
_DECLARED = re.compile(r'"?sep=(.)"?[ \t;,]*$', re.IGNORECASE | re.MULTILINE)
_UNSEEN = re.compile("[\ufeff\u200b\x00\x1a]")
_RULED_OFF = re.compile(r":?-{3,}:?|```\w*")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLAIN = re.compile(r"[+-]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    """Where it begins in the text, from 1."""
    cells: tuple[str, ...]
    """Stripped, and without the empty ones at the row's end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def rows(text: str) -> list[Row]:
    """The rows that hold anything, less any empty margin on the left. A title is a row like any other."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", re.sub(r"\r+\n?", "\n", text)))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        sample = "\n".join(text.strip("\n").split("\n")[:LINES_SAMPLED])
        separator = max(SEPARATORS, key=lambda one: _fit(sample, one))
    found = _split(text, separator)
    margin = min(
        (next(n for n, cell in enumerate(row.cells) if cell) for row in found if len(row.cells) > 1), default=0
    )
    return [Row(row.line, row.cells[margin:] if len(row.cells) > 1 else row.cells) for row in found]


def number(cell: str, *, whole: bool = False) -> float | None:
    """None if the cell is no number. `1,200` and `1.200` are 1200 if it counts `whole` things, and otherwise 1.2."""
    cell = cell.replace("\N{MINUS SIGN}", "-").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").removeprefix("'")
    if (grouped := _GROUPED.fullmatch(cell)) and (whole or not _PLAIN.fullmatch(cell)):
        cell = cell.replace(grouped[1], "")
    return float(cell.replace(",", ".")) if _PLAIN.fullmatch(cell) else None


def _fit(sample: str, separator: str) -> int:
    """How many rows it divides, and how many of them alike."""
    widths = Counter(len(row.cells) for row in _split(sample, separator, whole=False) if any(row.cells[:-1]))
    return widths.total() + max(widths.values(), default=0)


def _split(text: str, separator: str, *, whole: bool = True) -> list[Row]:
    # The extra line shows whether the last quotation mark was ever closed.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=separator != " ")
    found, line, last = [], 1, list[str]()
    try:
        for last in reader:
            cells = [" ".join(cell.split()) for cell in last]
            while cells and not cells[-1]:
                cells.pop()
            if not all(_RULED_OFF.fullmatch(cell) for cell in cells if cell):
                found.append(Row(line, tuple(cells)))
            line = reader.line_num + 1
    except csv.Error:
        if whole:
            raise BadInput(f"Line {line} has a cell that is far too long. Paste only the table's cells.") from None
    if whole and last and found:
        raise BadInput(
            f'Line {found[-1].line} opens a quotation mark (") and never closes it. Close it or take it out.'
        )
    return found
