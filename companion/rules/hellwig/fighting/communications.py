"""Lines, magazines and provinces, and the reinforcement and supply that hang on them."""

from companion.game.ruling.tables import Tables
from companion.rules.hellwig.fighting.fortresses import BESIEGING, is_open, is_taken
from companion.rules.hellwig.position.areas import flood
from companion.rules.hellwig.position.board import Bar, Board
from companion.rules.hellwig.position.options import other
from companion.rules.hellwig.position.pieces import TROOPS, UNSUPPLIED
from companion.rules.hellwig.position.squares import Square
from companion.rules.hellwig.turn.play import Play


def enemy_holds(board: Board, square: Square) -> bool:
    """By troops in it, or next to a town with none of ours as near, since by the usual rules none may stop there."""
    if square in board.friends or square in board.enemies:
        return square in board.enemies
    beside = [one for one in square.neighbours() if one in board.men and board.men[one].kind in TROOPS]
    return board.ground(square) == "town" and bool(beside) and board.friends.isdisjoint(beside)


def is_cut_off(board: Board, side: str) -> bool:
    lines = board.options.lines(side) if board.options.communications else []
    return bool(lines) and all(any(enemy_holds(board, square) for square in line) for line in lines)


def lost_provinces(board: Board, side: str) -> dict[str, frozenset[Square]]:
    """Those in which the enemy holds every town."""
    lost = {}
    for name, squares in board.options.provinces(side).items():
        towns = {square for square in squares & board.terrain.keys() if board.ground(square) == "town"}
        if towns and all(any(enemy_holds(board, one) for one in flood([town], towns.__contains__)) for town in towns):
            lost[name] = squares
    return lost


def depots(board: Board, side: str) -> frozenset[Square]:
    """Its fortress, and the magazines that still serve it."""
    fortress = board.options.fortress(side)
    home = frozenset() if is_taken(board.for_the_enemy, fortress) else fortress
    if not board.options.communications or is_cut_off(board, side):
        return home - board.enemies
    magazines = board.options.layers[f"{side}_magazine"].difference(*lost_provinces(board, side).values())
    return frozenset(square for square in home | magazines if not enemy_holds(board, square))


def supplied(board: Board, sources: frozenset[Square], tables: Tables) -> set[Square]:
    """The squares of the side's pieces that have a free path to one of those."""
    found: set[Square] = set()
    for square in flood(sources, lambda one: one in board.friends or is_open(board.for_the_enemy, one, tables)):
        found |= board.friends & {square}
        if len(found) == len(board.friends):
            break
    return found


def gates(play: Play) -> list[Square]:
    """The squares on to which a reserve may come."""
    board = play.board
    return sorted(one for one in depots(board, play.side) if one not in board.men and board.ground(one) == "plain")


def no_reinforcement(play: Play) -> Bar | None:
    rule = play.tables["supply.cut-off"]
    if play.counted(BESIEGING, other(play.side)):
        return Bar("a besieged garrison gets no reinforcement", rule)
    return Bar("the enemy holds a town on each of its lines", rule) if is_cut_off(play.board, play.side) else None


def starve(play: Play) -> None:
    """At the end of a side's turn."""
    board, side = play.board, play.side
    if not (
        board.options.communications and (board.options.fortress(side) or board.options.layers[f"{side}_magazine"])
    ):
        return
    fed = supplied(board, depots(board, side), play.tables)
    for man in board.own():
        turns = 0 if man.square in fed else man.attrs.get(UNSUPPLIED, 0) + 1
        if turns and turns >= play.tables["supply.turns"].value:
            play.record(f"{man} is starved out")
            play.take(man)
        elif turns != man.attrs.get(UNSUPPLIED, 0):
            play.set({UNSUPPLIED: turns or None}, man)
