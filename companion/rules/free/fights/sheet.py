"""A club's table as it is pasted from a spreadsheet: a row for each throw, and a named column for each case."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from companion.errors import BadInput
from companion.game.ruling import cells
from companion.game.ruling.working import number
from companion.game.values import Value
from companion.rules.free.fights.grid import Typed, grid
from companion.rules.free.fights.outcome import (
    FIGURE,
    PARTIES,
    Measure,
    in_words,
    measure_in,
    pace_length,
    read_outcomes,
)
from companion.rules.free.fights.throws import Dice, Span, dice_for, span_of

MOST_COLUMNS = 40
MOST_ROWS = 200
_LOSS_WORD = re.compile(r"\b(?:loss|losses|lost|casualties|men|steps?)\b|%")
_FILLER = re.compile(rf"{_LOSS_WORD.pattern}|\b(?:{'|'.join(PARTIES)})(?:'?s)?\b|\b(?:in|of|to)\b")
_NOTES = re.compile(r"(?:note|comment|remark)s?", re.IGNORECASE)
_NOTHING = re.compile(r"[-\N{EN DASH}\N{EM DASH}.]*|none|nil|n/a", re.IGNORECASE)


class Cell(Value):
    text: str
    does: str
    """What was understood of it, in the words of a free ruling."""


class Column(Value):
    name: str
    paces: float | None = None
    """The longest range that it serves, if the columns are ranges."""
    cells: tuple[Cell, ...]


class Sheet(Value):
    title: str
    dice: Dice
    throws: tuple[Span, ...]
    columns: tuple[Column, ...]


def read_sheet(text: str) -> Sheet:
    title, (head, *body) = grid(cells.rows(unicodedata.normalize("NFKC", text)))
    if len(head) - 1 > MOST_COLUMNS or len(body) > MOST_ROWS:
        raise BadInput(f"A table holds at most {MOST_COLUMNS} columns and {MOST_ROWS} rows. Divide this one.")
    throws = sorted(((_span(row[0]), row) for row in body), key=lambda one: one[0])
    dice, spans = dice_for(f"{head[0].text} {title}", head[0].line, [(row[0].line, span) for span, row in throws])
    usual = measure_in(f"{head[0].text} {title}") or "men"
    columns = [_column(head, [row for _, row in throws], group, usual) for group in _groups(head, body)]
    if not columns:
        raise BadInput(f"Line {head[0].line} names no column but that of the throws. Add one for the results.")
    if twice := [name for name, count in Counter(one.name.casefold() for one in columns).items() if count > 1]:
        raise BadInput(f"Line {head[1].line} names the column {twice[0]!r} twice. Give each its own name.")
    return Sheet(title=title[:100], dice=dice, throws=spans, columns=_with_ranges(columns, head[0].text))


def _span(label: Typed) -> Span:
    if span := span_of(label.text):
        return span
    if re.fullmatch(r"\d+[-./ ]+[^\W\d]{3,9}\.?(?:[- ]\d+)?|[^\W\d]{3,9}[- ]\d+|\d+[-./]\d+[-./]\d+.*", label.text):
        raise BadInput(
            f"Line {label.line} has {label.text[:40]!r} for its throw: the spreadsheet has made a date of it. "
            "Write it like `1 to 2`."
        )
    raise BadInput(f"Line {label.line} has {label.text[:40]!r} for its throw. Write a face or a range: 3, 1-2 or 6+.")


def _groups(head: Sequence[Typed], body: Sequence[Sequence[Typed]]) -> list[list[int]]:
    """The columns of the spreadsheet that make each of the table's: a text may have its loss beside it."""
    groups: list[list[int]] = []
    for n, heading in enumerate(head[1:], 1):
        texts = groups and any(re.search(r"[^\W\d]", row[groups[-1][0]].text) for row in body)
        if texts and _heads_a_loss(heading.text, head[groups[-1][0]].text):
            groups[-1].append(n)
        elif heading.text:
            groups.append([n])
        elif any(row[n].text for row in body):
            raise BadInput(f"Line {heading.line} has no name for column {n + 1}. Give it one.")
    return [group for group in groups if not _NOTES.fullmatch(head[group[0]].text)] or groups


def _heads_a_loss(heading: str, before: str) -> bool:
    """`Near losses` does after `Near`, and `Men in cover` does not after `Men in the open`."""
    rest = heading.lower().replace(before.lower(), "")
    return not heading or (_LOSS_WORD.search(rest) is not None and not re.search(r"\w", _FILLER.sub("", rest)))


def _column(head: Sequence[Typed], body: Sequence[Sequence[Typed]], group: Sequence[int], usual: Measure) -> Column:
    name = head[group[0]].text
    return Column(name=name, cells=tuple(_cell(name, [(head[n], row[n]) for n in group], usual) for row in body))


def _cell(column: str, parts: Sequence[tuple[Typed, Typed]], usual: Measure) -> Cell:
    (heading, first), *losses = parts
    try:
        texts = [_text(first.text), *(_loss(beside.text, _text(loss.text), usual) for beside, loss in losses)]
        text = ", ".join(filter(None, texts))
        return Cell(text=text, does=in_words(read_outcomes(text, measure_in(heading.text) or usual)))
    except BadInput as fault:
        raise BadInput(f"Line {first.line}, under {column[:40]!r}: {fault}") from None


def _text(cell: str) -> str:
    if re.fullmatch(r"#[\w/]+[!?]?", cell):
        raise BadInput(f"The spreadsheet shows the error {cell}. Mend it there.")
    if (figure := cells.number(cell)) is not None and "e" in cell.lower():
        return number(figure)
    return "" if _NOTHING.fullmatch(cell) else cell


def _loss(heading: str, cell: str, usual: Measure) -> str:
    if not cell or cells.number(cell) == 0:
        return ""
    text = cell if cells.number(cell) is None else f"{cell.lstrip('-+')} {measure_in(heading) or usual}"
    if not read_outcomes(text, usual):
        raise BadInput(f"{cell[:40]!r} is no loss. Write a figure, or leave the cell empty.")
    whose = re.search("|".join(PARTIES), heading.lower())
    return f"{whose[0]} {text}" if whose else text


def _with_ranges(columns: Sequence[Column], corner: str) -> tuple[Column, ...]:
    """Columns that end at a figure are ranges, if one of them or the first cell names a unit of distance."""
    ends = {one.name: found for one in columns for found in re.finditer(FIGURE, one.name)}
    named = [*(name[end.end() :] for name, end in ends.items()), *re.findall(r"\w{3,}", corner)]
    scale = next(filter(None, map(pace_length, named)), None)
    limits = {name: cells.number(end[0], whole=True) or 0 for name, end in ends.items()}
    if not scale or len(set(limits.values())) < len(limits):
        return tuple(columns)
    paces = {name: round(limit * scale, 1) for name, limit in limits.items()}
    return tuple(one.but(paces=paces.get(one.name)) for one in columns)
