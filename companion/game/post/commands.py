"""The commands by which dispatches are written and tampered with."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, model_validator

from companion.game.field.roster import Title, Word
from companion.game.post.letter import LetterKind
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.seats import Right
from companion.game.truth.world import MINUTES_A_DAY
from companion.game.values import Value

Words = Annotated[str, Field(max_length=4000)]
Line = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=200)]
Sketch = Annotated[tuple[Annotated[Line, Field(min_length=2)], ...], Field(max_length=12)]
TimeOfDay = Annotated[str, Field(pattern=r"^([01]?\d|2[0-3]):[0-5]\d$")]
Minutes = Annotated[float, Field(strict=True, ge=0, le=7 * MINUTES_A_DAY)]
PHOTO_ID = r"^[0-9a-f]{32}$"


class Told(Value):
    """Troops that the umpire puts in a report, real or not."""

    kind: Word = "troops"
    side: Word | None = None
    words: Title | None = None
    x_mm: Coordinate
    y_mm: Coordinate


Troops = Annotated[tuple[Told, ...], Field(max_length=100)]


class Addressed(Command):
    to: Name | None = None
    unit: Name | None = None
    kind: LetterKind = "order"
    text: Words = ""
    sketch: Sketch = ()
    opens: TimeOfDay | None = None

    @model_validator(mode="after")
    def _one_addressee(self) -> "Addressed":
        if (self.to is None) == (self.unit is None):
            raise ValueError("give either `to`, a commander's seat, or `unit`, the troops that it is for")
        return self


class Write(Addressed):
    type, right = "dispatch", Right.PLAY


class Post(Addressed):
    """The umpire's dispatch in another's name: a paper note that he logs, a report from troops, or a forgery."""

    type, right = "post", Right.JUDGE
    author: Name | None = Field(None, alias="from")
    from_unit: Name | None = None
    writer: Title | None = None
    troops: Troops = ()
    paper: StrictBool = False
    photo: Annotated[str, Field(pattern=PHOTO_ID)] | None = None
    false: StrictBool = False
    means: Name | None = None
    arrives_now: StrictBool = False
    """It is dated back by the length of its ride, so that its reader cannot tell by its times."""


class Tamper(Command):
    type, right = "tamper", Right.JUDGE
    dispatch: Name
    fate: Literal["lose", "intercept", "deliver", "restore"] | None = None
    captor: Name | None = None
    delay_minutes: Minutes | None = None
    due: TimeOfDay | None = None
    text: Words | None = None
    sketch: Sketch | None = None
    troops: Troops | None = None
    via: Annotated[Line, Field(max_length=20)] | None = None
    means: Name | None = None
