"""Hellwig's commands. The other party to a deed is always named by its square."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from companion.game.ruleset import Command, Name
from companion.game.seats import Right
from companion.game.values import Json
from companion.rules.hellwig.areas import RectangleName, Squares
from companion.rules.hellwig.corps import Way
from companion.rules.hellwig.squares import Front, SquareName


class Move(Command):
    """Something that the side to move does."""

    right = Right.PLAY


class TheMarch(Move):
    """A turn has one, which ends it unless the side says that it will `go_on`."""

    to: SquareName
    go_on: StrictBool = False


class March(TheMarch):
    """Marches a piece, and strikes the enemy on that square if there is one."""

    type = "march"
    unit: Name
    front: Front | None = None
    """A change of front that goes with the march."""
    capture: StrictBool = False
    """The gun or wagon on that square changes sides, and the piece halts before it."""


class MarchCorps(TheMarch):
    """The corner that is named first goes to that square."""

    type = "march-corps"
    corps: RectangleName


class Reinforce(TheMarch):
    type = "reinforce"
    unit: Name


class Wheel(Move):
    """About the corner that is named first."""

    type = "wheel"
    corps: RectangleName
    way: Way


class Deed(Move):
    """One piece's action."""

    unit: Name


class ChangeFront(Deed):
    type = "change-front"
    front: Front


class Dismount(Deed):
    type = "dismount"


class Remount(Deed):
    type = "remount"


class Entrench(Deed):
    type = "entrench"


class Aimed(Deed):
    at: SquareName


class Fire(Aimed):
    type = "fire"
    ground: StrictBool = False
    """At the work or the town, and not at the piece in it."""


class Level(Aimed):
    type = "level"


class LayBridge(Aimed):
    type = "lay-bridge"


class LiftBridge(Aimed):
    type = "lift-bridge"


class Spike(Aimed):
    type = "spike"


class ClearSpike(Aimed):
    type = "clear-spike"


class Pass(Move):
    type = "pass"


class Resign(Command):
    type, right = "resign", Right.PLAY


class Plan(Command):
    """A word for one's own side alone, as from a general to his subaltern."""

    type, right, undoable = "plan", Right.PLAY, False
    text: Annotated[str, Field(min_length=1, max_length=1000)]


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


class Enter(Command):
    """The table gives a move for the side whose turn it is, as the camera would."""

    type, right = "enter", Right.TABLE
    move: dict[str, Json]


ILLEGAL = "illegal"
"""The remark on a proposal that would be refused."""


class Shown(Command):
    """The moves that one picture shows, in order. No seat can send it."""

    type, right = "shown", Right.PLAY
    moves: tuple[Move, ...]


class Impossible(Command):
    """What a picture shows and no move can do. It is always refused, and no seat can send it."""

    type, right = "impossible", Right.TABLE
    reason: str


class Unveiled(Command):
    """Where the camera finds the armies when the screen is lifted. No seat can send it."""

    type, right = "unveiled", Right.TABLE
    posts: dict[str, tuple[SquareName, Front]]


MOVES: tuple[type[Move], ...] = (
    *(March, MarchCorps, Reinforce, Wheel, ChangeFront, Dismount, Remount, Entrench),
    *(Fire, Level, LayBridge, LiftBridge, Spike, ClearSpike, Pass),
)
COMMANDS: tuple[type[Command], ...] = (*MOVES, Resign, Plan, Deploy, Deployed, Screen, Paint, Enter)
