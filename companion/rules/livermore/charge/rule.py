"""Who wins a charge, and how long the melee lasts."""

from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import MORE, Arguments, Many, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import Result, number
from companion.rules.livermore.board import Factors, Numeral, Peg, Pegged, figure
from companion.rules.livermore.forces.words import counted
from companion.rules.livermore.sources import ARTICLE

# fmt: off
Condition = Literal[
    "surprise", "flank", "rear", "defender-disordered", "defender-skirmishing", "cavalry-on-formed", "short-run",
    "uphill", "obstacle", "works",
]
# fmt: on
SAID = {"attacker": "The charge succeeds", "defender": "The charge is beaten off", "draw": "The charge is drawn"}


class Neighbours(Arguments):
    """The argument on which the map's strengths depend."""

    alone: bool = Field(False, title="Neighbours take no part", json_schema_extra=MORE)


class Charge(Neighbours):
    attacker: Positive = Field(title="Attackers")
    defender: Positive = Field(title="Defenders")
    arm: Literal["infantry", "cavalry"] = Field("infantry", title="Charging arm")
    conditions: Many[Condition] = Field((), alias="with", title="Conditions")
    factors: Factors = ()
    lying: bool = Field(False, title="The defenders are skirmishers who stay lying", json_schema_extra=MORE)
    waive: bool = Field(False, title="Waive the throw at 4 to 1", json_schema_extra=MORE)
    pegged: Pegged = None
    numeral: Numeral = None


def charge(args: Charge, desk: Desk) -> Result:
    tables, odds = desk.tables, args.attacker / args.defender
    if args.lying and args.arm == "cavalry":
        desk.summary = "The horsemen ride over the lying skirmishers, and do no harm"
        desk.note("Result", desk.summary, ARTICLE)
        return {"hole": None, "needs": None, "winner": None, "minutes": None, "moves": []}
    peg = Peg.at_number(desk, odds, "Odds", f"{figure(args.attacker)} ÷ {figure(args.defender)}", ARTICLE)
    peg.multiply_by_each("charge.with", args.conditions)
    peg.multiply_by_own(args.factors)
    peg.reset_by_hand(args.pegged)
    numeral, by = peg.numeral(args.numeral)
    needs = tables["charge.needs"].value - numeral
    desk.note("Needs", f"{number(needs)} or more", by if by.mark == "derived" else tables["charge.needs"])
    winner, minutes = _waived(peg, desk) if args.waive else _thrown(needs, args.arm, desk)
    desk.outcome = SAID[winner]
    desk.summary = SAID[winner] + (f", after {counted(minutes, 'minute')} of melee" if minutes else "")
    return {"hole": peg.hole, "needs": needs, "winner": winner, "minutes": minutes, "moves": peg.moves}


def _waived(peg: Peg, desk: Desk) -> tuple[str, int | None]:
    least = desk.tables["charge.waived-at"]
    if 1 / least.value < peg.value < least.value:
        raise BadInput(f"The throw can be waived only at {number(least.value)} to 1 or more. Leave out `waive`.")
    desk.note("Dice", f"waived at {number(least.value)} to 1 or more", least)
    return "attacker" if peg.value > 1 else "defender", None


def _thrown(needs: float, arm: str, desk: Desk) -> tuple[str, int | None]:
    large, small = desk.dice(2, f"Throw both dice: the charge needs {number(needs)}", ordered=True)
    total, minutes = large + small, abs(large - small)
    winner = "draw" if arm == "cavalry" and total == needs else "attacker" if total >= needs else "defender"
    desk.note("Dice", f"{large} and {small} make {total}, and differ by {minutes}. {SAID[winner]}", ARTICLE)
    return winner, minutes
