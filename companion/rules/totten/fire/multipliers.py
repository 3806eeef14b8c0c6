"""Table R, gone through head by head."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Provenance, number
from companion.rules.totten.book import ARTICLE, case_of_the_book, exact, spaced, unknown_case
from companion.rules.totten.fire.arguments import CASES, HEADS, SIZE_CASE, TIME_CASE, Fire


class Multiplier(NamedTuple):
    head: str
    name: str
    times: Fraction
    by: Provenance


def multipliers(args: Fire, tables: Tables) -> list[Multiplier]:
    order = [*HEADS, "Table R", "Estimate", "Umpire's"]
    return sorted([*_cases(args, tables), *_measures(args, tables)], key=lambda one: order.index(one.head))


def _cases(args: Fire, tables: Tables) -> Iterator[Multiplier]:
    named = set(args.conditions)
    for case in dict.fromkeys(args.cases):
        if case in CASES:
            named.add(CASES[case])
        elif case in (SIZE_CASE, TIME_CASE):
            continue
        elif found := case_of_the_book(tables, "r", case):
            yield Multiplier("Table R", f"case {case}, {found[0]['name']}", exact(found[0]["times"]), found[1])
        else:
            raise unknown_case("r", case)
    for head, conditions in HEADS.items():
        for name in filter(named.__contains__, conditions):
            figure = tables[f"multiplier.{name}"]
            yield Multiplier(head, spaced(name), exact(figure.value), figure)


def _measures(args: Fire, tables: Tables) -> Iterator[Multiplier]:
    given, what = (args.guns, "guns") if args.by_guns else (args.men, "men")
    standard = tables["battery.guns" if args.by_guns else "fire.men-firing"]
    if given not in (None, standard.value):
        size = exact(given) / exact(standard.value)
        yield Multiplier("Size of unit", f"{number(given or 0)} {what} for {number(standard.value)}", size, standard)
    if args.minutes != 1:
        yield Multiplier("Time", f"{number(args.minutes)} minutes", exact(args.minutes), ARTICLE)
    if args.efficiency != 1:
        yield Multiplier("Efficiency", "the crews that are left", exact(args.efficiency), tables["battery.efficiency"])
    if args.estimate is not None and args.range is not None:
        yield _estimate(args.estimate, args.range, tables)
    yield from (Multiplier("Umpire's", "his own", exact(factor), BY_THE_UMPIRE) for factor in args.factors)


def _estimate(guessed: float, yards: float, tables: Tables) -> Multiplier:
    error, name = abs(exact(guessed) - exact(yards)), f"{number(guessed)} yards for {number(yards)}"
    figure, wild = tables["fire.estimate"], tables["fire.wild-estimate"]
    for row in sorted(figure.value, key=lambda row: exact(row["within"])):
        if error <= exact(row["within"]) * exact(yards):
            return Multiplier("Estimate", f"{name}, within {row['within']}", exact(row["times"]), figure)
    return Multiplier("Estimate", f"{name}, far out", exact(wild.value), wild)
