"""What each piece is, and whether it may stand where the scenario has it."""

from collections.abc import Mapping

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.units import Unit
from companion.game.ruling.tables import Tables
from companion.game.truth.world import Ground, World
from companion.game.values import Json, hint, parse
from companion.rules.free import Strength
from companion.rules.hellwig.movement.going import going, spoken
from companion.rules.hellwig.position.board import Board
from companion.rules.hellwig.position.options import SIDES
from companion.rules.hellwig.position.pieces import BRIDGES, DISMOUNTED, ON_FOOT, PRINCIPAL, RESERVE, SIGNS
from companion.rules.hellwig.position.squares import Front, Square, SquareName, front_of

STAND_INS = {"cavalry": "dragoons", "artillery": "cannon"}
"""What a block of another game's kit is played as."""


class Entry(Strength):
    square: SquareName | None = None
    """With `front`, in place of millimetres and degrees."""
    front: Front | None = None
    bridges: int | None = Field(None, ge=0, le=100)
    principal: bool = False


def muster(ground: Ground, unit: Unit, given: Mapping[str, Json], tables: Tables) -> Unit:
    """The piece as its kind of troops, in the middle of its square. With no square it is in reserve."""
    where = f"Unit `{unit.id}`"
    entry = parse(Entry, given, where)
    named = (entry.troops or STAND_INS.get(unit.kind, unit.kind)).strip().lower()
    kind = "dragoons" if named == ON_FOOT else named
    if kind not in SIGNS:
        raise BadInput(f"{where}: {kind!r} cannot be played on Hellwig's board. Set `troops`; {hint(kind, [*SIGNS])}")
    if unit.side not in SIDES:
        raise BadInput(f"{where}: Hellwig's game has two sides. Set `side` to {' or '.join(SIDES)}.")
    if entry.square and unit.place:
        raise BadInput(f"{where} has both a `square` and `x_mm`. Leave out one or the other.")
    flags = {DISMOUNTED: named == ON_FOOT, PRINCIPAL: entry.principal, RESERVE: not (unit.place or entry.square)}
    attrs: dict[str, Json] = {key: True for key, holds in flags.items() if holds}
    if kind == "wagon":
        attrs[BRIDGES] = int(tables["bridges.a-wagon"].value) if entry.bridges is None else entry.bridges
    if RESERVE in attrs:
        return unit.but(kind=kind, attrs=attrs)
    board = Board.bare(ground, tables)
    square = Square.named(entry.square) if entry.square else board.grid.square(unit.position)
    if not board.grid.holds(square):
        raise BadInput(f"{where} is off the board. Put it on a square from {board.grid.extent}.")
    if no_footing(board, "infantry" if DISMOUNTED in attrs else kind, square, tables):
        raise BadInput(f"{where} is in the {board.ground(square)} on {square}. Put it on open ground.")
    front = entry.front or (front_of(unit.place) if unit.place else "north" if unit.side == SIDES[0] else "south")
    return unit.but(kind=kind, attrs=attrs, place=board.grid.place(square, front))


def no_footing(board: Board, kind: str, square: Square, tables: Tables) -> bool:
    return not going(kind, board.ground(square), board.options, tables).value["stop"]


def misplaced(board: Board, side: str, kind: str, square: Square, tables: Tables) -> str | None:
    """Why a side may not set up such a piece there."""
    if square not in board.options.territory(side, board.grid):
        return f"{square} is not in {side.title()}'s territory"
    if no_footing(board, kind, square, tables):
        return f"No {spoken(kind)} may stand in the {spoken(board.ground(square))} on {square}"
    return None


def check_position(world: World, tables: Tables) -> None:
    board = Board.bare(world.ground, tables)
    options = board.options
    areas = [area for side in SIDES for area in (*options.provinces(side).values(), *options.lines(side))]
    if outside := [one for area in (*options.layers.values(), *areas) for one in area if not board.grid.holds(one)]:
        raise BadInput(f"The scenario's options name {min(outside)}. Name squares from {board.grid.extent}.")
    if blocked := options.citadels & board.terrain.keys():
        raise BadInput(f"A fortress stands in the {board.ground(min(blocked))} on {min(blocked)}. Put it on the plain.")
    if shared := options.fortress("red") & options.fortress("blue"):
        raise BadInput(f"Both fortresses stand on {min(shared)}. Give each its own squares.")
    shared = options.territory("red", board.grid) & options.territory("blue", board.grid)
    if shared:
        raise BadInput(f"{min(shared)} is in both sides' territory. Give each side provinces of its own.")
    principals = {unit.side for unit in world.units.values() if PRINCIPAL in unit.attrs}
    if options.principal_piece and principals != set(SIDES):
        raise BadInput("With `principal_piece` each side needs one. Give one of its units `principal = true`.")
    taken: set[Square] = set()
    for unit in world.on_map():
        if (square := board.grid.square(unit.position)) in taken:
            raise BadInput(f"Unit `{unit.id}` shares {square} with another piece. Give each a square of its own.")
        taken.add(square)
