"""A dispatch: the paper that its reader gets, and all that only the umpire knows of it."""

from typing import Literal

from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.values import Value

LetterKind = Literal["order", "report"]


class Reported(Value):
    """Troops that a dispatch tells of. Nothing ties them to a real unit, so false ones look the same."""

    side: str
    kind: str
    words: str
    x_mm: float
    y_mm: float


class Paper(Value):
    """What a reader finds on a dispatch besides its words."""

    writer: str | None = None
    addressee: str | None = None
    """The name of the troops that it is for, if not for a commander."""
    place: XY | None = None
    near: str | None = None
    sketch: tuple[tuple[XY, ...], ...] = ()
    troops: tuple[Reported, ...] = ()
    photo: str | None = None
    by_hand: bool = False
    """It is a real piece of paper, which the umpire carries."""
    opens_minute: float | None = None


class Tidings(Value):
    """One of the writer's own units as it was then, already masked."""

    unit: Unit
    condition: str


class Letter(Value):
    id: str
    kind: LetterKind
    side: str
    text: str
    paper: Paper
    minute: float
    author: str | None = None
    """The commander who wrote it, or who is said to have."""
    from_unit: str | None = None
    seat: str | None = None
    unit: str | None = None
    """It is for this seat, or for these troops."""
    own: tuple[Tidings, ...] = ()
    enemies: tuple[str, ...] = ()
    """The units that an outpost really saw, so that it does not report them again."""
    means: str | None = None
    via: tuple[XY, ...] = ()
    due_minute: float | None = None
    """The umpire's own time for it, in place of the ride's."""
    lost: bool = False
    captor: str | None = None
    """The enemy commander who gets it instead."""
    false: bool = False
    altered: bool = False
    touched_by: str | None = None
    touched_at: int = 0
    """The latest undoable record that made or changed it."""
    stage: Literal["riding", "sealed", "read"] = "riding"
    arrived_minute: float | None = None

    @property
    def reader(self) -> str | None:
        """The seat that will get it."""
        return self.captor or self.seat

    @property
    def on_its_way(self) -> bool:
        return self.stage != "read" and not self.lost
