"""The tenth step: whether a hand-to-hand fight ends in this turn."""

from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.rules.free.marches.routes import halts
from companion.rules.totten.book import DERIVED
from companion.rules.totten.chances.deciding import decide
from companion.rules.totten.chances.odds import storable
from companion.rules.totten.combat.engagement import chances, engaged, ids_of
from companion.rules.totten.combat.success import Chances, all_ratios
from companion.rules.totten.forces.record import Fight


def ending(args: Chances, desk: Desk) -> Result:
    result = decide(all_ratios(args, desk), args, desk)
    ends = result["winner"] == (result["favoured"] or "blue")
    desk.note("Duration", "it ends now if the favoured side wins the throw", DERIVED)
    desk.summary = "The fight ends in this turn" if ends else "The fight goes on into the next turn"
    return result | {"ends": ends}


def _effects(case: Case, args: Chances, result: Result, desk: Desk) -> list[WorldEvent]:
    sides = engaged(case, desk.tables)
    odds, turn = storable(f"{result['blue']}:{result['red']}"), case.world.clock.turn
    fight = Fight(engaged=ids_of(sides), attacker=case.units[0].side, odds=odds, turn=turn, ends=result["ends"])
    everyone = [one for troops in sides.values() for one in troops]
    return [*(one.noted(fight=fight) for one in everyone), *halts(case.world, (one.unit for one in everyone), desk)]


ENDING = Procedure("ending", "Length of fight", Chances, ending, chances, _effects, "both")
