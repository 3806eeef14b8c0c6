"""Rates of march for a game with no tables. The ground is left to the umpire."""

from companion.game.field.units import Unit
from companion.game.ruling.tables import Tables

MOUNTED_KINDS = frozenset({"cavalry", "commander", "patrol"})
ON_FOOT, MOUNTED = ("march", "quick"), ("march", "quick", "trot", "gallop")


def paces(unit: Unit) -> tuple[str, ...]:
    if not unit.has_eyes:
        return ()
    return MOUNTED if unit.kind in MOUNTED_KINDS else ON_FOOT


def rate(unit: Unit, pace: str, tables: Tables) -> float:
    return float(tables[f"pace.{pace}"].value) if pace in paces(unit) else 0.0
