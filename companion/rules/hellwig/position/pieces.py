"""The arms, and a piece as the rules see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from companion.game.field.units import Unit
from companion.game.proposing.pieces import Piece
from companion.game.values import Json
from companion.rules.hellwig.position.squares import Direction, Front, Grid, Square, front_of, is_forward, reverse

Troops = Literal["infantry", "dragoons", "light-cavalry"]
Gun = Literal["cannon", "howitzer", "mortar"]
Train = Literal[Gun, "wagon"]
TROOPS, GUNS, TRAIN = get_args(Troops), get_args(Gun), get_args(Train)
CAVALRY = ("dragoons", "light-cavalry")
ON_FOOT = "foot-dragoons"
"""The kind of the block that shows dismounted dragoons."""
SIGNS = {
    "infantry": "Inf",
    "dragoons": "Drg",
    "light-cavalry": "LCav",
    "cannon": "Can",
    "howitzer": "How",
    "mortar": "Mor",
    "wagon": "Wag",
}

# A piece's attributes. The first three last until the end of the turn.
TURNED = "turned"
ACTED = "acted"
"""The type of the command that was its action."""
MARCHED = "marched"
"""`march` or `strike`."""
DISMOUNTED = "dismounted"
SPIKED = "spiked"
BRIDGES = "bridges"
"""How many a wagon carries."""
RESERVE = "reserve"
"""It has yet to come on to the board."""
PRINCIPAL = "principal"
UNSUPPLIED = "unsupplied"
"""Its side's turns running that it has ended with no free path."""
DEPLOYED = "deployed"
"""Its side has finished setting up behind the screen."""


@dataclass(frozen=True)
class Man:
    """A piece on its square. Dismounted dragoons are infantry."""

    kind: str
    square: Square
    front: Front
    side: str = ""
    id: str = ""
    attrs: Mapping[str, Json] = field(default_factory=dict)

    @classmethod
    def of(cls, unit: Unit, grid: Grid) -> "Man":
        kind = "infantry" if DISMOUNTED in unit.attrs else unit.kind
        return cls(kind, grid.square(unit.position), front_of(unit.position), unit.side, unit.id, unit.attrs)

    @property
    def action(self) -> str | None:
        """What it has spent this turn's action on."""
        return "change-front" if TURNED in self.attrs else self.attrs.get(ACTED)

    @property
    def may_strike(self) -> bool:
        """A strike is its action too, but infantry may fire as well."""
        return self.kind in TROOPS and self.action in (None, "fire")

    def faces(self, attack: Direction) -> bool:
        """Whether what comes in that direction meets its front."""
        return is_forward(self.front, reverse(attack))

    def __str__(self) -> str:
        return f"{SIGNS[self.kind]} {self.square}"


def piece_for(side: str, kind: str, kit: Mapping[str, Piece]) -> str | None:
    """The kit's piece that shows such troops, if it has one."""
    return next((name for name, piece in kit.items() if (piece.side, piece.kind) == (side, kind)), None)
