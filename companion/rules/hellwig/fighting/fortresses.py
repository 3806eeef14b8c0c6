"""Taking a fortress, besieging it, and the count to victory."""

from itertools import islice

from companion.game.ruling.tables import Tables
from companion.game.truth.world import World
from companion.rules.hellwig.movement.going import going
from companion.rules.hellwig.position.areas import Rectangle, flood
from companion.rules.hellwig.position.board import Board
from companion.rules.hellwig.position.options import SIDES, Options, other
from companion.rules.hellwig.position.pieces import PRINCIPAL, RESERVE, TROOPS
from companion.rules.hellwig.position.squares import Square
from companion.rules.hellwig.turn.play import LOSSES, WINNER, WON_BY, Play

HOLDING, BESIEGING = "holding", "besieging"
"""Attributes of the game: by the attacker's side, its turns running that have ended so."""
VICTORIES = {
    "capture": "it has taken {loser}'s fortress and held it",
    "siege": "{loser}'s fortress has fallen to the siege",
    "losses": "{loser} has lost as many pieces as the scenario allows",
    "principal": "it has taken {loser}'s principal piece",
    "resignation": "{loser} has resigned",
}


def victory_in_words(world: World) -> str | None:
    """Both sides read it, so it names the loser."""
    if WON_BY not in world.attrs:
        return None
    return VICTORIES[world.attrs[WON_BY]].format(loser=other(world.attrs[WINNER]).title())


def siege_moves(options: Options, tables: Tables) -> int:
    return options.siege_moves or int(tables["victory.siege-moves"].value)


def victory_by(held: int, besieged: int, options: Options, tables: Tables) -> str | None:
    if held and held >= tables["victory.held-moves"].value:
        return "capture"
    return "siege" if besieged and besieged >= siege_moves(options, tables) else None


def is_open(board: Board, square: Square, tables: Tables) -> bool:
    """Whether the enemy of this board's side could pass the square, once his own pieces had made way."""
    if square in board.friends or not board.grid.holds(square):
        return False
    ground = board.ground(square)
    passable = going("infantry", ground, board.options, tables).value
    return ground == "new-bridge" or bool(passable["pass"] or passable["stop"])


def is_taken(board: Board, fortress: frozenset[Square]) -> bool:
    troops = any(man.kind in TROOPS and man.square in fortress for man in board.own())
    return troops and fortress.isdisjoint(board.enemies)


def is_surrounded(board: Board, fortress: frozenset[Square], tables: Tables) -> bool:
    """Whether the board's side has closed a ring. The fortress's own ditch is no part of it; other obstacles are."""
    if not fortress:
        return False
    if board.options.three_sided_siege:
        return bool(_sides_beset(board, fortress, tables) >= tables["optional.siege-sides"].value)
    widest, half, manned = tables["victory.ring-squares"].value, board.grid.columns * board.grid.rows // 2, False
    inside = flood(fortress, lambda one: is_open(board, one, tables) or board.ground(one) == "ditch")
    for square in islice(inside, half):
        if min(square.distance(one) for one in fortress) >= widest:
            return False
        manned = manned or not board.friends.isdisjoint(square.neighbours())
    return manned and next(inside, None) is None


def keep_count(play: Play) -> None:
    """At the end of a turn. Either side may have lost its hold, and the side that moved may have kept one."""
    for side in SIDES:
        board, name, foe = play.board.of(side), side.title(), other(side).title()
        fortress = board.options.fortress(other(side))
        taken, ringed = is_taken(board, fortress), is_surrounded(board, fortress, play.tables)
        _count(play, HOLDING, side, taken, (f"{name} has taken {foe}'s fortress", f"{name} has lost {foe}'s fortress"))
        _count(play, BESIEGING, side, ringed, (f"{name} lays siege to {foe}'s fortress", f"{name}'s siege is raised"))
    held = max(0, play.counted(HOLDING, play.side) - 1)  # The turn in which it is taken is not one of holding.
    if by := victory_by(held, play.counted(BESIEGING, play.side), play.board.options, play.tables):
        declare(play, play.side, by)


def check_losses(play: Play) -> None:
    options = play.board.options
    for side in (other(play.side), play.side):
        fallen = (one for one in play.world.units.values() if one.side == side and not one.place)
        if options.principal_piece and any(PRINCIPAL in one.attrs and RESERVE not in one.attrs for one in fallen):
            declare(play, other(side), "principal")
        if options.losses_to_win and play.counted(LOSSES, side) >= options.losses_to_win:
            declare(play, other(side), "losses")


def declare(play: Play, side: str, by: str) -> None:
    if WINNER not in play.world.attrs:
        play.set({WINNER: side, WON_BY: by})


def _count(play: Play, key: str, side: str, holds: bool, news: tuple[str, str]) -> None:
    before = play.counted(key, side)
    now = before + (side == play.side) if holds else 0
    play.count(key, side, now)
    if bool(now) != bool(before):
        play.announce(f"{news[not now]}.")


def _sides_beset(board: Board, fortress: frozenset[Square], tables: Tables) -> int:
    (low, high), near = Rectangle.around(fortress), tables["optional.siege-squares"].value
    sides = set()
    for column, row in (man.square for man in board.own() if man.kind in TROOPS):
        east, north = column - min(max(column, low.column), high.column), row - min(max(row, low.row), high.row)
        if bool(east) != bool(north) and abs(east + north) <= near:
            sides.add((bool(east), east + north > 0))
    return len(sides)
