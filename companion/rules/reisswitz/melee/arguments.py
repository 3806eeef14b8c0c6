"""What a ruling on close combat needs to know."""

from typing import Literal, Self

from pydantic import Field, model_validator

from companion.game.ruling.arguments import DECREE, HIDDEN, MORE, Amount, Arguments, Many, Number, Positive
from companion.rules.reisswitz.options import Options
from companion.rules.reisswitz.position import Defences
from companion.rules.reisswitz.record import Fate
from companion.rules.reisswitz.troops import Arm

Party = Literal["attacker", "defender"]
PARTIES: tuple[Party, Party] = ("attacker", "defender")
Circumstance = Literal[
    "canister-first",
    "battery-in-support",
    "heavier",
    "enemy-deploying",
    "renewed",
    "shaken-reserve",
    "masses",
    "under-canister",
    "blown",
    "pressing-on",
]
DefenderCircumstance = Literal["battery-in-support", "heavier", "blown", "narrow-front", "flanking-fire", "supported"]
STRENGTH = "In battalions, squadrons or batteries."


def enemy_of(party: Party) -> Party:
    return "defender" if party == "attacker" else "attacker"


class Melee(Arguments):
    attacker: Positive = Field(title="Attacker's strength", description=STRENGTH)
    defender: Positive = Field(title="Defender's strength", description=STRENGTH)
    response: Literal["stands", "withdraws", "counter-attacks", "ask"] = Field(
        "stands", title="The defender", description="Ask puts the question to his commander."
    )
    formation: Literal["column", "line", "square", "mass"] = Field("column", title="Defender's formation")
    defences: Defences = Field("none", title="Defences")
    shift: int = Field(0, ge=-100, le=100, title="Further steps toward the attacker")
    attacker_arm: Arm | None = Field(None, title="Attacker's arm", json_schema_extra=MORE)
    defender_arm: Arm | None = Field(None, title="Defender's arm", json_schema_extra=MORE)
    arms: Many[Arm] = Field(("infantry",), title="Both arms, the attacker's first", json_schema_extra=HIDDEN)
    conditions: Many[Circumstance] = Field((), alias="with", title="Attacker's circumstances", json_schema_extra=MORE)
    defender_with: Many[DefenderCircumstance] = Field(
        (), title="Defender's circumstances", description="The last three are for guns alone.", json_schema_extra=MORE
    )
    flanking: Amount = Field(0, title="Attacker's strength in flank or rear", json_schema_extra=MORE)
    slope: Number = Field(0, title="Slope in degrees, up to the defender", json_schema_extra=MORE)
    second_line: Amount | None = Field(None, title="Paces to the attacker's second line", json_schema_extra=MORE)
    defender_second_line: Amount | None = Field(
        None, title="Paces to the defender's second line", json_schema_extra=MORE
    )
    waves: int = Field(1, ge=1, le=12, title="Waves of cavalry against infantry", json_schema_extra=MORE)
    winner: Party | None = Field(None, title="Winner", json_schema_extra=DECREE)
    fate: Fate | None = Field(None, title="The loser is", json_schema_extra=DECREE)
    defender_side: str | None = Field(None, max_length=100, title="Who is asked", json_schema_extra=HIDDEN)
    defender_name: str = Field("Your troops", max_length=200, title="About whom", json_schema_extra=HIDDEN)
    options: Options = ()

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not 1 <= len(self.arms) <= len(PARTIES):
            raise ValueError("`arms` takes one arm for both sides, or the attacker's and then the defender's")
        if self.arm("attacker") == "artillery":
            raise ValueError("guns cannot attack in close combat; attack with infantry or cavalry")
        if self.flanking > self.attacker:
            raise ValueError("`flanking` is a part of `attacker`, and cannot be more")
        if self.fate and not self.winner:
            raise ValueError("a decree needs its `winner` as well as the loser's `fate`")
        return self

    def arm(self, party: Party) -> Arm:
        return self.attacker_arm or self.arms[0] if party == "attacker" else self.defender_arm or self.arms[-1]

    def line_behind(self, party: Party) -> float | None:
        return self.second_line if party == "attacker" else self.defender_second_line

    @property
    def horse_against_foot(self) -> bool:
        return {self.arm("attacker"), self.arm("defender")} == {"cavalry", "infantry"}

    @property
    def foot_against_line(self) -> bool:
        return self.arm("attacker") == self.arm("defender") == "infantry" and self.formation == "line"
