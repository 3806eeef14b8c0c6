"""Messages by courier, signal and telegraph. Nobody talks, however near."""

import math
from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from companion.game.field.bodies import middle
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.values import Json
from companion.rules.livermore.forces.words import counted

Means = Literal["courier", "signal", "telegram"]


def minutes_on_the_way(yards: float, means: str, desk: Desk) -> float:
    if means != "courier":
        takes = desk.tables[f"message.{means}"]
        desk.note("Message", f"a {means} takes {counted(takes.value, 'minute')}", takes)
        return float(takes.value)
    rate = desk.tables["message.courier-yards"]
    desk.note("Ride", f"{yards:,.0f} yards at {number(rate.value)} a minute", rate)
    return max(math.ceil(round(yards / float(rate.value), 6)), 1)


class Message(Arguments):
    yards: Amount = Field(0, title="Yards")
    means: Means = Field("courier", title="By")


def message(args: Message, desk: Desk) -> Result:
    minutes = minutes_on_the_way(args.yards, args.means, desk)
    desk.summary = f"The message arrives in {counted(minutes, 'minute')}"
    return {"minutes": minutes}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    if not (case.units and case.targets):
        return {}
    yards = round(case.world.ground.yards(middle(case.units).distance_mm(middle(case.targets))))
    desk.note("Distance", f"{yards:,} yards, as the crow flies", INVENTED, "yards")
    return {"yards": yards}


MESSAGE = Procedure("message", "Message", Message, message, _fill, takes="both")
