"""What a ruling on fire needs to know."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from companion.game.ruling.arguments import DECREE, HIDDEN, MORE, Amount, Arguments, Many, Number
from companion.rules.reisswitz.options import Options
from companion.rules.reisswitz.record import Calibre
from companion.rules.reisswitz.strength import Target

MOST_FIRERS = 100

Firer = Literal[
    "half-battalion", "skirmishers", "jaegers-in-cover", "skirmishers-in-cover", "12-pounder", "6-pounder", "howitzer"
]
Effect = Literal["good", "bad", "none"]
Condition = Literal["cover", "column", "flank", "supported", "shell", "volley", "sheltering", "pressing-on"]
Structure = Literal["fortification", "building"]


class Difference(Arguments):
    """How one of several firers differs from what is said of them all."""

    name: str = Field("", max_length=200)
    firer: Firer | None = None
    range: Amount | None = None
    effect: Effect | None = None
    conditions: Many[Condition] | None = Field(None, alias="with")
    size: Amount | None = None
    slope: Number | None = None


class Fire(Arguments):
    firer: Firer = Field(title="Firer")
    range: Amount | None = Field(None, title="Range in paces")
    effect: Effect = Field("good", title="Effect", description="Guns only. None is bouncing shot on soft ground.")
    conditions: Many[Condition] = Field((), alias="with", title="Circumstances")
    target: Target = Field("three-ranks", title="Target")
    size: Amount = Field(
        1, title="Size of each firer", description="2 for a battalion, 1/2 for a half-battery.", json_schema_extra=MORE
    )
    units: int = Field(1, ge=1, le=MOST_FIRERS, title="Firers, with a die each", json_schema_extra=MORE)
    slope: Number = Field(0, title="Slope in degrees", description="Between guns and target.", json_schema_extra=MORE)
    against: Structure | None = Field(None, title="What a flame would strike", json_schema_extra=MORE)
    score: Amount | None = Field(None, title="Score read off a replica die", json_schema_extra=MORE)
    points: Amount | None = Field(None, title="Points lost", json_schema_extra=DECREE)
    lost: Amount | None = Field(None, title="Or men lost (of a battery, guns)", json_schema_extra=DECREE)
    each: Annotated[tuple[Difference, ...], Field(max_length=MOST_FIRERS)] = Field(
        (), title="Each firer", json_schema_extra=HIDDEN
    )
    options: Options = ()

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.points is not None and self.lost is not None:
            raise ValueError("decree `points` or `lost`, and leave out the other")
        if self.range is None and self.score is None and not self.decreed:
            raise ValueError("`range` is missing; give it in paces, or give a `score`")
        return self

    @property
    def decreed(self) -> bool:
        return self.points is not None or self.lost is not None

    @property
    def guns(self) -> bool:
        return self.firer in get_args(Calibre)

    def shots(self) -> list[tuple[str, "Fire"]]:
        """Each firer's name, if there are several, and its own fire."""
        if not self.each:
            return [(f"Unit {n + 1}" if self.units > 1 else "", self) for n in range(self.units)]
        return [(one.name, self.but(**one.model_dump(exclude={"name"}, exclude_none=True))) for one in self.each]
