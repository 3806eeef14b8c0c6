"""The other readings of points on which the sources disagree. A scenario turns them on under `[options]`."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import HIDDEN, Many
from companion.game.truth.world import Ground
from companion.game.values import hint

Option = Literal[
    "cavalry-loses-18",
    "column-is-two-battalions",
    "cover-halves-all-cannon",
    "fight-to-the-last",
    "quick-recovery",
    "slow-patrols",
    "small-arms-effect",
    "stand-to-three-to-one",
    "two-to-one-die-iii",
    "winner-loses-by-arm",
]
Options = Annotated[Many[Option], Field(title="Optional rules", json_schema_extra=HIDDEN)]


def chosen(ground: Ground) -> list[str]:
    return sorted(_spelt(name) for name, on in ground.options.items() if on is True)


def check(ground: Ground) -> None:
    known = list(get_args(Option))
    for name, on in ground.options.items():
        if _spelt(name) not in known:
            raise BadInput(f"Reisswitz's rules have no option `{name[:40]}`; {hint(name, known)}")
        if not isinstance(on, bool):
            raise BadInput(f"The option `{name}` is a switch. Write true or false, with no quotes.")


def _spelt(name: str) -> str:
    return name.lower().replace("_", "-")
