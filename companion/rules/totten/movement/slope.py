"""Table D: what each arm can do on a slope."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from pydantic import Field

from companion.game.field.relief import slopes_deg
from companion.game.ruling.arguments import Arguments, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.values import Json
from companion.rules.totten.book import exact, plain, written
from companion.rules.totten.forces.troops import Troops, strongest, troops_of

Climber = Literal["infantry", "cavalry", "artillery"]
WORDS = {
    "formed": ("only skirmishes", "stays formed"),
    "charge": ("cannot charge", "can charge"),
    "in_order": ("loses its order", "keeps its order"),
    "full_effect": ("fires at less effect", "fires at full effect"),
}


class Slope(Arguments):
    troops: Climber = Field(title="Troops")
    slope: Number = Field(title="Slope in degrees", description="Up is positive.", ge=-90, le=90)


def climber(troops: Troops) -> Climber:
    """Wagons go where guns can."""
    return "cavalry" if troops.mounted else "artillery" if troops.arm in ("artillery", "train") else "infantry"


def speed(troops: Climber, degrees: float, tables: Tables) -> Fraction:
    """0 if it cannot be passed."""
    if abs(degrees) > tables[f"slope.{troops}"].value:
        return Fraction(0)
    rows = sorted(tables["slope.speed"].value, key=lambda row: row["degrees"])
    return exact(next((row for row in rows if abs(degrees) <= row["degrees"]), rows[-1])["times"])


def can_charge(degrees: float, tables: Tables) -> bool:
    return bool(-tables["slope.charge-down"].value <= degrees <= tables["slope.charge-up"].value)


def slope(args: Slope, desk: Desk) -> Result:
    times, limit = speed(args.troops, args.slope, desk.tables), desk.tables[f"slope.{args.troops}"]
    steep = f"{number(limit.value)}°, and this is {number(abs(args.slope))}°"
    desk.note("Table D", f"{args.troops} moves on up to {steep}", limit)
    powers = _powers(args, desk.tables)
    result: Result = dict.fromkeys(WORDS) | {key: bool(times) and holds for key, (holds, _) in powers.items()}
    desk.summary = f"{args.troops.capitalize()} cannot move there"
    if times:
        pace = "its full pace" if times == 1 else f"{written(times)} of its pace"
        desk.note("Speed", pace, desk.tables["slope.speed"])
        desk.summary = f"{args.troops.capitalize()} moves at {pace}"
        for key, (holds, figure) in powers.items():
            desk.note("Table D", f"it {WORDS[key][holds]}; the limit is {number(figure.value)}°", figure)
            desk.summary += f", and {WORDS[key][holds]}"
    return {"possible": bool(times), "speed": plain(times), **result}


def _powers(args: Slope, tables: Tables) -> dict[str, tuple[bool, Figure]]:
    """What the arm can still do there, and the limit that says so."""
    steep = abs(args.slope)
    if args.troops == "infantry":
        return {"formed": (steep <= tables["slope.formed"].value, tables["slope.formed"])}
    if args.troops == "artillery":
        return {"full_effect": (steep < tables["slope.hinders-fire"].value, tables["slope.hinders-fire"])}
    charge, order = tables[f"slope.charge-{'up' if args.slope >= 0 else 'down'}"], tables["slope.cavalry-in-order"]
    return {"charge": (can_charge(args.slope, tables), charge), "in_order": (steep <= order.value, order)}


def slope_ahead(troops: Troops) -> float:
    """The steepest of its move in this turn, or else the ground under it."""
    here, half_mm = troops.unit.position, troops.unit.size_mm[1] / 2
    ends = (
        (troops.world.start_of(troops.unit), here)
        if troops.moved_by_hand
        else (here.shifted(-half_mm), here.shifted(half_mm))
    )
    return max(slopes_deg(troops.world.ground, ends[0].xy, ends[1].xy), key=abs)


def fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    one = strongest(troops_of(case.units or case.targets, case.world, desk.tables))
    degrees = slope_ahead(one)
    desk.note("Slope", f"{number(degrees)}°", INVENTED.but(caveat="from the map"), "slope")
    return {"troops": climber(one), "slope": degrees}


SLOPE = Procedure("slope", "Slope", Slope, slope, fill, takes="unit")
