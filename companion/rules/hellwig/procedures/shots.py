"""The procedures `sight`, `fire` and `duel`."""

from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import Result
from companion.rules.hellwig.fighting.firing import Firer, no_sight, outgunned
from companion.rules.hellwig.position.pieces import GUNS, MARCHED, SPIKED, Man, Train, Troops
from companion.rules.hellwig.position.squares import AHEAD, FRONTS, Front, Square, SquareName
from companion.rules.hellwig.procedures.diagram import ENEMY, FRIEND, Diagram
from companion.rules.hellwig.procedures.move import is_barred

EFFECTS = {
    "piece": "The piece on {} is removed.",
    "work": "The entrenchment on {} is shot down.",
    "bridge": "The bridge on {} is ruined.",
    "town": "The town on {} burns.",
}


class Sight(Diagram):
    start: SquareName = Field(alias="from", title="From", description="Column and row, such as 5:12")
    to: SquareName = Field(title="To", description="Column and row, such as 5:14")


class Shot(Sight):
    piece: Literal[Troops, Train] = Field(title="Piece")
    front: Front = Field("north", title="Front")
    target: Literal[Troops, Train] | None = Field(None, title="The enemy there", description="Left out, infantry.")
    crew: Literal["infantry", "cavalry", "just-come", "wagon", "none"] = Field("infantry", title="Behind a gun")
    spiked: bool = Field(False, title="The gun is spiked")
    ground: bool = Field(False, title="At the work, bridge or town")


class Duel(Arguments):
    against: int = Field(ge=0, le=10_000, title="Enemy guns that bear on it")
    supporting: int = Field(0, ge=0, le=10_000, title="Friendly guns that bear on them, itself included")


def sight(args: Sight, desk: Desk) -> Result:
    start, to = Square.named(args.start), Square.named(args.to)
    bar = no_sight(args.board(desk.tables, [start, to]), start, to, desk.tables)
    desk.note("Line", "a line of fire runs along a row, column or diagonal", desk.tables["fire.lines"])
    if bar:
        desk.note("Blocked", bar.reason, bar.by)
    else:
        desk.note("Between", "no mountain, town or enemy", desk.tables["fire-across.plain"])
    desk.summary = f"Not clear: {bar.reason}." if bar else f"The line from {start} to {to} is clear."
    return {"clear": bar is None}


def shot(args: Shot, desk: Desk) -> Result:
    start, to = Square.named(args.start), Square.named(args.to)
    man = Man(args.piece, start, args.front, FRIEND, attrs={SPIKED: True} if args.spiked else {})
    men = [man]
    if args.piece in GUNS and args.crew != "none":
        kind = {"cavalry": "dragoons", "wagon": "wagon"}.get(args.crew, "infantry")
        attrs = {MARCHED: "march"} if args.crew == "just-come" else {}
        men.append(Man(kind, start.step(AHEAD[args.front], -1), args.front, FRIEND, attrs=attrs))
    if not args.ground:
        facing_it = FRONTS[FRONTS.index(args.front) - 2]
        men.append(Man(args.target or "infantry", to, args.enemy_front or facing_it, ENEMY))
    firer = Firer(man, args.board(desk.tables, [start, to], args.front, men), desk.tables)
    limit = firer.range if args.piece in (*GUNS, "infantry") else None
    if limit:
        desk.note("Range", f"{limit.value:g} squares, and {to} is {start.distance(to)} away", limit)
    hit = None if is_barred(firer.bar(to, args.ground), desk) else firer.hit(to, args.ground)
    if hit:
        desk.summary = EFFECTS[hit].format(to)
    return {"legal": hit is not None, "hits": hit, "range": limit and limit.value}


def duel(args: Duel, desk: Desk) -> Result:
    bar = outgunned(args.against, args.supporting, desk.tables)
    desk.note("Duel", f"{args.against} against it, and {args.supporting} against those", desk.tables["fire.duel"])
    desk.summary = "The gun is silenced." if bar else "The gun may fire."
    return {"silenced": bar is not None}


SIGHT = Procedure("sight", "Check a line of fire", Sight, sight)
FIRE = Procedure("fire", "Check a shot", Shot, shot)
DUEL = Procedure("duel", "A duel of guns", Duel, duel)
