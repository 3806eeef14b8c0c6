"""A scenario's options: the landscape, and the optional rules."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from companion.game.truth.world import World
from companion.game.values import Json, Value, parse
from companion.rules.hellwig.position.areas import Squares, squares_in
from companion.rules.hellwig.position.squares import Grid, Square

SIDES = ("red", "blue")
"""In the order in which they move. A side's turn is the phase of its name."""
GROUNDS = ("highland", "mountain", "forest", "marsh", "water", "ditch", "ford", "defile", "town", "bridge")
"""A later kind lies over an earlier one."""
LANDSCAPE = "landscape"
"""Attribute of the game: the landscape as it was last edited, in place of the scenario's."""


def other(side: str) -> str:
    return SIDES[side == SIDES[0]]


class Landscape(Value):
    """The squares that are not plain."""

    highland: Squares = ()
    mountain: Squares = ()
    forest: Squares = ()
    marsh: Squares = ()
    water: Squares = ()
    ditch: Squares = ()
    ford: Squares = ()
    defile: Squares = ()
    town: Squares = ()
    bridge: Squares = ()
    entrenchment: Squares = ()
    red_fortress: Squares = ()
    blue_fortress: Squares = ()
    red_magazine: Squares = ()
    blue_magazine: Squares = ()

    @cached_property
    def layers(self) -> dict[str, frozenset[Square]]:
        return {kind: squares_in(getattr(self, kind)) for kind in Landscape.model_fields}

    def terrain(self) -> dict[Square, str]:
        return {square: kind for kind in GROUNDS for square in self.layers[kind]}

    def fortress(self, side: str) -> frozenset[Square]:
        return self.layers[f"{side}_fortress"]

    @cached_property
    def citadels(self) -> frozenset[Square]:
        """The fortresses' own squares, whose works nothing destroys."""
        return self.fortress("red") | self.fortress("blue")

    @cached_property
    def works(self) -> frozenset[Square]:
        """Each fortress is ringed with entrenchments, wherever the ground is plain."""
        ring = {one for square in self.citadels for one in square.neighbours()} - set(self.terrain())
        return self.citadels | ring | self.layers["entrenchment"]


def _parts(given: object) -> object:
    return [part for part in given.split(";") if part.strip()] if isinstance(given, str) else given


def _by_name(given: object) -> object:
    if not isinstance(given, str):
        return given
    pairs = [part.split("=") for part in given.split(";") if part.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError('write provinces as "Westmark = 1:1-24:16; Ostmark = 25:1-49:16"')
    return {name.strip(): squares for name, squares in pairs}


Lines = Annotated[tuple[Squares, ...], Field(max_length=50), BeforeValidator(_parts)]
Provinces = Annotated[dict[str, Squares], Field(max_length=50), BeforeValidator(_by_name)]
Names = Annotated[tuple[str, ...], BeforeValidator(lambda given: str(given).lower().replace(",", " ").split())]


class Options(Landscape):
    red_provinces: Provinces = Field(default_factory=dict)
    blue_provinces: Provinces = Field(default_factory=dict)
    red_lines: Lines = ()
    blue_lines: Lines = ()
    generals: Names = ()
    hidden_set_up: bool = False
    communications: bool = False
    short_marches: bool = False
    hold_towns: bool = False
    passable_marsh: bool = False
    batteries: bool = False
    siege_moves: int | None = Field(None, ge=1, le=10_000)
    losses_to_win: int | None = Field(None, ge=1, le=10_000)
    list_actions: bool = True

    # The readings of the machine translation, which the scholars' account overrules or does not confirm.
    one_change: bool = False
    compulsory_blows: bool = False
    principal_piece: bool = False
    no_step_back: bool = False
    three_sided_siege: bool = False
    slow_bridges: bool = False
    long_cannon: bool = False
    boats: bool = False
    solid_towns: bool = False
    guns_pierce_works: bool = False

    def provinces(self, side: str) -> dict[str, frozenset[Square]]:
        named = self.red_provinces if side == "red" else self.blue_provinces
        return {name: squares_in(squares) for name, squares in named.items()}

    def lines(self, side: str) -> list[frozenset[Square]]:
        return [squares_in(line) for line in (self.red_lines if side == "red" else self.blue_lines)]

    def territory(self, side: str, grid: Grid) -> frozenset[Square]:
        """Its provinces, or with none its half of the board: Red's is the south."""
        if provinces := self.provinces(side):
            return frozenset().union(*provinces.values())
        half = grid.rows // 2
        rows = range(1, half + 1) if side == "red" else range(grid.rows - half + 1, grid.rows + 1)
        return frozenset(Square(column, row) for row in rows for column in range(1, grid.columns + 1))


def options_of(world: World) -> Options:
    given: Mapping[str, Json] = {**world.ground.options, **world.attrs.get(LANDSCAPE, {})}
    return _parsed(tuple(given.items()))


@lru_cache(16)
def _parsed(given: tuple[tuple[str, Json], ...]) -> Options:
    return parse(Options, dict(given), "The scenario's options")
