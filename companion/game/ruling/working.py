"""A ruling and its working, in which every figure says how far it is history."""

from typing import Literal

from companion.game.values import Json, Value

Mark = Literal["sourced", "derived", "reconstructed"]
Result = dict[str, Json]


class Provenance(Value):
    mark: Mark
    source: str
    caveat: str | None = None
    """Such as `second-hand`, `doubtful` or `house rule`; shown in brackets after the mark."""


class Step(Provenance):
    """One line of working."""

    label: str
    text: str
    argument: str | None = None
    """The argument that this line measured on the map, if any."""
    hinders: bool = False
    """It is a reason not to make the ruling."""
    figures: dict[str, Json] | None = None
    """What a board shows of this line."""


class Matter(Value):
    """What a ruling is about."""

    procedure: str
    units: tuple[str, ...]
    targets: tuple[str, ...]
    args: dict[str, Json]

    def repeats(self, other: "Matter") -> bool:
        return (self.procedure, self.units, self.targets) == (other.procedure, other.units, other.targets)


class Ruling(Matter):
    title: str
    dice: tuple[int, ...]
    result: Result
    summary: str
    working: tuple[Step, ...]
    turn: int
    time: str


INVENTED = Provenance(mark="reconstructed", source="invented for the Companion")
BY_THE_UMPIRE = Provenance(mark="reconstructed", source="the umpire", caveat="umpire's decision")


def number(value: float) -> str:
    """A figure as a person would write it: 12.5, 25, 0.33."""
    return f"{round(value, 2) + 0.0:.12g}"
