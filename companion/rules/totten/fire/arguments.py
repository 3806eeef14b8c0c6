"""What a ruling on fire is given, and the sixteen heads of Table R."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.game.ruling.arguments import DECREE, MORE, Amount, Arguments, Many
from companion.rules.totten.forces.record import Weapon

Grade = Literal["deadly", "heavy", "ordinary", "ineffectual"]
Column = Literal["left", "middle", "right"]
# fmt: off
Condition = Literal[
    "recruits", "mounted", "target-cavalry", "cannoneers", "horses", "unlimbering",
    "two-ranks", "heavy-skirmish", "target-column", "target-skirmishers",
    "rest", "target-kneeling", "target-lying", "carbines", "oblique", "enfilade", "night",
    "moving", "target-moving", "uphill", "downhill", "target-wood", "target-entrenched", "soft-ground", "target-wall",
    "enthusiastic", "flushed", "somewhat-shaken", "shaken", "badly-shaken", "disordered", "confused", "routed",
]
HEADS: dict[str, tuple[Condition, ...]] = {
    "Troops": ("recruits", "mounted", "target-cavalry", "cannoneers", "horses", "unlimbering"),
    "Formation": ("two-ranks", "heavy-skirmish", "target-column", "target-skirmishers"),
    "Posture": ("rest", "target-kneeling", "target-lying"),
    "Weapon": ("carbines",),
    "Nature of fire": ("oblique", "enfilade", "night"),
    "Size of unit": (),
    "Concentration": (),
    "Time": (),
    "Motion": ("moving", "target-moving"),
    "Slope": ("uphill", "downhill"),
    "Cover": ("target-wood", "target-entrenched"),
    "Works in progress": (),
    "Ground": ("soft-ground",),
    "Material of cover": ("target-wall",),
    "Morale": (
        "enthusiastic", "flushed", "somewhat-shaken", "shaken", "badly-shaken", "disordered", "confused", "routed"
    ),
    "Efficiency": (),
}
# fmt: on
CASES: dict[int, Condition] = {5: "unlimbering", 7: "horses", 9: "cannoneers", 16: "heavy-skirmish", 47: "enfilade"}
"""Those whose number in the book is known."""
SIZE_CASE, TIME_CASE = 54, 62


class Fire(Arguments):
    range: Amount | None = Field(None, title="Range in yards")
    estimate: Amount | None = Field(None, title="The player's estimate")
    weapon: Weapon = Field("infantry", title="Weapon")
    grade: Grade | None = Field(None, title="Grade of fire", description="Left out, three dice give it.")
    conditions: Many[Condition] = Field(
        (), alias="with", title="Table R", json_schema_extra={"heads": {key: list(one) for key, one in HEADS.items()}}
    )
    men: Amount | None = Field(None, title="Men firing", description="100", json_schema_extra=MORE)
    guns: Amount | None = Field(None, title="Guns firing", description="6", json_schema_extra=MORE)
    efficiency: Amount = Field(1, title="The battery's efficiency", json_schema_extra=MORE)
    minutes: Amount = Field(1, title="Minutes", json_schema_extra=MORE)
    factors: Many[Amount] = Field(
        (), title="Your own multipliers", description="Fractions, such as 7/8,2", json_schema_extra=MORE
    )
    cases: Many[Annotated[int, Field(ge=1, le=999)]] = Field(
        (), title="Cases of Table R", description="By number, such as 9,47", json_schema_extra=MORE
    )
    read: Literal["as-thrown", "highest-first", "lowest-first"] = Field(
        "as-thrown", title="Read the dice", json_schema_extra=MORE
    )
    base: Amount | None = Field(None, title="A cell read from the book", json_schema_extra=MORE)
    casualties: Amount | None = Field(
        None, title="Casualties", description="Such as the dial's reading", json_schema_extra=DECREE
    )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.range is None and self.base is None and self.casualties is None:
            raise ValueError("give `range`, or else `base`")
        if self.estimate is not None and self.range is None:
            raise ValueError("an `estimate` needs the true `range`")
        if self.weapon == "infantry" and self.guns is not None and (self.base is None or self.men is not None):
            raise ValueError("infantry has no `guns`; give `men`, or name the guns as `weapon`")
        return self

    @property
    def by_guns(self) -> bool:
        return self.weapon != "infantry" or self.guns is not None
