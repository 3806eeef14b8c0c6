"""The article's own readings of points that the errata correct. A scenario turns them on under `[options]`."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import HIDDEN, Many
from companion.game.truth.world import Ground
from companion.game.values import hint
from companion.rules.free.time_limit import ENDS
from companion.rules.livermore.conduct import deployment
from companion.rules.livermore.conduct.deployment import spelt

Option = Literal["cavalry-joins-at-800", "cavalry-loses-half", "posture-of-target", "run-up-of-1000"]
Options = Annotated[Many[Option], Field(title="Optional rules", json_schema_extra=HIDDEN)]
Weather = Literal["clear", "fog", "night"]
WEATHER = "weather"
"""An option, and in play an attribute of the game."""


def chosen(ground: Ground) -> list[str]:
    return sorted(spelt(name) for name, on in ground.options.items() if on is True)


def check(ground: Ground) -> None:
    known = list(get_args(Option))
    for name, value in ground.options.items():
        if name == WEATHER:
            if value not in get_args(Weather):
                raise BadInput(f"The option `weather` is not known; {hint(str(value), list(get_args(Weather)))}")
        elif spelt(name) in deployment.OPTIONS:
            deployment.area(name, value)
        elif name == ENDS:
            continue
        elif spelt(name) not in known:
            others = [*known, WEATHER, ENDS, *deployment.OPTIONS]
            raise BadInput(f"Livermore's rules have no option `{name[:40]}`; {hint(name, others)}")
        elif not isinstance(value, bool):
            raise BadInput(f"The option `{name}` is a switch. Write true or false, with no quotes.")
