"""The procedures `victory`, `siege` and `supply`."""

from pydantic import Field

from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import Result
from companion.rules.hellwig.fighting.communications import supplied
from companion.rules.hellwig.fighting.fortresses import is_surrounded, is_taken, siege_moves, victory_by
from companion.rules.hellwig.position.areas import Squares, squares_in
from companion.rules.hellwig.position.options import Options
from companion.rules.hellwig.position.pieces import Man
from companion.rules.hellwig.position.squares import Square, SquareName
from companion.rules.hellwig.procedures.diagram import FRIEND, Diagram


class Counts(Arguments):
    held: int = Field(0, ge=0, le=10**9, title="Moves that the fortress has been held")
    besieged: int = Field(0, ge=0, le=10**9, title="Moves running that it has been surrounded")


class Siege(Diagram):
    fortress: Squares = Field(title="The enemy's fortress", description="Its squares, such as 24:29-26:30")


class Supply(Diagram):
    start: SquareName = Field(alias="from", title="The piece", description="Column and row, such as 5:12")
    depot: Squares = Field(title="Its fortress and magazines", description="Their squares, such as 24:4-26:5")
    turns: int = Field(0, ge=0, le=10**9, title="Turns that it has already ended with no path")


def victory(args: Counts, desk: Desk) -> Result:
    held, siege = desk.tables["victory.held-moves"], desk.tables["victory.siege-moves"]
    by = victory_by(args.held, args.besieged, Options(), desk.tables)
    left = max(0, siege_moves(Options(), desk.tables) - args.besieged)
    desk.note("Capture", f"held for {args.held} of the {held.value:g} needed", held)
    desk.note("Siege", f"surrounded for {args.besieged} of {siege.value:g} moves", siege)
    desk.note("A move", "one of the attacker's own turns", desk.tables["victory.a-move"])
    desk.summary = f"Won by {by}." if by else f"Not yet won: a siege needs {left} more."
    return {"won": by is not None, "by": by, "siege_left": left}


def siege(args: Siege, desk: Desk) -> Result:
    fortress = squares_in(args.fortress)
    board, rule = args.board(desk.tables, fortress), desk.tables["victory.ring-squares"]
    surrounded, taken = is_surrounded(board, fortress, desk.tables), is_taken(board, fortress)
    if board.options.three_sided_siege:
        desk.note("Ring", "troops stand near three of its sides", desk.tables["optional.siege-sides"])
    else:
        desk.note("Ring", f"friends and obstacles must close every way out within {rule.value:g} squares", rule)
    desk.summary = f"The fortress is {'taken' if taken else 'surrounded' if surrounded else 'not surrounded'}."
    return {"surrounded": surrounded, "taken": taken}


def supply(args: Supply, desk: Desk) -> Result:
    start, depots, rule = Square.named(args.start), squares_in(args.depot), desk.tables["supply.turns"]
    board = args.board(desk.tables, [start, *depots], men=[Man("infantry", start, "north", FRIEND)])
    path = start in supplied(board, depots - board.enemies, desk.tables)
    lost = not path and args.turns + 1 >= rule.value
    desk.note("Supply", f"a piece with no free path for {rule.value:g} turns is lost", rule)
    desk.summary = "It has a free path." if path else "It is lost." if lost else "It has no free path."
    return {"path": path, "lost": lost}


VICTORY = Procedure("victory", "The count to victory", Counts, victory)
SIEGE = Procedure("siege", "Check the ring round a fortress", Siege, siege)
SUPPLY = Procedure("supply", "Check a piece's supply", Supply, supply)
