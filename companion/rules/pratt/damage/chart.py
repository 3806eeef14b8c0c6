"""The first wall chart: the fires and leaks that a hit makes. In 1940 it makes points instead."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from companion.errors import BadInput
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import Result, number
from companion.rules.pratt.fleet.particulars import LARGEST_CALIBRE, Class, Section

TORPEDO, MINE = "torpedo", "mine"
BANDS = ("lightest", "light", "medium", "heavy", "heaviest")
FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
IN_THE_ARTICLE = {("destroyer", "4.7"), ("destroyer", "8"), ("gunboat", "4.7"), ("destroyer", TORPEDO)}
"""The article gives these hits. The rest of their cells is reconstructed."""


def _weapon(given: object) -> str:
    text = str(given).strip().lower()
    if text in (TORPEDO, MINE):
        return text
    try:
        calibre = float(Fraction(text)) if "/" in text else float(text)
    except (ValueError, ZeroDivisionError, OverflowError):
        calibre = 0
    if not 0 < calibre <= LARGEST_CALIBRE:
        raise ValueError(f"give a calibre of up to {LARGEST_CALIBRE} inches, `torpedo` or `mine`")
    return f"{calibre:.12g}"


class Blow(Arguments):
    ship: Class = Field(title="Ship hit")
    weapon: Annotated[str, BeforeValidator(_weapon)] = Field(
        title="Weapon", description="Torpedo, mine, or a calibre such as 4.7."
    )
    pierces: bool = Field(True, title="It pierces")


class Hit(Blow):
    place: Literal["above", "waterline", "below"] = Field("above", title="Against the line")
    section: Section = Field("amidships", title="Section")


class Points(Blow):
    value: Amount | None = Field(None, title="Her full value", description="For a torpedo or mine.")


def weapon_in_words(weapon: str) -> str:
    return weapon if weapon in (TORPEDO, MINE) else f"{weapon}-inch shell"


def damage_in_words(fires: float, leaks: float) -> str:
    counts = ((fires, "fire"), (leaks, "leak"))
    return " and ".join(f"{_vulgar(n)} {name}{'s' * (n > 1)}" for n, name in counts if n) or "no damage"


def _vulgar(count: float) -> str:
    whole, part = divmod(count, 1)
    return f"{int(whole) or ''}{FRACTIONS[part]}" if part in FRACTIONS else number(count)


def hit(args: Hit, desk: Desk) -> Result:
    tables = desk.tables
    column = f"chart.{tables['chart.columns'].value[args.ship]}"
    fires = leaks = 0.0
    if args.weapon in (TORPEDO, MINE):
        holes, burns = tables[f"{column}.torpedo-leaks"], tables[f"{column}.torpedo-fires"]
        leaks = holes.value[args.section == "amidships"]
        desk.note("Leaks", " or ".join(map(number, holes.value)) + f" in a {args.ship}", _cited(holes, args, tables))
        desk.note("Section", f"{args.section}, {number(leaks)}", tables["chart.bands"])
        if args.weapon == TORPEDO:
            fires = burns.value
            desk.note("Fires", number(fires), _cited(burns, args, tables))
    else:
        band = BANDS[sum(float(args.weapon) >= least for least in tables["chart.bands"].value.values())]
        cell = tables[f"{column}.{band}"]
        what = f"a {weapon_in_words(args.weapon)} does {number(cell.value)} to a {args.ship}"
        desk.note("Chart", what, _cited(cell, args, tables))
        if args.place == "above":
            fires = cell.value
        else:
            leaks = cell.value * tables["chart.leaks-as-fires"].value
            desk.note("On or below the line", "leaks in place of fires", tables["chart.leaks-as-fires"])
    if not args.pierces:
        share = tables["chart.unpierced"]
        fires, leaks = fires * share.value, leaks * share.value
        desk.note("Armour", f"not pierced: {damage_in_words(fires, leaks)}", share)
    desk.summary = f"{damage_in_words(fires, leaks).capitalize()} {args.section}."
    return {"fires": fires, "leaks": leaks}


def _cited(cell: Figure, args: Hit, tables: Tables) -> Figure:
    if cell.source_key != "pratt" or (args.ship, args.weapon) in IN_THE_ARTICLE:
        return cell
    shares_the_column = args.ship == "leader" and ("destroyer", args.weapon) in IN_THE_ARTICLE
    return cell.but(mark="derived") if shares_the_column else tables["chart.bands"]


def points(args: Points, desk: Desk) -> Result:
    tables = desk.tables
    if args.weapon in (TORPEDO, MINE):
        if args.value is None:
            raise BadInput(f"A {args.weapon} takes a share of the ship's value. Give her `value`.")
        parts = tables["points.torpedo-one-in"]
        lost = args.value / parts.value
        desk.note(args.weapon.capitalize(), f"{number(args.value)} ÷ {number(parts.value)}", parts)
    else:
        table = tables["points.a-hit"]
        lost = _between(float(args.weapon), table.value)
        desk.note("Points", f"{number(lost)} for a {weapon_in_words(args.weapon)}", table)
        for applies, label, key in (
            (not args.pierces, "Not pierced", "unpierced"),
            (args.ship == "liner", "Merchant hull", "merchant"),
        ):
            if applies:
                lost *= tables[f"points.{key}"].value
                desk.note(label, f"× {number(tables[f'points.{key}'].value)}", tables[f"points.{key}"])
    desk.summary = f"{lost:,.0f} points."
    return {"points": round(lost, 6)}


def _between(calibre: float, rows: list[list[float]]) -> float:
    """Beyond the table's heaviest gun, the points are that gun's."""
    for (small, few), (large, many) in pairwise([[0.0, 0.0], *sorted(rows)]):
        if small < calibre <= large:
            return few + (many - few) * (calibre - small) / (large - small)
    return max(rows)[1]


HIT = Procedure("hit", "A hit", Hit, hit)
POINTS = Procedure("points", "A hit, by the rules of 1940", Points, points)
