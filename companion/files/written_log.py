"""The rolls and notes of a past game, as somebody has typed them into a spreadsheet."""

import re

from pydantic import Field

from companion.errors import BadInput
from companion.game.commanding.commands import Faces
from companion.game.ruling import cells
from companion.game.values import Value, parse

MOST_ENTRIES = 10_000
_HEADINGS = {
    "turn": {"turn", "move", "turn number", "turn no"},
    "dice": {"dice", "die", "roll", "rolls", "throw", "throws", "faces"},
    "note": {"note", "notes", "text", "remark", "remarks", "comment", "comments"},
    "side": {"side", "seat", "player", "who"},
}


class LogEntry(Value):
    turn: int = Field(ge=1, le=100_000)
    dice: Faces = ()
    note: str = Field("", max_length=4000)
    side: str = Field("", max_length=100)

    @property
    def text(self) -> str:
        rolled = f"Rolled {', '.join(map(str, self.dice))}." if self.dice else ""
        return " ".join(filter(None, [self.side and f"{self.side}:", rolled, self.note]))


def read_written_log(text: str, name: str) -> list[LogEntry]:
    """A row with no turn is of the turn above it."""
    rows = cells.rows(text)
    header = next((row for row in rows if "turn" in (found := _columns(row)) and found.keys() & {"dice", "note"}), None)
    if header is None:
        raise BadInput(f"{name} has no headings. Give it a column `turn`, and one for `dice` or `note` or both.")
    if len(rows) > MOST_ENTRIES:
        raise BadInput(f"{name} has over {MOST_ENTRIES:,} rows. Shorten it.")
    columns, entries, turn = _columns(header), [], None
    for row in rows[rows.index(header) + 1 :]:
        if row.cells == header.cells:
            continue
        where = f"{name}, line {row.line}"
        if len(row.cells) > len(header.cells):
            raise BadInput(f"{where} has more cells than there are headings. Put a text with commas in quotes.")
        given = {key: row.cell(column) for key, column in columns.items()}
        turn = _turn(given["turn"], where) if given["turn"] else turn
        if (dice := _dice(given.get("dice", ""), where)) or given.get("note"):
            if turn is None:
                raise BadInput(f"{where} has no turn. Give its number.")
            entries.append(parse(LogEntry, given | {"turn": turn, "dice": dice}, where))
    if not entries:
        raise BadInput(f"{name} has no rolls or notes under its headings. Add some, or leave the log out.")
    return entries


def _columns(row: cells.Row) -> dict[str, int]:
    words = [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in row.cells]
    return {key: n for n, word in reversed(list(enumerate(words))) for key, known in _HEADINGS.items() if word in known}


def _turn(cell: str, where: str) -> int:
    number = cells.number(re.sub(r"(?i)^(turn|move|t)\s*", "", cell), whole=True)
    if number is None or not number.is_integer():
        raise BadInput(f"{where}: the turn is {cell[:40]!r}. Write a whole number.")
    return int(number)


def _dice(cell: str, where: str) -> list[int]:
    cell = re.sub(r"^(\d+)[.,]0+$", r"\1", cell.removeprefix("'"))
    faces = [] if cell in ("-", "–") else [word for word in re.split(r"[\s,;+&]+|\band\b", cell) if word]
    if not all(re.fullmatch(r"[0-9]{1,3}", face) for face in faces):
        raise BadInput(f"{where}: the dice are {cell[:40]!r}. Write the faces with spaces between them, as in `3 5`.")
    return [int(face) for face in faces]
