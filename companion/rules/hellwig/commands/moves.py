"""What the side to move may do. The other party to a deed is always named by its square."""

from pydantic import StrictBool

from companion.game.ruleset import Command, Name
from companion.game.seats import Right
from companion.rules.hellwig.movement.corps import Way
from companion.rules.hellwig.position.areas import RectangleName
from companion.rules.hellwig.position.squares import Front, SquareName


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


MOVES: tuple[type[Move], ...] = (
    *(March, MarchCorps, Reinforce, Wheel, ChangeFront, Dismount, Remount, Entrench),
    *(Fire, Level, LayBridge, LiftBridge, Spike, ClearSpike, Pass),
)
