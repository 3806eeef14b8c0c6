"""The commands that lay out the board and the armies."""

from typing import Literal

from pydantic import StrictBool

from companion.game.ruleset import Command, Name
from companion.game.seats import Right
from companion.rules.hellwig.position.areas import Squares
from companion.rules.hellwig.position.squares import Front, SquareName


class Deploy(Command):
    """Behind the screen. With no square the piece is kept in reserve."""

    type, right, undoable = "deploy", Right.PLAY, False
    unit: Name
    to: SquareName | None = None
    front: Front | None = None


class Deployed(Command):
    type, right, undoable = "deployed", Right.PLAY, False
    ready: StrictBool = True


class Screen(Command):
    """Puts up the screen, before the first move."""

    type, right, undoable = "screen", Right.TABLE, False


class Paint(Command):
    type, right = "paint", Right.TABLE
    kind: Literal[
        "plain",
        "highland",
        "mountain",
        "forest",
        "marsh",
        "water",
        "ditch",
        "ford",
        "defile",
        "town",
        "bridge",
        "entrenchment",
        "red_fortress",
        "blue_fortress",
        "red_magazine",
        "blue_magazine",
    ]
    squares: Squares
