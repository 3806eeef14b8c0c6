"""The figures of gunnery: where the player stands, what a gun can do, and where a salvo's shells fall."""

import math
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, model_validator

from companion.game.field.terrain import XY
from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.rules.pratt.fleet.particulars import LARGEST_CALIBRE, Inches, Particulars
from companion.rules.pratt.guns.target import Zone

INCHES_A_FOOT = 12
MIDDLE_THROW = 7
Calibre = Annotated[Positive, Field(le=LARGEST_CALIBRE)]


class Range(Arguments):
    yards: Amount | None = Field(None, title="Yards at sea")
    feet: Amount | None = Field(None, title="Feet in the room")

    @model_validator(mode="after")
    def _one_of_them(self) -> "Range":
        if (self.yards is None) == (self.feet is None):
            raise ValueError("give one of `yards` and `feet`")
        return self


def shooting_range(args: Range, desk: Desk) -> Result:
    scale, reach = desk.tables["pistol.inches-a-hundred-yards"], desk.tables["pistol.reach-feet"]
    inches = (args.feet or 0) * INCHES_A_FOOT if args.yards is None else args.yards * scale.value / 100
    yards, feet = inches * 100 / scale.value if args.yards is None else args.yards, inches / INCHES_A_FOOT
    desk.note("Scale", f"{number(scale.value)} inches for each 100 yards", scale)
    desk.note("Pistol", f"good to about {number(reach.value)} feet", reach)
    in_reach = feet <= reach.value + 1e-9
    desk.summary = f"{yards:,.0f} yards is {number(feet)} feet" + ("." if in_reach else ", beyond the pistol.")
    return {"yards": yards, "inches": inches, "feet": feet if args.feet is None else args.feet, "in_reach": in_reach}


def salvos_a_move(calibre: float, tables: Tables) -> int:
    rate = tables["gun.salvos"].value
    return int(
        rate["light" if calibre < rate["medium-from"] else "medium" if calibre < rate["heavy-from"] else "heavy"]
    )


def greatest_yards(calibre: float, tables: Tables) -> float:
    reach = tables["gun.range-yards"].value
    return float(round(calibre * reach["an-inch"] + reach["plus"], 6))


def pierced_inches(calibre: float, yards: float, desk: Desk) -> float:
    rule = desk.tables["gun.pierces"]
    inches = max(0.0, round(calibre * (rule.value["calibres"] - yards / rule.value["one-less-at-yards"]), 9))
    desk.note("Pierces", f"{number(inches)} inches, for a {number(calibre)}-inch shell at {yards:,.0f} yards", rule)
    return float(inches)


class Gun(Arguments):
    calibre: Calibre = Field(title="Calibre, inches")
    yards: Amount = Field(0, title="Range, yards")
    armour: Inches = Field(0, title="Armour, inches")


def gun(args: Gun, desk: Desk) -> Result:
    salvos, reach = salvos_a_move(args.calibre, desk.tables), greatest_yards(args.calibre, desk.tables)
    desk.note("Salvos", f"{salvos} a move", desk.tables["gun.salvos"])
    desk.note("Greatest range", f"{reach:,.0f} yards", desk.tables["gun.range-yards"])
    inches, in_range = pierced_inches(args.calibre, args.yards, desk), args.yards <= reach
    desk.summary = f"{salvos} a move out to {reach:,.0f} yards, piercing {number(inches)} inches at {args.yards:,.0f}."
    return {
        "salvos": salvos,
        "greatest_range": reach,
        "in_range": in_range,
        "inches": inches,
        "pierces": in_range and inches >= args.armour,
    }


def scattered(aim: XY, yards: float, foreshortened: float, blind: bool, desk: Desk) -> XY:
    """The puncture, where no pistol makes one."""
    pip, wider = desk.tables["scatter.mm-a-pip"], desk.tables["scatter.blind"]
    across, down = (sum(desk.dice(2, f"Two dice for the shot's error {way}")) for way in ("across", "down"))
    growth = yards / 1000 * (wider.value if blind else 1)
    right_mm = (across - MIDDLE_THROW) * pip.value["across"] * growth / foreshortened
    down_mm = (down - MIDDLE_THROW) * pip.value["down"] * growth
    if blind:
        desk.note("A friend calls the fall", f"scatter × {number(wider.value)}", wider)
    where = f"{abs(right_mm):.0f} mm {'left' if right_mm < 0 else 'right'}"
    desk.note("Dice", f"{across} and {down}: {where}, {abs(down_mm):.0f} mm {'high' if down_mm < 0 else 'low'}", pip)
    return aim[0] + right_mm, aim[1] + down_mm


def foreshortening(view: str, off_the_bow_deg: float) -> float:
    """A broadside that stands at an angle is so much narrower to the shooter."""
    return max(0.1, math.sin(math.radians(off_the_bow_deg))) if view == "broadside" else 1


def pattern(puncture: XY, shells: int, hole: int, desk: Desk) -> list[XY]:
    """With more shells than the card has holes, they begin again at the first."""
    card = desk.tables["pattern.holes"]
    holes = [card.value[n % len(card.value)] for n in range(shells)]
    laid = (hole - 1) % shells
    desk.note("Pattern", f"{shells} hole{'s' * (shells != 1)}, with hole {laid + 1} on the puncture", card)
    return [(puncture[0] + x - holes[laid][0], puncture[1] + y - holes[laid][1]) for x, y in holes]


@dataclass(frozen=True)
class Shell:
    calibre: float
    zone: Zone | None
    at: XY | None = None

    def pierces(self, ship: Particulars, yards: float, desk: Desk) -> bool:
        over = {"waterline": ship.belt, "hull": ship.belt, "gun": ship.turret, "upperworks": ship.deck}
        armour = over[self.zone.part] if self.zone else 0
        return not armour or pierced_inches(self.calibre, yards, desk) >= armour


RANGE = Procedure("range", "The shooting distance", Range, shooting_range)
GUN = Procedure("gun", "What a gun can do", Gun, gun)
