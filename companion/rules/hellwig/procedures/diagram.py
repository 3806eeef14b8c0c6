"""A position that a procedure's arguments describe, on the empty plain of the standard board."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import MORE, Arguments, Many
from companion.game.ruling.tables import Tables
from companion.rules.hellwig.position.areas import Squares, squares_in
from companion.rules.hellwig.position.board import Board
from companion.rules.hellwig.position.options import GROUNDS, Options
from companion.rules.hellwig.position.pieces import Man
from companion.rules.hellwig.position.squares import Front, Grid, Square

FRIEND, ENEMY = "red", "blue"
Switch = Literal[
    "short-marches",
    "hold-towns",
    "passable-marsh",
    "no-step-back",
    "three-sided-siege",
    "long-cannon",
    "boats",
    "solid-towns",
    "guns-pierce-works",
]


class Diagram(Arguments):
    friend: Squares = Field((), title="Friends on")
    enemy: Squares = Field((), title="Enemies on")
    enemy_front: Front | None = Field(None, title="The enemies' front", description="Left out, they face the piece.")
    cleared: Squares = Field((), title="Cleared in this turn", json_schema_extra=MORE)
    mountain: Squares = Field((), title="Mountains on", json_schema_extra=MORE)
    forest: Squares = Field((), title="Forest on", json_schema_extra=MORE)
    water: Squares = Field((), title="Water on", json_schema_extra=MORE)
    bridge: Squares = Field((), title="Bridges on", json_schema_extra=MORE)
    town: Squares = Field((), title="Towns on", json_schema_extra=MORE)
    marsh: Squares = Field((), title="Marsh on", json_schema_extra=MORE)
    highland: Squares = Field((), title="Highland on", json_schema_extra=MORE)
    ditch: Squares = Field((), title="A ditch on", json_schema_extra=MORE)
    ford: Squares = Field((), title="Fords on", json_schema_extra=MORE)
    defile: Squares = Field((), title="Defiles on", json_schema_extra=MORE)
    entrenchment: Squares = Field((), title="Entrenchments on", json_schema_extra=MORE)
    switches: Many[Switch] = Field((), alias="with", title="Optional rules", json_schema_extra=MORE)

    def board(self, tables: Tables, named: Iterable[Square], front: Front = "north", men: Iterable[Man] = ()) -> Board:
        """Friends are infantry with that front, but for `men`. The `named` squares too must be on the board."""
        size = tables["board.squares"].value
        grid = Grid(int(size["columns"]), int(size["rows"]), tables["board.square-mm"].value)
        switches = {name.replace("-", "_"): True for name in self.switches}
        options = Options(**self.model_dump(include={*GROUNDS, "entrenchment"}), **switches)
        friends, enemies, cleared = map(squares_in, (self.friend, self.enemy, self.cleared))
        for square in (*named, *sorted(friends.union(enemies, cleared, *options.layers.values()))):
            if not grid.holds(square):
                raise BadInput(f"{square} is off the board. Name squares from {grid.extent}.")
        known = {square: Man("infantry", square, front, FRIEND) for square in friends}
        if self.enemy_front:
            known |= {square: Man("infantry", square, self.enemy_front, ENEMY) for square in enemies}
        known |= {man.square: man for man in men}
        friends |= {square for square, man in known.items() if man.side == FRIEND}
        enemies |= {square for square, man in known.items() if man.side == ENEMY}
        return Board(grid, options.terrain(), friends, enemies, cleared, known, options.works, options)
