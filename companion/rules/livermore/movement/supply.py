"""Ammunition from a wagon or from mules."""

from collections.abc import Mapping

from pydantic import Field

from companion.errors import Refused
from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, combatants
from companion.rules.livermore.forces.words import counted, tell
from companion.rules.livermore.sources import DERIVED


class Supply(Arguments):
    rounds: Amount = Field(title="Rounds at hand")
    companies: Positive = Field(1, title="Companies")
    spent: Amount = Field(title="Minutes of common fire that each has spent")


def supply(args: Supply, desk: Desk) -> Result:
    a_minute = args.companies * desk.tables["company.men"].value * desk.tables["rate.common"].value
    issued = min(args.rounds, args.spent * a_minute)
    desk.note("Rounds", f"they use {a_minute:,.0f} in a minute of common fire", DERIVED)
    desk.summary = f"{issued:,.0f} rounds are issued: {counted(issued / a_minute, 'minute')} of common fire"
    return {"issued": issued, "minutes": issued / a_minute, "left": args.rounds - issued}


def _parties(case: Case, desk: Desk) -> tuple[Troops | None, list[Troops]]:
    units = (*case.units, *case.targets)
    trains = (Troops(one, case.world, desk.tables) for one in units)
    takers = [one for one in combatants(units, case.world, desk.tables) if one.arm != "artillery"]
    if not takers:
        raise Refused("Cartridges go to infantry or cavalry. Choose such troops, and a wagon or mules.")
    return next((one for one in trains if one.kind in ("wagon", "mules")), None), takers


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    train, takers = _parties(case, desk)
    companies = sum(one.companies for one in takers)
    filled = {"companies": companies, "spent": sum(one.record.spent * one.companies for one in takers) / companies}
    if train:
        load = desk.tables[f"supply.{train.kind}"]
        filled["rounds"] = max(load.value - train.record.rounds_issued, 0)
        desk.note("Load", f"{train.name} has {filled['rounds']:,.0f} rounds", load, "rounds")
    return filled


def _issue(case: Case, args: Supply, result: Result, desk: Desk) -> list[WorldEvent]:
    train, takers = _parties(case, desk)
    lacking = 1 - result["minutes"] / args.spent if args.spent else 1
    events = [event for one in takers for event in recorded(one, spent=round(one.record.spent * lacking, 6) or None)]
    if train:
        events += recorded(train, rounds_issued=train.record.rounds_issued + result["issued"])
    return [*events, *tell(takers if result["issued"] else (), "supplied with ammunition")]


SUPPLY = Procedure("supply", "Supply ammunition", Supply, supply, _fill, _issue, "both")
