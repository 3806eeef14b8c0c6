"""Guns that change target must find the range."""

from companion.errors import Refused
from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.rules.livermore.fire.fill import targets_of
from companion.rules.livermore.forces.troops import combatants
from companion.rules.livermore.forces.words import tell
from companion.rules.livermore.movement.delays import delayed
from companion.rules.livermore.sources import ARTICLE


class Ranging(Arguments):
    pass


def ranging(args: Ranging, desk: Desk) -> Result:
    minutes = sum(desk.dice(2, "Throw both dice for the minutes that the guns need", ordered=True))
    desk.summary = f"The guns find the range in {minutes} minutes"
    desk.amount = minutes, "minutes"
    desk.note("Ranging", f"the sum of two dice: {minutes} minutes", ARTICLE)
    return {"minutes": minutes}


def _effects(case: Case, args: Ranging, result: Result, desk: Desk) -> list[WorldEvent]:
    guns = [one for one in combatants(case.units, case.world, desk.tables) if one.arm == "artillery"]
    targets = targets_of(case, desk.tables)
    if not (guns and targets):
        raise Refused("Only guns find the range. Choose a battery, and then its new target.")
    events = [event for one in guns for event in delayed(one, result["minutes"], ranged_on=targets[0].id)]
    return [*events, *tell(guns, "finding the range of a new target")]


RANGING = Procedure("ranging", "Find the range", Ranging, ranging, effects=_effects, takes="both")
