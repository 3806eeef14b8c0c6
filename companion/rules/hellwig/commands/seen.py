"""What the camera proposes. No seat can send these."""

from companion.game.ruleset import Command
from companion.game.seats import Right
from companion.rules.hellwig.commands.moves import Move
from companion.rules.hellwig.position.squares import Front, SquareName

ILLEGAL = "illegal"
"""The remark on a proposal that would be refused."""


class Shown(Command):
    """The moves that one picture shows, in order."""

    type, right = "shown", Right.PLAY
    moves: tuple[Move, ...]


class Impossible(Command):
    """What a picture shows and no move can do. It is always refused."""

    type, right = "impossible", Right.TABLE
    reason: str


class Unveiled(Command):
    """Where the camera finds the armies when the screen is lifted."""

    type, right = "unveiled", Right.TABLE
    posts: dict[str, tuple[SquareName, Front]]
