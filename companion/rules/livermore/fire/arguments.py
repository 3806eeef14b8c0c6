"""What a ruling on fire is given."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from companion.game.ruling.arguments import MORE, Amount, Arguments, Many, Positive
from companion.game.values import Json
from companion.rules.livermore.board import Factors, Pegged
from companion.rules.livermore.forces.record import Shot, Weapon
from companion.rules.livermore.options import Options

# fmt: off
OfTheFirer = Literal[
    "recruits", "riflemen", "carbines", "slow", "rapid", "one-rank", "two-ranks", "standing", "kneeling", "mounted",
    "rest", "rushes", "marching", "winded", "unopposed",
]
OfTheTarget = Literal[
    "target-standing", "target-kneeling", "target-mounted", "target-line", "target-column", "target-artillery",
    "target-moving", "target-covered", "target-entrenched", "target-sheltered",
]
OfTheGround = Literal["enfilade", "uphill", "downhill", "night", "fog"]
OfGuns = Literal[
    "indirect", "rough-ground", "soft-ground", "crowded-guns", "limbers-away",
    "swamp-canister", "swamp-percussion", "swamp-shot", "swamp-shell", "swamp-case",
]
# fmt: on
Condition = Literal[OfTheFirer, OfTheTarget, OfTheGround, OfGuns]
HEADS = {"Firer": OfTheFirer, "Target": OfTheTarget, "Ground and weather": OfTheGround, "Guns": OfGuns}
BY_HEADS: Json = {"heads": {head: list(get_args(conditions)) for head, conditions in HEADS.items()}}


class Aim(Arguments):
    """The arguments on which others depend, when the map fills those in."""

    range: Amount | None = Field(None, title="Range in yards")
    weapon: Weapon = Field("rifle", title="Weapon")
    shot: Shot | None = Field(None, title="Guns' shot", json_schema_extra=MORE)
    conditions: Many[Condition] = Field((), alias="with", title="Conditions", json_schema_extra=BY_HEADS)


class Fire(Aim):
    units: Positive = Field(1, title="Companies or batteries")
    minutes: Amount = Field(1, title="Minutes of fire")
    factors: Factors = ()
    scores: Amount = Field(0, title="Scores lost by each", json_schema_extra=MORE)
    fatigue: Amount = Field(0, title="Counters of fatigue", json_schema_extra=MORE)
    target_scores: Amount = Field(0, title="Scores lost by the target", json_schema_extra=MORE)
    base: Positive | None = Field(None, title="Men a minute, in place of the scale", json_schema_extra=MORE)
    pegged: Pegged = None
    options: Options = ()

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if self.range is None and self.base is None and self.pegged is None:
            raise ValueError("give `range`, or else `base`")
        return self


def rate_of(conditions: tuple[str, ...]) -> str:
    """The rate at which ammunition goes."""
    named = next((one for one in ("rushes", "rapid", "slow") if one in conditions), None)
    return named or ("slow" if "marching" in conditions else "common")
