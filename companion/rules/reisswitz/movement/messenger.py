"""How long a message takes."""

from collections.abc import Mapping
from math import ceil

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.values import Json
from companion.rules.reisswitz.figures import amount, counted, exact, plain
from companion.rules.reisswitz.survey import in_paces, shape


class Messenger(Arguments):
    paces: Amount = Field(title="Distance in paces")


def messenger(args: Messenger, desk: Desk) -> Result:
    speaking, fresh, limit, tired = (
        desk.tables[f"messenger.{name}"] for name in ("speaking-paces", "fresh", "fresh-paces", "tired")
    )
    paces = exact(args.paces)
    if paces <= amount(speaking):
        desk.summary = "They may speak"
        desk.note("Result", f"within {number(speaking.value)} paces they may speak", speaking)
        return {"direct": True, "moves": 0, "minutes": 0}
    first = min(paces, amount(limit))
    desk.note("Ride", f"{counted(first, 'pace')} at {number(fresh.value)} a move", fresh)
    if paces > first:
        desk.note("Ride", f"beyond that, {number(tired.value)} a move", tired)
        desk.note("Ride", f"the slower rate is for the last {counted(paces - first, 'pace')} only", INVENTED)
    moves = ceil(first / amount(fresh) + (paces - first) / amount(tired))
    minutes = moves * amount(desk.tables["turn.minutes"])
    desk.summary = f"A written message arrives after {counted(moves, 'move')}, {counted(minutes, 'minute')}"
    desk.note("Result", desk.summary, INVENTED if paces > first else fresh.but(mark="derived"))
    return {"direct": False, "moves": moves, "minutes": plain(minutes)}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    gaps_mm = [shape(one).distance(shape(other)) for one in case.units for other in case.targets]
    if not gaps_mm:
        return {}
    paces = in_paces(case.world.ground, min(gaps_mm))
    desk.note("Distance", f"{number(paces)} paces between nearest edges", INVENTED, argument="paces")
    return {"paces": paces}


MESSENGER = Procedure("messenger", "Messenger", Messenger, messenger, _fill, takes="both")
