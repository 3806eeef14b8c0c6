"""Units, and the tree of bodies that they form."""

from collections.abc import Mapping

from pydantic import Field
from shapely import Polygon

from companion.errors import Refused
from companion.game.field.geometry import Place, Size, footprint
from companion.game.values import Json, Value

BODY = "body"
"""The kind of a branch of the tree, such as a brigade. It has no place or block but those of its members."""

ALIAS_MARK = "#"
"""No unit's own id may hold this, so an alias is never mistaken for one."""

NEUTRAL = "neutral"
"""The side of what belongs to neither."""

UNDER = "under"
"""Attribute: the unit on top of the stack that this one lies in."""

EXPOSED_UNTIL = "exposed_until"
"""Attribute: the game minute up to which cover does not hide this unit, because it has fired."""

PATROL = "patrol"
"""The kind of a small party that has been sent out."""
SIZE_WITH_NO_BLOCK_MM = (6.0, 6.0)

AIM = "aim"
"""Attribute: the enemy that it has been told to fire on."""

MEN = "men"
"""Attribute: the men that it has at full strength."""

LOST = "lost"
"""Attribute: men lost."""


class Unit(Value):
    """Troops, a body of troops, or a thing such as a mine or a bridge."""

    id: str
    name: str
    side: str
    kind: str
    parent: str | None = None
    seat: str | None = None
    """Who commands it, if not whoever commands its parent."""
    piece: str | None = None
    """The kit's piece that should show it."""
    on_table: bool = True
    """False if it plays with no block; the camera then leaves it alone."""
    size_mm: Size = (0.0, 0.0)
    place: Place | None = None
    secret: bool = False
    """True if no eye can find it: only its own side knows of it."""
    has_eyes: bool = True
    """False for a thing, such as a bridge or a trench, which tells its side nothing."""
    attrs: dict[str, Json] = Field(default_factory=dict)
    """Defined by the rule set. The umpire alone knows those that `RuleInfo.known_to` does not list."""

    @property
    def position(self) -> Place:
        """Its place, for a rule that needs one."""
        if self.place is None:
            raise Refused(f"{self.name} is not on the map. Place it first.")
        return self.place

    @property
    def outline(self) -> Polygon:
        return footprint(self.position, self.size_mm)


def arm_of(unit: Unit) -> str:
    """Its kind, as the enemy would name it: an exchange piece shows losses that he cannot count."""
    return "infantry" if unit.kind == "exchange" else unit.kind


def members(units: Mapping[str, Unit], root: Unit) -> list[Unit]:
    """The leaves of the tree under `root`, or `root` itself if it is no body."""
    if root.kind != BODY:
        return [root]
    return [leaf for unit in units.values() if unit.parent == root.id for leaf in members(units, unit)]
