"""What the sensors saw, with their doubt. A reading never changes the game."""

from dataclasses import dataclass

from companion.game.field.geometry import Place

UNSURE_IDENTITY = "it may belong to another body"
"""The doubt that is asked once for a whole body."""
FAINT = "it may not be a piece"


@dataclass(frozen=True)
class Expected:
    """A block that the camera should find, and where it last stood."""

    id: str
    piece: str
    place: Place
    body: str | None = None
    """Blocks of one body tend to march together."""
    bound_for: Place | None = None
    """Where the umpire has been asked to move it."""


@dataclass(frozen=True)
class Seen:
    """A block that is in view."""

    id: str | None
    """The expected block that this is, even if its piece has been exchanged; None for a new one."""
    piece: str
    place: Place
    confidence: float
    doubt: str | None = None
    """Why the umpire should look for himself, in a few words; None if the reading is sure."""


@dataclass(frozen=True)
class TableReading:
    """One picture's account of the table. Of an expected block that is covered or out of frame, it says nothing."""

    seen: tuple[Seen, ...] = ()
    missing: tuple[str, ...] = ()
    """Expected blocks whose place shows bare map, and which were found nowhere else."""
    shown: tuple[tuple[float, float], ...] | None = None
    """The outline of the part of the map that is in the picture; None if all of it is."""


@dataclass(frozen=True)
class PictureQuality:
    """How well a camera sees the map."""

    px_per_mm: float
    blur_mm: float
    glare_share: float
    """The part of the map in view, from 0 to 1, that a reflection washes out."""
    advice: tuple[str, ...]
    """What to change, a sentence or two for each fault; empty when all is well."""


@dataclass(frozen=True)
class Throw:
    """One throw in a dice tray."""

    device: str
    number: int
    values: tuple[int, ...]
    answers: str | None
    """The request that it was thrown for; None if nobody asked for it, or if it was kept from earlier."""
    doubtful: bool = False
    """A camera was unsure of it, so it is offered to the umpire and not used."""


@dataclass(frozen=True)
class DeviceStatus:
    id: str
    kind: str
    """`dice`, `pegboard` or `camera`; `serial` for a port that has not yet said what it is."""
    connected: bool
    reading: dict[str, object] | None = None
    problem: str | None = None
    """What is wrong, with the cure."""
