"""What the pages send, beside edits. Places are shares of the map."""

from typing import Annotated, Literal

from pydantic import Field

from companion.game.field.roster import Title, Word
from companion.game.values import Value
from companion.store.album import Key, Spot


class Named(Value):
    name: Title


class Opening(Value):
    turn: int | None = Field(None, ge=1)
    """Opens a new game that goes on from there, and not the record itself."""


class Part(Value):
    name: Annotated[str, Field(min_length=1, max_length=300)]
    stamp: Annotated[str, Field(max_length=100)] = ""
    size: int = Field(ge=0)
    at: int = Field(0, ge=0)
    role: Literal["picture", "map"] = "picture"


class Tap(Value):
    picture: Key
    at: Spot


class NewExample(Value):
    picture: Key
    corners: tuple[Spot, Spot, Spot, Spot]
    """Of its top, clockwise from the left of its front."""
    side: Word
    kind: Word
