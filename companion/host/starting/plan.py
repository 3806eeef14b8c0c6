"""The plan of a new game, as the quick start sends it."""

from typing import Annotated

from pydantic import Field

from companion.game.field.roster import MOST_UNITS, Title, Word
from companion.game.values import Value
from companion.host.starting.grouping import Block

MapLength = Annotated[float, Field(ge=50, le=50_000)]


class Spot(Value):
    x_mm: float
    y_mm: float


class Wishes(Value):
    """What the umpire has said of a formation: a body or unit that lies in no other."""

    name: Title | None = None
    seat: Word | None = None
    at: Spot | None = None
    """Where pasted troops with no position are put."""


class Plan(Value):
    rules: str
    kit: str
    width_mm: MapLength
    height_mm: MapLength
    scale: float = Field(ge=1, le=10_000_000)
    blocks: list[Block] = Field(default_factory=list, max_length=MOST_UNITS)
    table: str = ""
    swapped: bool = False
    wishes: dict[str, Wishes] = Field(default_factory=dict)
    """By the formation's id."""
    on_table: bool = True
    """False for a game that is played wholly on screens."""


class NewGame(Plan):
    name: Title
    map: str
    start: str = "08:00"
