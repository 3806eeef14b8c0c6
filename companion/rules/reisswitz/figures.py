"""Exact arithmetic on the tables' figures, and the marks of rules that have no figure."""

from fractions import Fraction

from companion.game.ruling.tables import Figure
from companion.game.ruling.working import Provenance, number

LARGEST_DENOMINATOR = 10**6
LARGEST_WRITTEN_DENOMINATOR = 12

ARTICLE = Provenance(mark="sourced", source="Robert Mosher's article on Reisswitz's Kriegsspiel")
DERIVED = ARTICLE.but(mark="derived")
EDITION_E = Provenance(
    mark="sourced", source="an English edition, as copied in exterkamp/kriegsspiel", caveat="second-hand"
)
EDITION_J = EDITION_E.but(source="an English edition, as copied in the Java package ks.common")
REPLICA_DICE = Provenance(mark="sourced", source="Command Post Games, on its replica dice")


def exact(value: float | list[float]) -> Fraction:
    """The number that was meant: 7/6 for the float nearest to it, and for the pair [7, 6]."""
    if isinstance(value, list):
        return exact(value[0]) / exact(value[1])
    if isinstance(value, int):
        return Fraction(value)
    simple = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return simple if float(simple) == value else Fraction(str(value))


def amount(figure: Figure) -> Fraction:
    return exact(figure.value)


def plain(value: Fraction) -> float:
    """As a result or an attribute holds it."""
    return int(value) if value.denominator == 1 else float(value)


def written(value: Fraction) -> str:
    """A factor as the book would print it: 5/4, 2, 0.37."""
    return str(value) if value.denominator <= LARGEST_WRITTEN_DENOMINATOR else number(float(value))


def counted(count: float | Fraction, noun: str, plural: str | None = None) -> str:
    return f"{number(float(count))} {noun if count == 1 else plural or noun + 's'}"


def spaced(name: str) -> str:
    return name.replace("-", " ")
