"""What losses leave of a piece: a company's place on the map, and a battery's crews and horses."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from pydantic import Field

from companion.game.ruling.arguments import MORE, Amount, Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, Provenance, Result, number
from companion.game.values import Json
from companion.rules.totten.book import DERIVED, as_quoted, counted, exact, plain, written
from companion.rules.totten.forces.muster import MACHINE_GUNS, full_horses
from companion.rules.totten.forces.record import Gun
from companion.rules.totten.forces.troops import Troops, strongest, troops_of

NOTHING: Result = dict.fromkeys(("removed", "efficiency", "caissons_lost", "guns_lost", "mobile"))
CREWLESS_FROM = 79
"""Men lost, from which each row of the battery's table is one more gun with no crew."""


class Teams(NamedTuple):
    """What a battery must leave behind if it moves."""

    caissons_lost: int
    guns_lost: int
    mobile: bool


def is_spent(men: float, lost: float, tables: Tables) -> bool:
    return exact(lost) >= exact(men) * exact(tables["piece.removed-at"].value)


def efficiency(men: float, lost: float, tables: Tables) -> tuple[Fraction, Provenance]:
    """A battery of another size loses it in proportion."""
    figure = tables["battery.efficiency"]
    as_if = exact(lost) * exact(tables["men.artillery"].value) / exact(men) if men else math.inf
    row = max((row for row in figure.value if row["lost"] <= as_if), key=lambda row: row["lost"])
    between = figure.source_key and row["lost"] not in (as_if, 0)
    return exact(row["times"]), (DERIVED if as_if > CREWLESS_FROM else INVENTED) if between else figure


def teams(guns: float, horses_left: float, tables: Tables) -> Teams:
    share = exact(guns) / exact(tables["battery.guns"].value)

    def gone(what: str) -> int:
        limits = tables[f"battery.{what}-go-at"].value
        return math.ceil(sum(horses_left <= limit * share for limit in limits) * exact(guns) / len(limits))

    return Teams(gone("caissons"), gone("guns"), gone("guns") < guns)


def teams_of(battery: Troops) -> Teams:
    return teams(battery.guns, battery.horses - battery.record.horses_lost, battery.tables)


class Strength(Arguments):
    unit: Literal["company", "squadron", "battery"] = Field(title="Piece", description="A larger piece is a company.")
    lost: Amount = Field(0, title="Men lost")
    horses_lost: Amount = Field(0, title="Horses lost")
    men: Positive | None = Field(None, title="Men at full strength", json_schema_extra=MORE)
    weapon: Gun = Field("12-pounder", title="Guns", json_schema_extra=MORE)
    guns: Positive | None = Field(None, title="Number of guns", json_schema_extra=MORE)
    horses: Amount | None = Field(None, title="Horses at full strength", json_schema_extra=MORE)


def strength(args: Strength, desk: Desk) -> Result:
    if args.unit == "battery":
        return NOTHING | _battery(args, desk)
    company = desk.tables["men.skirmishers"].value
    men = args.men or company
    removed = is_spent(men, args.lost, desk.tables)
    desk.summary = "The piece is removed" if removed else "The piece stays"
    rule = desk.tables["piece.removed-at"]
    text = f"{number(args.lost)} lost of {number(men)}; it is removed at {number(men * float(exact(rule.value)))}"
    desk.note("Men", text, as_quoted(rule, men == company))
    return NOTHING | {"removed": removed}


def _battery(args: Strength, desk: Desk) -> Result:
    tables = desk.tables
    guns = args.guns or tables["battery.guns"].value
    share = guns / tables["battery.guns"].value
    men = args.men or tables["men.artillery"].value * share
    horses = round(full_horses(args.weapon, tables) * share) if args.horses is None else args.horses
    times, by = efficiency(men, args.lost, tables)
    desk.note("Crews", f"{number(args.lost)} men lost of {number(men)}: efficiency {written(times)}", by)
    left = max(horses - args.horses_lost, 0)
    caissons, guns_lost, mobile = teams(guns, left, tables)
    behind = f"leaves {counted(caissons, 'caisson')} and {counted(guns_lost, 'gun')} if it moves"
    moves = "cannot move" if not mobile else behind if caissons else "moves with all its carriages"
    limits = tables["battery.guns-go-at" if guns_lost else "battery.caissons-go-at"]
    borrowed = limits.source_key and (args.weapon in MACHINE_GUNS or share != 1)
    desk.note("Horses", f"{number(left)} left of {number(horses)}: it {moves}", INVENTED if borrowed else limits)
    desk.summary = f"Efficiency {written(times)}; it {moves}"
    return {"efficiency": plain(times), "caissons_lost": caissons, "guns_lost": guns_lost, "mobile": mobile}


def _fill(case: Case, given: object, desk: Desk) -> dict[str, Json]:
    one = strongest(troops_of(case.units or case.targets, case.world, desk.tables))
    found: dict[str, Json] = {"unit": "company", "lost": one.record.lost, "men": one.record.men or None}
    if one.arm != "artillery":
        return found
    battery = {"weapon": one.record.weapon, "guns": one.guns, "horses": one.horses}
    return found | battery | {"unit": "battery", "horses_lost": one.record.horses_lost}


STRENGTH = Procedure("strength", "Strength", Strength, strength, _fill, takes="unit")
