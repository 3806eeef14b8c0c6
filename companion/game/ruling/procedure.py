"""A procedure: one rule of the book, shared by play, the umpire's form and `companion rule`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from companion.game.field.units import Unit
from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import World
from companion.game.values import Json

A = TypeVar("A", bound=Arguments)


@dataclass(frozen=True)
class Case:
    """The troops that a ruling is about. A body stands here as its members on the map. Either list may be empty."""

    world: World
    units: tuple[Unit, ...]
    targets: tuple[Unit, ...]


@dataclass(frozen=True)
class Made(Generic[A]):
    """A ruling whose effects have been applied. Its case is as things stood before."""

    case: Case
    args: A
    result: Result


@dataclass(frozen=True)
class Procedure(Generic[A]):
    name: str
    title: str
    arguments: type[A]
    run: Callable[[A, Desk], Result]
    """The rule itself: a pure function of its arguments and of the desk's answers."""
    fill: Callable[[Case, Mapping[str, Json], Desk], Mapping[str, Json]] | None = None
    """Reads arguments off the map, given those that the umpire named, which are not yet checked and will prevail."""
    effects: Callable[[Case, A, Result, Desk], Sequence[WorldEvent]] | None = None
    """What the result does to the troops. Neither this nor `fill` is called for a ruling that names none."""
    takes: Literal["nothing", "unit", "both"] = "nothing"
    """What the umpire selects on the map before the page offers this ruling: `both` is a unit and a target."""
    reports: Callable[[Sequence[Made[A]], World, Tables], Sequence[WorldEvent]] | None = None
    """What the commanders hear of rulings that were made at once, given the world after them all."""
    reach: Callable[[Case, Mapping[str, Json], Tables], Mapping[str, float]] | None = None
    """The paces that each of the case's units can fire, if it can. With this, the whole field can be ruled at once."""
    alike: tuple[str, ...] = ()
    """The arguments in which troops of one body must agree, to be listed as one line of the whole field."""
    settlement: Callable[[World, Tables], Sequence[WorldEvent]] | None = None
    """What will happen to the blocks later in the move, if the rules put that off."""
    reads_the_game: bool = False
    """`fill` is called even for a ruling that names no troops."""
