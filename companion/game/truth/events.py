"""Everything that can happen. These are the log's format: a field may be added, with a default, but never changed.

An event holds results, never a request to work them out, so an old game survives a corrected table.
"""

from typing import Annotated, Literal

from pydantic import Field

from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.knowing.knowledge import Briefing, Contact, Mark, Report, Situation
from companion.game.post.letter import Letter
from companion.game.proposing.blocks import Block
from companion.game.ruling.pending import DiceSource, Pending, Roll
from companion.game.ruling.working import Ruling
from companion.game.seats import Seat
from companion.game.truth.world import Clock
from companion.game.values import Json, Value

# What a rule set may cause. Undo takes these back.


class Entered(Value):
    """A new unit, or a new record in place of one with that id."""

    event: Literal["entered"] = "entered"
    unit: Unit


class Left(Value):
    """The unit is no more. Troops that fall or march off are `Placed` nowhere instead, and keep their record."""

    event: Literal["left"] = "left"
    unit: str


class Placed(Value):
    event: Literal["placed"] = "placed"
    unit: str
    place: Place | None


class Exchanged(Value):
    """The unit takes another of the kit's pieces, and its size."""

    event: Literal["exchanged"] = "exchanged"
    unit: str
    piece: str


class AttributesSet(Value):
    """Sets attributes of a unit, or with no unit those of the game. None removes one."""

    event: Literal["attributes-set"] = "attributes-set"
    unit: str | None
    attrs: dict[str, Json]


class ClockSet(Value):
    event: Literal["clock-set"] = "clock-set"
    clock: Clock


class Ruled(Value):
    event: Literal["ruled"] = "ruled"
    ruling: Ruling


class Sent(Value):
    """A report for a side's commanders, or with no side for all. It waits for the release of a held turn."""

    event: Literal["sent"] = "sent"
    side: str | None
    text: str
    seats: tuple[str, ...] = ()
    """If any are named, only these seats of the side get it."""
    about: tuple[str, ...] = ()
    """The troops whose news it is. Where commanders know apart, it rides from them to their own."""
    words: str = Field("", exclude=True)
    """The text without the troops' names, so that each party of them can send it under its own. It is not logged."""


class TerrainDrawn(Value):
    event: Literal["terrain-drawn"] = "terrain-drawn"
    feature: dict[str, Json]
    """GeoJSON, already checked."""


class TerrainErased(Value):
    event: Literal["terrain-erased"] = "terrain-erased"
    n: int


class BriefingWritten(Value):
    """A seat's special idea, or with no seat the general idea."""

    event: Literal["briefing-written"] = "briefing-written"
    seat: str | None
    text: str


class LetterSet(Value):
    """A new dispatch, or one as it now is."""

    event: Literal["letter-set"] = "letter-set"
    letter: Letter
    basis: int | None = None
    """In a record that cannot be undone: the step whose undoing takes this back too."""


_OfUnits = Entered | Left | Placed | Exchanged | AttributesSet
WorldEvent = _OfUnits | ClockSet | Ruled | Sent | TerrainDrawn | TerrainErased | BriefingWritten | LetterSet

# What one seat has learnt. Undo leaves these, since nobody can unlearn.


class Sighted(Value):
    event: Literal["sighted"] = "sighted"
    seat: str
    unit: str
    contact: Contact


class LostSight(Value):
    event: Literal["lost-sight"] = "lost-sight"
    seat: str
    unit: str
    minute: float
    """When she last saw it."""
    struck_off: bool = False


class SightingWithdrawn(Value):
    """The latest sighting of the unit, or the latest that rests on `basis`, is void. The one before it stands."""

    event: Literal["sighting-withdrawn"] = "sighting-withdrawn"
    seat: str
    unit: str
    basis: int | None = None


class SightingsUpheld(Value):
    """They are true without the step that was undone, and now rest on `basis`."""

    event: Literal["sightings-upheld"] = "sightings-upheld"
    seat: str
    units: tuple[str, ...]
    undone: int
    basis: int


class Told(Value):
    event: Literal["told"] = "told"
    seat: str
    situation: Situation


class Briefed(Value):
    event: Literal["briefed"] = "briefed"
    seat: str
    briefing: Briefing


class Delivered(Value):
    event: Literal["delivered"] = "delivered"
    seat: str
    report: Report


class ReportWithdrawn(Value):
    event: Literal["report-withdrawn"] = "report-withdrawn"
    seat: str
    n: int


class Withheld(Value):
    """The enemies in sight that the umpire keeps from a seat, until he next releases."""

    event: Literal["withheld"] = "withheld"
    seat: str
    units: tuple[str, ...]


class Readied(Value):
    event: Literal["readied"] = "readied"
    seat: str
    ready: bool


class Marked(Value):
    event: Literal["marked"] = "marked"
    seat: str
    n: int
    mark: Mark | None


OfOneUnit = Sighted | LostSight | SightingWithdrawn
OfTheRest = SightingsUpheld | Told | Briefed | Delivered | ReportWithdrawn | Withheld | Readied | Marked
SeatEvent = OfOneUnit | OfTheRest

# What happened at the table. Undo leaves these too.


class Held(Value):
    event: Literal["held"] = "held"
    held: bool


class OutboxCleared(Value):
    """Every waiting report has been delivered or struck out."""

    event: Literal["outbox-cleared"] = "outbox-cleared"


class BlockSet(Value):
    event: Literal["block-set"] = "block-set"
    unit: str
    block: Block | None


class Asked(Value):
    event: Literal["asked"] = "asked"
    pending: Pending | None


class Rolled(Value):
    event: Literal["rolled"] = "rolled"
    roll: Roll


class DiceSourceSet(Value):
    event: Literal["dice-source-set"] = "dice-source-set"
    source: DiceSource | None


class Undone(Value):
    event: Literal["undone"] = "undone"
    seq: int


class SeatSet(Value):
    event: Literal["seat-set"] = "seat-set"
    seat: Seat
    new_token: bool
    """The log makes one, and keeps it out of the record."""


TableEvent = SeatSet | Held | OutboxCleared | BlockSet | Asked | Rolled | DiceSourceSet | Undone

Event = WorldEvent | SeatEvent | TableEvent


class Record(Value):
    """A command and its events: one transaction of the log."""

    seq: int
    seat: str
    command: dict[str, Json]
    label: str | None
    """What undo would take back; None if it cannot."""
    events: tuple[Annotated[Event, Field(discriminator="event")], ...]
