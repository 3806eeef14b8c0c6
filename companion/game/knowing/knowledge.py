"""What one seat knows. Nothing gets in but through an event, and her view is made of nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pydantic import Field

from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.post.letter import Paper
from companion.game.ruling.desk import Question
from companion.game.seats import Seat
from companion.game.truth.world import Clock, Ground, World
from companion.game.values import Json, Value

NoteKind = Literal["note", "order", "question", "plan"]


class Contact(Value):
    """A unit as the seat saw it."""

    unit: Unit
    """Already masked: an enemy has an alias and no name, and only listed attributes are there."""
    condition: str = ""
    """Her own troops' state, or what an enemy looks like from near by."""
    last_seen_minute: float | None = None
    """None while it is in sight."""
    basis: int
    """The latest undoable record in force when it was seen. If that is undone, the sighting never was."""
    source: str | None = None
    """Who told her, if she did not see it."""
    struck_off: bool = False
    """Troops of her side that she knows to be no more."""


class Report(Value):
    n: int
    """Numbered for this seat alone."""
    text: str
    minute: float
    kind: NoteKind | Literal["report"] = "report"
    author: str | None = None
    to: tuple[str, ...] = ()
    basis: int | None = None
    """The record that caused it, if undoing that withdraws it."""
    withdrawn: bool = False
    paper: Paper | None = None
    received_minute: float | None = None
    seal: Literal["whole", "captured"] | None = None


class Mark(Value):
    """Her own, on her map."""

    n: int
    kind: str
    x_mm: float
    y_mm: float
    facing_deg: float
    text: str


class Situation(Value):
    """What a seat knows of the game as a whole."""

    clock: Clock
    attrs: dict[str, Json] = Field(default_factory=dict)
    question: Question | None = None
    place: XY | None = None
    block: str | None = None
    """The one unit that she rides with, where commanders know apart."""
    apart: bool = False
    company: tuple[Seat, ...] | None = None
    """The seats that she knows of, if they are not those that the game began with."""


class Briefing(Value):
    general: str = ""
    special: str = ""


@dataclass(frozen=True)
class Knowledge:
    situation: Situation
    briefing: Briefing
    trails: Mapping[str, tuple[Contact, ...]] = field(default_factory=dict)
    """The last few sightings of each unit, by its true id, so that an undo can bring back the one before."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """What she calls each enemy that she has ever seen, by its true id."""
    reports: tuple[Report, ...] = ()
    withheld: frozenset[str] = frozenset()
    ready: bool = False
    marks: tuple[Mark, ...] = ()

    def contacts(self) -> Mapping[str, Contact]:
        return self._contacts

    @cached_property
    def _contacts(self) -> dict[str, Contact]:
        return {unit_id: trail[-1] for unit_id, trail in self.trails.items() if trail}

    def in_sight(self) -> Mapping[str, Contact]:
        return self._in_sight

    @cached_property
    def _in_sight(self) -> dict[str, Contact]:
        return {key: trail[-1] for key, trail in self.trails.items() if trail and trail[-1].last_seen_minute is None}

    def company(self, at_the_start: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return self.situation.company or at_the_start

    def next_report(self) -> int:
        return self.reports[-1].n + 1 if self.reports else 1

    def world(self, ground: Ground) -> World:
        """The world as the seat believes it to be now."""
        units = {contact.unit.id: contact.unit for contact in self.in_sight().values()}
        return World(ground, self.situation.clock, units, self.situation.attrs)
