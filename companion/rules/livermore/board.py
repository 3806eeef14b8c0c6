"""The Computing Table: 120 holes, along which a peg multiplies."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from companion.game.ruling.arguments import MORE, Many, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Provenance
from companion.game.values import Json

HOLE_OF_ONE, PRINTED_HOLES = 40, 20
LARGEST_PRODUCT = 1e300
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")

Hole = Annotated[int, Field(ge=0, le=119)]
Factors = Annotated[Many[Positive], Field(title="Your own factors", description="such as 0.7,2")]
Pegged = Annotated[
    Hole | None,
    Field(title="Your own peg", description="Its hole before the dice, from 0 to 119", json_schema_extra=MORE),
]
Numeral = Annotated[
    Annotated[int, Field(ge=1, le=12)] | None,
    Field(title="Numeral over the peg", description="From 1 to 12, read off a real board", json_schema_extra=MORE),
]


def nearest(number: float) -> int:
    """A half rounds up."""
    return math.floor(round(number, 9) + 0.5)


def steps_of(factor: float, tables: Tables) -> int:
    return nearest(tables["board.holes-a-tenfold"].value * math.log10(factor))


def hole_of(number: float, tables: Tables) -> int:
    return HOLE_OF_ONE + steps_of(number, tables)


def printed(hole: int, tables: Tables) -> Figure:
    return tables[f"board.printed.{HOLE_OF_ONE + hole % PRINTED_HOLES}"]


def in_series(hole: int, tables: Tables) -> float:
    """What would be printed at this hole, if the board had no ends."""
    tenfolds = (hole - HOLE_OF_ONE) // PRINTED_HOLES
    return float(Decimal(str(printed(hole, tables).value)).scaleb(min(max(tenfolds, -200), 200)))


def is_on_the_board(hole: int, tables: Tables) -> bool:
    return bool(0 <= hole < tables["board.holes"].value)


def value_at(hole: int, tables: Tables) -> float:
    if is_on_the_board(hole, tables):
        return in_series(hole, tables)
    return float(tables["board.off-the-board"].value["below" if hole < 0 else "above"])


def figure(value: float) -> str:
    """To three figures, since the board's smallest numbers have three decimals."""
    return f"{value:,.0f}" if 1000 <= value < 1e12 else f"{value:.3g}"


class Peg:
    """The black peg on its way, beside the product that plain arithmetic gives."""

    def __init__(self, desk: Desk, hole: int, exact: float, label: str, text: str, by: Provenance) -> None:
        self._desk, self._tables = desk, desk.tables
        self.hole, self.exact = hole, exact
        self.moves: list[dict[str, Json]] = []
        self._record(label, f"{text}: peg in", None, None, by)

    @classmethod
    def at_number(cls, desk: Desk, number: float, label: str, text: str, by: Provenance) -> "Peg":
        return cls(desk, hole_of(number, desk.tables), number, label, text, by)

    @property
    def value(self) -> float:
        return value_at(self.hole, self._tables)

    def multiply(self, label: str, factor: float, by: Provenance) -> int:
        steps = steps_of(factor, self._tables)
        self.advance(label, f"× {figure(factor)}", steps, factor, by)
        return steps

    def multiply_by_each(self, table: str, conditions: Iterable[str]) -> None:
        for name in dict.fromkeys(conditions):
            factor = self._tables[f"{table}.{name}"]
            self.multiply(name.replace("-", " ").capitalize(), factor.value, factor)

    def multiply_by_own(self, factors: Iterable[float]) -> list[int]:
        return [self.multiply("Factor", factor, BY_THE_UMPIRE) for factor in factors]

    def advance(self, label: str, text: str, steps: int, factor: float, by: Provenance) -> None:
        self.hole, self.exact = self.hole + steps, min(self.exact * factor, LARGEST_PRODUCT)
        self._record(label, f"{text}: {steps:+} to", factor, steps, by)

    def reset_by_hand(self, hole: int | None) -> None:
        """The umpire has pegged it himself, and his hole stands in place of the working so far."""
        if hole is not None:
            steps, self.hole = hole - self.hole, hole
            differs = f"{steps:+} from the working" if steps else "as in the working"
            self._record("Your peg", f"{differs}: in", None, steps, BY_THE_UMPIRE)

    def read(self, label: str) -> float:
        tables, beside = self._tables, f"plain arithmetic gives {figure(self.exact)}"
        if is_on_the_board(self.hole, tables):
            self._desk.note(label, f"the board reads {figure(self.value)}; {beside}", printed(self.hole, tables))
        else:
            text = f"the peg has left the board, which counts as {figure(self.value)}; {beside}"
            self._desk.note("Warning", text, tables["board.off-the-board"])
        return self.value

    def numeral(self, read_by_hand: int | None) -> tuple[int, Provenance]:
        """The Roman numeral over the peg, and what that rests on."""
        table, known = self._tables["board.numerals"], self._tables["board.known-numerals"]
        numeral = read_by_hand or 1 + bisect_right(sorted(table.value), self.hole)
        by = BY_THE_UMPIRE if read_by_hand else known if [self.hole, numeral] in known.value else table
        self._desk.note("Numeral", f"{NUMERALS[numeral - 1]} stands over hole {self.hole}", by)
        return numeral, by

    def _record(self, label: str, text: str, factor: float | None, steps: int | None, by: Provenance) -> None:
        move = {"factor": factor, "steps": steps, "hole": self.hole, "value": self.value, "exact": self.exact}
        self.moves.append({"label": label, **move})
        reads = figure(self.value) if is_on_the_board(self.hole, self._tables) else "off the board"
        self._desk.note(label, f"{text} hole {self.hole} ({reads}; exactly {figure(self.exact)})", by, figures=move)
