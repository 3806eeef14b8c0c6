"""The procedures `move` and `corps`: what can be done on a board that the arguments describe."""

from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import Result
from companion.rules.hellwig.movement.corps import Corps, Way
from companion.rules.hellwig.movement.marching import Marcher
from companion.rules.hellwig.position.areas import Rectangle, RectangleName
from companion.rules.hellwig.position.board import Bar
from companion.rules.hellwig.position.pieces import Man, Train, Troops
from companion.rules.hellwig.position.squares import Front, Square, SquareName
from companion.rules.hellwig.procedures.diagram import FRIEND, Diagram


class Move(Diagram):
    piece: Literal[Troops, Train] = Field(title="Piece")
    start: SquareName = Field(alias="from", title="From", description="Column and row, such as 5:12")
    to: SquareName | None = Field(None, title="To")
    front: Front = Field("north", title="Front", description="North is toward the higher rows.")


class CorpsMove(Diagram):
    corps: RectangleName = Field(title="Corps", description="Two opposite corners, such as 5:3-8:4")
    piece: Literal[Troops, Train] = Field("infantry", title="Its slowest arm")
    to: SquareName | None = Field(None, title="The first corner marches to")
    wheel: Way | None = Field(None, title="Or it wheels about that corner")
    front: Front = Field("north", title="Front")


def move(args: Move, desk: Desk) -> Result:
    start = Square.named(args.start)
    board = args.board(desk.tables, [start], args.front)
    marcher = Marcher(args.piece, start, args.front, board, desk.tables)
    lines = "rows, columns and diagonals" if marcher.diagonals.value else "rows and columns"
    reach = sum(len(marcher.victims(square)) < 2 for square in marcher.destinations())
    desk.note("Lines", f"along {lines}, as far as the first piece", marcher.diagonals)
    desk.note("Reach", f"up to {marcher.reach.value:g} squares, which here gives {reach} to end on", marcher.reach)
    if args.to is None:
        desk.summary = f"It can end on {reach} squares."
        return {"reach": reach, "legal": None, "strikes": None}
    to = Square.named(args.to)
    if is_barred(marcher.bar(to), desk):
        return {"reach": reach, "legal": False, "strikes": False}
    victims = marcher.victims(to)
    desk.summary = f"It strikes on {', '.join(map(str, victims))}." if victims else f"It marches to {to}."
    return {"reach": reach, "legal": True, "strikes": bool(victims)}


def corps_move(args: CorpsMove, desk: Desk) -> Result:
    rectangle = Rectangle.named(args.corps)
    men = [Man(args.piece, square, args.front, FRIEND) for square in rectangle.squares()]
    corps = Corps(rectangle, args.board(desk.tables, rectangle.squares(), args.front, men), desk.tables)
    desk.note("Corps", f"{len(men)} pieces fill {rectangle}, and go as far as the slowest", desk.tables["corps.rule"])
    if args.to and not args.wheel:
        bar, posts = corps.cannot_march(Square.named(args.to)), corps.marched(Square.named(args.to))
    elif args.wheel and not args.to:
        bar = corps.cannot_wheel(args.wheel)
        posts = {} if bar else corps.wheeled(args.wheel)
    else:
        raise BadInput("A corps marches or wheels. Give either `to` or `wheel`.")
    if is_barred(corps.cannot_form() or bar, desk):
        return {"legal": False, "ends": None, "front": None}
    ends = Rectangle(posts[rectangle.first][0], posts[rectangle.last][0])
    desk.summary = f"It ends on {ends}, facing {posts[rectangle.first][1]}."
    return {"legal": True, "ends": str(ends), "front": posts[rectangle.first][1]}


def is_barred(bar: Bar | None, desk: Desk) -> bool:
    if bar:
        desk.note("Barred", bar.reason, bar.by)
        desk.summary = f"Illegal: {bar.reason}."
    return bar is not None


MOVE = Procedure("move", "Check a move", Move, move)
CORPS = Procedure("corps", "Check a corps' march or wheel", CorpsMove, corps_move)
