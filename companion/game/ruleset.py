"""What the core asks of a game. A rule set decides; it never applies an event or builds a view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, Protocol

from pydantic import Field

from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Tables
from companion.game.seats import Right, Seat
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import Clock, Ground, World, time_of_day
from companion.game.values import Json, Value

Name = Annotated[str, Field(min_length=1, max_length=100)]
Coordinate = Annotated[float, Field(strict=True, ge=-100_000, le=100_000)]


class Command(Value):
    """A command's own fields. A player names an enemy by its alias in `unit` or `target`; the core translates."""

    type: ClassVar[str]
    right: ClassVar[Right]
    undoable: ClassVar[bool] = True
    """False for a secret act: `undo` names what it takes back, and the seat that undoes may not know of it."""

    def with_dice(self, die: Callable[[int], int]) -> "Command":
        """The command with the computer's throws in it, if it needs any. They are logged with it."""
        return self


@dataclass(frozen=True)
class Verdict:
    label: str
    """What happened, as the undo button will say it: "move of 1st Battalion"."""
    events: Sequence[WorldEvent]


class Action(Value):
    """A command that a seat may give now, ready to send."""

    label: str
    command: dict[str, Json]
    unit: str | None = None
    """The page offers it when this unit is selected."""
    at: Place | None = None
    """The page offers it as a spot on the map."""
    needs_point: bool = False
    """The command lacks `x_mm` and `y_mm`, which a tap on the map gives."""


@dataclass(frozen=True)
class Interpretation:
    """What a block's move on the table means in this game."""

    command: Command | None
    """None if it is no move in this game, like a nudge within a square."""
    side: str | None = None
    """The side that gives the command; None for whoever confirms it."""
    remark: str | None = None
    """Worth the umpire's notice, and no hindrance: "needs 14 minutes"."""
    doubt: str | None = None
    last: bool = False
    """It ends the turn, so it is given after whatever else the same picture shows."""


@dataclass(frozen=True)
class Due:
    """A command that the host gives when real time has run."""

    key: str
    """The countdown starts afresh when this changes."""
    seconds: float
    command: Command


@dataclass(frozen=True)
class Sight:
    paces: float
    in_cover_paces: float
    contact_paces: Sequence[float] = ()
    """The umpire is told when enemies on the march come within each of these."""
    foot_m: float = 1.7
    mounted_m: float = 2.5
    cover_m: float = 15.0
    """How high men on foot, horsemen, and woods and villages stand."""


@dataclass(frozen=True)
class Encounter:
    """Something that happens as time passes."""

    minute: float
    kind: Literal["sight", "contact", "arrives", "halts", "due"]
    text: str
    units: tuple[str, ...]

    def plain(self) -> dict[str, Json]:
        return {"time": time_of_day(self.minute), "kind": self.kind, "text": self.text, "units": list(self.units)}


@dataclass(frozen=True)
class RuleInfo:
    name: str
    title: str
    phases: tuple[str, ...]
    turn_minutes: float
    sight: Sight | None
    """None if the table is open: everybody then sees the phase, the turn, and every unit that is not secret."""
    umpired: bool = True
    """If not, a `table` seat runs the camera and the clock, and knows only what is public."""
    largest_die: int = 6
    """0 if the game has no dice."""
    distance: tuple[str, float] = ("paces", 0.75)
    """The unit that the pages measure in, and its length in metres on the ground."""
    known_to: Mapping[str, Literal["owner", "all"]] = field(default_factory=dict)
    """The attributes, of units or of the game, that anyone but the umpire may know. `all` is all who see the unit."""
    strength: tuple[str, ...] = ("men", "lost")
    """The attributes that add up when units merge."""
    pages: bool = False
    """It has pages or panels of its own, in web/games/."""
    means: tuple[str, ...] = ("courier",)
    """The ways in which a dispatch can travel, the usual one first."""

    def minutes_of(self, clock: Clock) -> float:
        """The length of the turn that the clock is in."""
        return clock.turn_minutes or self.turn_minutes


class RuleSet(Protocol):
    @property
    def tables(self) -> Tables: ...

    @property
    def info(self) -> RuleInfo: ...

    @property
    def procedures(self) -> Sequence[Procedure[Any]]: ...

    @property
    def commands(self) -> Sequence[type[Command]]:
        """The commands that `decide` takes."""

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        """A new unit with its attributes, from the keys of its scenario entry that the core does not know."""

    def setup(self, world: World) -> Sequence[WorldEvent]:
        """What happens before the first command. This is also the place to refuse a scenario's units or options."""

    def actions(self, world: World, seat: Seat) -> Sequence[Action]:
        """What the seat may do now. It is given the world as that seat knows it, so it cannot tell a secret."""

    def decide(self, world: World, seat: Seat, command: Command) -> Verdict:
        """What a command does. Raises `Refused`, in words that tell the seat no secret."""

    def interpret(self, world: World, unit: Unit, place: Place | None) -> Interpretation:
        """What it means that a unit's block now stands there, or has left the map."""

    def arrive(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        """What it means that a new block is set down. It must enter a unit with that id, or raise `Refused`."""

    def merge(self, world: World, unit: Unit, target: Unit) -> Sequence[WorldEvent]:
        """What `target` takes over from `unit` besides its strength. Raises `Refused` if they cannot be one."""

    def settle(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        """Makes a unit's block agree with a strength that the umpire has changed."""

    def paces(self, world: World, unit: Unit) -> Sequence[str]:
        """The paces at which it can follow a route, the usual one first."""

    def foresee(self, world: World, proposed: Mapping[str, Place]) -> Sequence[Encounter]:
        """What happens on the way in this turn, if the units also make the moves that are proposed."""

    def ride(self, paces: float, means: str, desk: Desk) -> float:
        """The minutes that a dispatch takes over such a distance; 0 if the two can talk."""

    def panels(self, world: World, seat: Seat) -> Mapping[str, Json]:
        """What its own pages show. Like `actions`, it is given the world as that seat knows it."""

    def due(self, world: World) -> Due | None: ...

    def looks(self, unit: Unit) -> str:
        """What an enemy makes of it from near by, in the singular: "squadron of hussars"."""

    def describe(self, world: World, unit: Unit) -> str:
        """The unit's condition as its own commander is told it, in words and with no figures."""
