"""What passes between the host and its child. Each request gets one answer, which may be a CompanionError."""

from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput
from companion.files.lens import Lens
from companion.game.proposing.readings import DeviceStatus, Expected, PictureQuality, TableReading


@dataclass(frozen=True)
class Setup:
    """Sent first, and not answered."""

    map_path: Path
    map_width_mm: float
    kit_path: Path
    cameras: dict[str, str]
    """The source of each, by name."""
    lenses: dict[str, Lens]


@dataclass(frozen=True)
class AnyNews:
    """Answered with News."""


@dataclass(frozen=True)
class ReadPicture:
    """Answered with a Look."""

    data: bytes
    expected: tuple[Expected, ...]


@dataclass(frozen=True)
class ReadCamera:
    """Answered with a Look, or with Refused if the camera has no frame."""

    name: str
    newest: bool
    """The frame of this moment, and not the one that came to rest."""
    expected: tuple[Expected, ...]


@dataclass(frozen=True)
class ReadDice:
    """Answered with a DiceLook, or with Refused if the camera has no frame."""

    name: str
    newest: bool


Request = AnyNews | ReadPicture | ReadCamera | ReadDice


@dataclass(frozen=True)
class News:
    statuses: tuple[DeviceStatus, ...]
    at_rest: tuple[str, ...]
    """Cameras with a frame that is waiting to be read."""
    stuck: bool
    """A camera's driver has not returned. Only the end of the process will free that device."""


@dataclass(frozen=True)
class Look:
    reading: TableReading
    straightened_jpeg: bytes
    overlay_jpeg: bytes
    expected: tuple[Expected, ...]
    """What the picture was matched against."""
    quality: PictureQuality | None


@dataclass(frozen=True)
class SeenDie:
    value: int
    size_px: float
    centre_px: tuple[float, float]


@dataclass(frozen=True)
class DiceLook:
    dice: tuple[SeenDie, ...]
    """The largest first, or from the left if they are alike."""
    doubtful: bool
    overlay_jpeg: bytes


class UnreadFrame(BadInput):
    """It comes with the frame, so that the umpire can aim a camera that does not yet show the map."""

    jpeg = b""
