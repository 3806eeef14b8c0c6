"""The tables and keys of a scenario file."""

import datetime
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from companion.game.field.roster import Entries, Id, Title, Word
from companion.game.ruling.arguments import Number, Positive
from companion.game.truth.world import TurnMinutes, minute_of_day
from companion.game.values import Json, Value


def _denominator(given: object) -> object:
    found = re.fullmatch(r"\s*1\s*[:/]\s*(\d{1,3}(?:[ ,.]?\d{3})*)\s*", given) if isinstance(given, str) else None
    return re.sub(r"\D", "", found[1]) if found else given


def _minute(given: object) -> int:
    clock = given.strftime("%H:%M") if isinstance(given, datetime.time) else given
    if not isinstance(clock, str) or (minute := minute_of_day(clock)) is None:
        raise ValueError('write a time of day in quotes, such as "09:30"')
    return minute


Prose = Annotated[str, Field(max_length=50_000), AfterValidator(str.strip)]
FileName = Annotated[str, Field(min_length=1, max_length=1000)]


class MapEntry(Value):
    image: FileName
    width_mm: Annotated[Number, Field(ge=50, le=50_000)]
    scale: Annotated[Number, Field(ge=1), BeforeValidator(_denominator)]
    terrain: FileName | None = None
    heights: FileName | None = None
    lowest_m: Number = 0
    highest_m: Number | None = None

    @model_validator(mode="after")
    def _heights_have_a_scale(self) -> "MapEntry":
        if self.heights and self.highest_m is None:
            raise ValueError("give `highest_m`, the height that white stands for in the picture of `heights`")
        return self


class SeatEntry(Value):
    name: Word
    side: Word | None = None
    title: Title | None = None
    briefing: Prose = ""
    unit: Id | None = None


class ScenarioFile(Value):
    name: Title
    rules: Word
    kit: FileName
    map: MapEntry
    start: Annotated[int, BeforeValidator(_minute)] = 8 * 60
    turn_minutes: TurnMinutes | None = None
    briefing: Prose = ""
    sight_paces: Positive | None = None
    visibility_paces: Annotated[Number, Field(ge=0, le=100_000)] | None = None
    knowledge: Annotated[Literal["side", "commander"], BeforeValidator(lambda given: str(given).lower())] = "side"
    tables: FileName | None = None
    options: dict[str, str | bool | int | float] = Field(default_factory=dict)
    seat: list[dict[str, Json]] = Field(default_factory=list, max_length=50)
    body: Entries = ()
    unit: Entries = ()
