"""Reading the tables: exact figures, citations, and a check of what a club has entered."""

import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from companion.errors import BadInput
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import Provenance
from companion.game.values import Json

ARTICLE = Provenance(mark="sourced", source="Robert Mosher's article on Totten's Strategos")
DERIVED = ARTICLE.but(mark="derived")
FINEST_FRACTION = 10**7
LONGEST_FRACTION = 9999
MOST_DICE = 3

_NUMBER = r"\d{1,6}(?:\.\d{1,6}|/[1-9]\d{0,5})?"
_TERM = r"[1-9]\d{0,5}"
FORMS = {
    "fraction": (_NUMBER, 'a fraction in quotes, such as "7/8"'),
    "ratio": (f"{_TERM}:{_TERM}", 'a ratio in quotes, such as "3:2"'),
    "faces": (r"(?=.*[FO])[FO-]{6}", 'six of F, O and -, not all blank, such as "OOFFF-"'),
    "rest": ("routed|scattered", '"routed" or "scattered"'),
}
FORM_OF_KEY = {"times": "fraction", "within": "fraction", "taken": "fraction", "odds": "ratio"}
FORM_OF_FIGURE = {
    "fraction": ("multiplier.", "fire.grades", "fire.columns", "fire.killed", "fire.wild", "piece.removed-at"),
    "ratio": ("success.", "possibility.", "attempt.each-fifth-lost"),
}


@lru_cache(1024)
def exact(value: float | str) -> Fraction:
    """7/8 or 1/15 again, from the decimal that it was read as."""
    if isinstance(value, str):
        return Fraction(value.replace(":", "/"))
    simple = Fraction(value).limit_denominator(FINEST_FRACTION)
    return simple if math.isclose(simple, value, rel_tol=1e-14) else Fraction(str(value))


def nearest(value: Fraction) -> int:
    """Halves go up."""
    return math.floor(value + Fraction(1, 2))


def plain(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def written(value: Fraction) -> str:
    return str(value) if max(value.as_integer_ratio()) <= LONGEST_FRACTION else f"{float(value):.6g}"


def counted(count: float, one: str, many: str | None = None) -> str:
    return f"{count:g} {one if count == 1 else many or one + 's'}"


def spaced(name: str) -> str:
    return name.replace("-", " ")


def as_quoted(figure: Figure, quoted: bool) -> Provenance:
    """A cell that the article quotes is history, although the table around it is not. A club's table is its own."""
    return ARTICLE if quoted and figure.source_key else figure


def case_of_the_book(tables: Tables, letter: str, number: int) -> tuple[dict[str, Json], Figure] | None:
    figure = tables[f"book.table-{letter}"]
    return next(((row, figure) for row in figure.value if row["case"] == number), None)


def unknown_case(letter: str, number: int) -> BadInput:
    return BadInput(
        f"Case {number} of Table {letter.upper()} is not known. Enter it from the book as `book.table-{letter}`, "
        "or give its figure yourself."
    )


def check(tables: Tables) -> None:
    for path, figure in tables.items():
        whole = next((form for form, starts in FORM_OF_FIGURE.items() if path.startswith(starts)), None)
        for form, text in _texts(figure.value, whole):
            if not re.fullmatch(FORMS[form][0], text, re.ASCII):
                raise BadInput(f"`{path}` has {text[:40]!r}. Write {FORMS[form][1]}.")
    for path, (holds, cure) in _DEMANDS.items():
        if not holds(tables[path].value):
            raise BadInput(f"`{path}` cannot be played as it is. {cure}")


def _texts(value: Json, form: str | None) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and form:
        yield form, value
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from _texts(part, form or FORM_OF_KEY.get(key, key if key in FORMS else None))
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part, form)


def _can_be_thrown(rows: Json) -> bool:
    return bool(rows) and all(
        row["dice"] in range(1, MOST_DICE + 1) and row["total"] in range(int(row["dice"]), 6 * int(row["dice"]) + 1)
        for row in rows
    )


_DEMANDS: dict[str, tuple[Callable[[Json], bool], str]] = {
    "odds.table-j": (lambda rows: any(exact(row["odds"]) == 1 for row in rows), "Give it a row for 1:1."),
    "odds.table-k": (_can_be_thrown, f"Give each row up to {MOST_DICE} dice, and a total that they can show."),
    "slope.speed": (bool, "Give it a row."),
    "battery.efficiency": (lambda rows: any(not row["lost"] for row in rows), "Give it a row for no men lost."),
    "melee.pursuit": (lambda rows: all(exact(row["taken"]) <= 1 for row in rows), "No more than all can be taken."),
    "fire.killed": (lambda share: exact(share) <= 1, "No more than all can be killed."),
    "piece.removed-at": (lambda share: 0 < exact(share) <= 1, "Give a share above 0, and at most 1."),
    "men.artillery": (bool, "Give a battery some men."),
}
