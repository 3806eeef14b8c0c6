"""Odds. Every circumstance is a ratio of Blue to Red, and they are compounded by multiplying."""

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import AfterValidator

from companion.errors import Refused

Side = Literal["blue", "red"]
SIDES: tuple[Side, Side] = ("blue", "red")
ENEMY: dict[Side, Side] = {"blue": "red", "red": "blue"}

LARGEST_KEPT_TERM = 10**6

_TERM = r"\s*(\d{1,12}(?:\.\d{1,6}|/[1-9]\d{0,5})?)\s*"


def _ratio(written: str) -> Fraction:
    if not (terms := re.fullmatch(f"{_TERM}:{_TERM}", written, re.ASCII)):
        raise ValueError("write a ratio as Blue:Red, such as 3:2")
    blue, red = Fraction(terms[1]), Fraction(terms[2])
    if not blue or not red:
        raise ValueError("both terms of a ratio must be above zero")
    return blue / red


def _checked(written: str) -> str:
    _ratio(written)
    return "".join(written.split())


Ratio = Annotated[str, AfterValidator(_checked)]


def compound(ratios: Iterable[str]) -> dict[Side, int]:
    """Each side's term of the odds, in lowest terms."""
    odds = math.prod(map(_ratio, ratios), start=Fraction(1))
    return {"blue": odds.numerator, "red": odds.denominator}


def in_small_terms(blue: int, red: int, most: int) -> str:
    """The nearest ratio that favours the weaker side and whose terms are at most `most`, or else n:1."""
    strong, weak = max(blue, red), min(blue, red)
    small = (Fraction(min(strong * lesser // weak, most), lesser) for lesser in range(1, most + 1))
    odds = max(Fraction(strong // weak), *small)
    return "{}:{}".format(*(odds if blue >= red else 1 / odds).as_integer_ratio())


def as_odds(terms: Mapping[Side, int]) -> str:
    return f"{terms['blue']}:{terms['red']}"


def for_side(side: Side, ratio: str) -> str:
    """A ratio in favour of that side, as Blue to Red."""
    return ratio if side == "blue" else ":".join(reversed(ratio.split(":")))


def side_of(name: str) -> Side:
    if side := next((side for side in SIDES if side == name), None):
        return side
    raise Refused("Totten's odds are between Blue and Red. Name troops of one of those sides.")


def storable(odds: str) -> str:
    """Odds that can be given as a ratio again. Phase upon phase, their terms would grow without end."""
    blue, red = map(int, odds.split(":"))
    if max(blue, red) <= LARGEST_KEPT_TERM:
        return odds
    held = min(max(Fraction(blue, red), Fraction(1, LARGEST_KEPT_TERM)), Fraction(LARGEST_KEPT_TERM))
    near = (
        held.limit_denominator(LARGEST_KEPT_TERM) if held < 1 else 1 / (1 / held).limit_denominator(LARGEST_KEPT_TERM)
    )
    return "{}:{}".format(*near.as_integer_ratio())
