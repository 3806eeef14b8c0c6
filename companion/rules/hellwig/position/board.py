"""The board as one side finds it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.game.ruling.tables import Figure, Tables
from companion.game.truth.world import Clock, Ground, World
from companion.rules.hellwig.position.areas import read
from companion.rules.hellwig.position.options import Landscape, Options, options_of
from companion.rules.hellwig.position.pieces import TROOPS, Man
from companion.rules.hellwig.position.squares import Grid, Square

__all__ = ["Bar", "Board", "Landscape", "grid_of"]

# Attributes of the game: lists of squares...
DUG, LEVELLED, PONTOONS, RUINS, CLEARED = "dug", "levelled", "pontoons", "ruins", "cleared"
# ...and squares with the turns, of either side, that have yet to end.
BURNING, BUILDING = "burning", "building"


@dataclass(frozen=True)
class Bar:
    """Why something may not be done."""

    reason: str
    by: Figure

    def __str__(self) -> str:
        """With its mark, unless the rule is the plain word of a trusted source."""
        doubts = [word for word in (self.by.mark, self.by.caveat) if word not in ("sourced", None)]
        return self.reason + (f" ({', '.join(map(str, doubts))})" if doubts else "")


@dataclass(frozen=True)
class Board:
    grid: Grid
    terrain: Mapping[Square, str]
    friends: frozenset[Square] = frozenset()
    enemies: frozenset[Square] = frozenset()
    cleared: frozenset[Square] = frozenset()
    """Emptied of an enemy in this turn."""
    men: Mapping[Square, Man] = field(default_factory=dict)
    """Of a friend or an enemy that is not here, nothing is known but its square."""
    works: frozenset[Square] = frozenset()
    options: Options = field(default_factory=Options)

    @classmethod
    def bare(cls, ground: Ground, tables: Tables) -> "Board":
        return cls.before("", World(ground, Clock(minute=0)), tables)

    @classmethod
    def before(cls, side: str, world: World, tables: Tables) -> "Board":
        grid, options = grid_of(world.ground, tables), options_of(world)
        listed = {key: read(world.attrs.get(key, "")) for key in (DUG, LEVELLED, PONTOONS, RUINS, CLEARED)}
        terrain = options.terrain() | dict.fromkeys(listed[PONTOONS], "bridge") | dict.fromkeys(listed[RUINS], "ruin")
        for key, kind in ((BURNING, "burning-town"), (BUILDING, "new-bridge")):
            terrain |= dict.fromkeys(map(Square.named, world.attrs.get(key, ())), kind)
        men = {man.square: man for man in (Man.of(unit, grid) for unit in world.on_map())}
        works = frozenset(filter(grid.holds, (options.works - listed[LEVELLED]) | listed[DUG]))
        return cls(grid, terrain, cleared=listed[CLEARED], men=men, works=works, options=options).of(side)

    def of(self, side: str) -> "Board":
        friends = frozenset(square for square, man in self.men.items() if man.side == side)
        return replace(self, friends=friends, enemies=frozenset(self.men) - friends)

    @cached_property
    def for_the_enemy(self) -> "Board":
        """As he will find it in his turn."""
        return replace(self, friends=self.enemies, enemies=self.friends, cleared=frozenset())

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        """Every square that is not bare plain."""
        return self.friends | self.enemies | self.cleared | frozenset(self.terrain)

    def ground(self, square: Square) -> str:
        return self.terrain.get(square, "plain")

    def is_entrenched(self, square: Square) -> bool:
        return square in self.works or (self.options.hold_towns and self.ground(square) == "town")

    def has_crew(self, square: Square) -> bool:
        """Whether friendly troops stand next to it."""
        friends = (one for one in square.neighbours() if one in self.friends)
        return any(one not in self.men or self.men[one].kind in TROOPS for one in friends)

    def own(self) -> Iterator[Man]:
        return (man for square, man in self.men.items() if square in self.friends)


def grid_of(ground: Ground, tables: Tables) -> Grid:
    return Grid.over(ground, tables["board.square-mm"].value)
