"""What a seat may send in play besides a move of its own."""

from typing import Annotated

from pydantic import Field

from companion.game.ruleset import Command
from companion.game.seats import Right
from companion.game.values import Json


class Resign(Command):
    type, right = "resign", Right.PLAY


class Plan(Command):
    """A word for one's own side alone, as from a general to his subaltern."""

    type, right, undoable = "plan", Right.PLAY, False
    text: Annotated[str, Field(min_length=1, max_length=1000)]


class Enter(Command):
    """The table gives a move for the side whose turn it is, as the camera would."""

    type, right = "enter", Right.TABLE
    move: dict[str, Json]
