"""Where a digitised game's positions come from. All of it lies in attributes, which only the umpire may know."""

from typing import Literal

from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.truth.world import World
from companion.game.values import Value

SOURCE = "source"
"""Attribute of a unit: a `Source`."""
DIGITISED = "digitised"
"""Attribute of the game: a `Digitised`."""
PICTURES = "pictures"
"""Attribute of the game: `{turn, pictures}`, each a `SourcePicture`."""

Mark = Literal["seen", "carried over", "placed by hand"]
Link = Literal["certain", "guessed"]


class Source(Value):
    turn: int
    place: Place
    picture: str
    """The name of the picture that shows it there: for a position that is carried over, an earlier turn's."""
    sha256: str
    confidence: float
    mark: Mark
    link: Link | None
    """Whether it is surely the same unit as before. None where it first appears."""
    doubt: str | None = None


class SourcePicture(Value):
    name: str
    sha256: str
    """Of the original file; for a video's frame, of the video."""
    taken: str | None
    file: str
    """The picture that may be published, relative to the game's folder. It shows both sides."""


class Digitised(Value):
    width_known: bool
    """If not, the millimetres are nominal, and only shares of the map mean anything."""
    scale_known: bool
    times_known: bool = False
    """If not, some turns' times of day are nominal."""
    map_pieced: bool
    never_bare: tuple[tuple[tuple[float, float], ...], ...] = ()
    """Outlines in millimetres of the ground that no picture shows bare, on a map that was pieced together."""


def source_of(world: World, unit: Unit) -> Source | None:
    """None for a position that came from play."""
    source = Source.model_validate(unit.attrs[SOURCE]) if SOURCE in unit.attrs else None
    return source if source and (source.turn, source.place) == (world.clock.turn, unit.place) else None


def pictures_of(world: World) -> list[SourcePicture]:
    """Those of the turn in progress."""
    latest = world.attrs.get(PICTURES)
    if not latest or latest["turn"] != world.clock.turn:
        return []
    return [SourcePicture.model_validate(one) for one in latest["pictures"]]


def digitised(world: World) -> Digitised | None:
    return Digitised.model_validate(world.attrs[DIGITISED]) if DIGITISED in world.attrs else None
