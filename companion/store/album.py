"""An album: the pictures of a past game, with all that the historian has said of them. The game is made from it."""

import hashlib
from typing import Annotated

from pydantic import Field, NaiveDatetime
from pydantic_core import to_json

from companion.files.written_log import LogEntry
from companion.game.field.geometry import Place
from companion.game.field.roster import Title
from companion.game.proposing.pieces import Piece
from companion.game.values import Value

MOST_PICTURES = 3000
NOMINAL_WIDTH_MM = 841.0

Share = Annotated[float, Field(ge=0, le=1)]
Spot = tuple[Share, Share]
"""Shares of a picture's or the map's width and height, which hold whatever width the map is given."""
Width = Annotated[float, Field(ge=50, le=4000)]
Scale = Annotated[float, Field(ge=1, le=1e9)]
Key = Annotated[str, Field(max_length=100)]
File = Annotated[str, Field(pattern=r"^[a-z0-9-]+/[a-z0-9][a-z0-9.-]*$")]
"""Within the album's folder. An album may have come in a stranger's archive."""


class Match(Value):
    photo: Spot
    map: Spot


class Picture(Value):
    id: str = Field(pattern=r"^[0-9a-f]+$")
    name: str
    sha256: str
    """Of the original; for a video's frame, of the video."""
    file: File
    taken: NaiveDatetime | None = None
    at_s: float | None = None
    """Where it is in its video."""
    joins: bool = False
    """It is of the same turn as the picture before it."""
    dropped: bool = False
    by_hand: bool = False
    """It is straightened, but no piece is looked for."""
    minute: int | None = None
    """The game's time of day, if she knows it."""
    matches: tuple[Match, ...] = ()


class Outline(Value):
    """The map's corners in one photo, clockwise from its top left, for when there is no scan."""

    picture: Key
    corners: tuple[Spot, Spot, Spot, Spot]


class Video(Value):
    name: str
    sha256: str
    file: File
    whole: bool = False
    """It has been gone through to its end."""


class Example(Value):
    """A piece that she has outlined in a photo, sized as on a map of `width_mm`."""

    piece: Piece
    face: File
    width_mm: float


class Anchor(Value):
    picture: Key
    block: Key


class Correction(Value):
    """It holds from its picture's turn on. With nothing but a block, it says that the reading is right."""

    picture: Key
    block: Key | None = None
    """The `key` of a position in that turn; None puts a piece where none was read."""
    piece: Key | None = None
    at: Spot | None = None
    facing_deg: float | None = None
    gone: bool = False
    was: Anchor | None = None
    """The position in an earlier turn of the unit that this is."""
    new: bool = False
    """It is no unit of an earlier turn."""
    name: Title | None = None


class Album(Value):
    name: Title = "A past game"
    width_mm: Width | None = None
    scale: Scale | None = None
    map: File | None = None
    map_name: str | None = None
    outline: Outline | None = None
    kit: File | None = None
    kit_name: str | None = None
    examples: tuple[Example, ...] = ()
    pictures: tuple[Picture, ...] = ()
    videos: tuple[Video, ...] = ()
    skipped: dict[str, str] = Field(default_factory=dict)
    """Why each file of that name was of no use."""
    arranged: bool = False
    """She has ordered or grouped the pictures herself, so more are put at the end."""
    corrections: tuple[Correction, ...] = ()
    log: tuple[LogEntry, ...] = ()

    @property
    def kept(self) -> list[Picture]:
        return [picture for picture in self.pictures if not picture.dropped]

    @property
    def moments(self) -> list[list[Picture]]:
        """The pictures of each turn, dropped ones included."""
        moments: list[list[Picture]] = []
        for picture in self.pictures:
            if not (picture.joins and moments):
                moments.append([])
            moments[-1].append(picture)
        return moments

    @property
    def basis(self) -> str:
        """Changes whenever the pictures must be read again."""
        pictures = [(one.id, one.by_hand, one.matches) for one in self.kept]
        return digest(self.width_mm, self.map, self.outline, self.kit, self.examples, pictures)


class Tracked(Value):
    """A block as the camera has it, with an id that it keeps from picture to picture."""

    id: str
    piece: str
    place: Place
    confidence: float
    doubt: str | None
    in_view: bool


class PictureReading(Value):
    problem: str | None = None
    needs_points: bool = False
    straightened: File | None = None
    blocks: tuple[Tracked, ...] = ()


class ReadMap(Value):
    file: File
    """What the pictures are read against."""
    page: File
    """For the review, with the ground that was never seen bare hatched."""
    width_mm: float
    height_mm: float
    never_bare: tuple[tuple[tuple[float, float], ...], ...] = ()
    remarks: tuple[str, ...] = ()


class Readings(Value):
    basis: str
    map: ReadMap
    pictures: dict[str, PictureReading]


def digest(*values: object) -> str:
    return hashlib.sha256(to_json(values)).hexdigest()[:16]
