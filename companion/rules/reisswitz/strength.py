"""What points cost in men and guns, and which piece a unit takes for its losses."""

from collections.abc import Collection
from fractions import Fraction
from typing import Literal

from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import Result
from companion.rules.reisswitz.figures import amount, counted, exact, plain, spaced

Target = Literal["three-ranks", "two-ranks", "skirmishers", "cavalry", "artillery"]
Block = Literal["half-battalion", "squadron", "half-battery", "skirmishers"]
Piece = Literal["full", "five-sixths", "two-thirds", "removed"]

FULL_STRENGTH: dict[Block, str] = {
    "half-battalion": "men.infantry",
    "squadron": "men.cavalry",
    "half-battery": "guns.half-battery",
    "skirmishers": "men.skirmishers",
}
REDUCED: tuple[Piece, ...] = ("two-thirds", "five-sixths")


def full_strength(block: Block, tables: Tables) -> Figure:
    return tables[FULL_STRENGTH[block]]


def cost_of_a_point(target: Target, tables: Tables) -> Fraction:
    """In men, or for artillery in guns."""
    rate = tables[f"points.{target}"].value
    return exact(rate["lost"]) / exact(rate["points"])


def men_or_guns(count: Fraction | float, target: Target) -> str:
    return counted(count, "gun") if target == "artillery" else counted(count, "man", "men")


def losses(points: Fraction, target: Target, desk: Desk) -> Result:
    rate = desk.tables[f"points.{target}"]
    lost = points * cost_of_a_point(target, desk.tables)
    desk.summary = f"{counted(points, 'point')}: {men_or_guns(lost, target)}"
    desk.amount = float(lost), "guns" if target == "artillery" else "men"
    basis = f"{men_or_guns(rate.value['lost'], target)} for {counted(rate.value['points'], 'point')}"
    desk.note("Result", f"{desk.summary} ({spaced(target)}: {basis})", rate)
    return {"men": None, "guns": plain(lost)} if target == "artillery" else {"men": plain(lost), "guns": None}


def piece_for(block: Block, lost: Fraction, options: Collection[str], tables: Tables) -> tuple[Piece, Figure]:
    """The piece for one block's losses, and the figure that decides it."""
    to_the_last = block == "half-battalion" and "fight-to-the-last" in options
    limit = tables[f"piece.{block}.{'last-man' if to_the_last else 'removed'}"]
    if lost >= amount(limit):
        return "removed", limit
    for piece in REDUCED if block == "half-battalion" else ():
        limit = tables[f"piece.{block}.{piece}"]
        if lost >= amount(limit):
            return piece, limit
    return "full", limit
