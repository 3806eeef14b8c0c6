"""What the game's own pages draw. A full army has thousands of moves, so squares are written as runs and as bits."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from companion.game.ruling.tables import Tables
from companion.game.seats import Seat
from companion.game.truth.world import World
from companion.game.values import Json
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.fighting.communications import is_cut_off, lost_provinces
from companion.rules.hellwig.fighting.fortresses import siege_moves, victory_in_words
from companion.rules.hellwig.movement.marching import Marcher
from companion.rules.hellwig.position.areas import written
from companion.rules.hellwig.position.board import Board
from companion.rules.hellwig.position.options import SIDES, Landscape
from companion.rules.hellwig.position.pieces import CAVALRY, GUNS
from companion.rules.hellwig.position.squares import DIRECTIONS, Square, heading
from companion.rules.hellwig.turn.choices import Choices, choices, must_fight, threatened
from companion.rules.hellwig.turn.offers import open_gates
from companion.rules.hellwig.turn.play import SETTING_UP, WINNER, Play

PLACE_OF_WAY = {way: n for n, way in enumerate(DIRECTIONS)}
ARMS = {"Infantry on the board": ("infantry",), "Cavalry on the board": CAVALRY, "Guns on the board": GUNS}


def panels(world: World, seat: Seat, tables: Tables) -> dict[str, Json]:
    play = Play(world, tables)
    board, options = play.board, play.board.options
    shown: dict[str, Json] = {
        "board": _ground(board),
        "options": {key: value for key, value in world.ground.options.items() if key not in Landscape.model_fields},
        "general": seat.name in options.generals,
        "siege_moves": siege_moves(options, tables),
        "victory": victory_in_words(world),
        "measures": _measures(world),
    }
    if SETTING_UP in world.attrs:
        return shown | {"territory": {side: written(options.territory(side, board.grid)) for side in SIDES}}
    if options.communications:
        shown["cut_off"] = [side for side in SIDES if is_cut_off(board.of(side), side)]
        shown["lost_provinces"] = {side: list(lost_provinces(board.of(side), side)) for side in SIDES}
    if WINNER in world.attrs:
        return shown
    shown["threatened"] = written(threatened(board.of(seat.side or play.side), tables))
    if seat.side in (None, play.side):
        shown["moves"] = {str(one.man.square): _moves(play, one) for one in choices(play)}
        shown |= {"gates": written(open_gates(play)), "must_fight": must_fight(play)}
    return shown


def _measures(world: World) -> dict[str, Json]:
    counts = Counter((unit.side, unit.kind) for unit in world.on_map())
    return {title: {side: sum(counts[side, kind] for kind in kinds) for side in SIDES} for title, kinds in ARMS.items()}


def _ground(board: Board) -> dict[str, Json]:
    grounds = defaultdict(list)
    for square, kind in board.terrain.items():
        grounds[kind].append(square)
    return {
        "columns": board.grid.columns,
        "rows": board.grid.rows,
        "square_mm": board.grid.square_mm,
        "terrain": {kind: written(squares) for kind, squares in grounds.items()},
        "works": written(board.works),
        "landscape": {kind: written(squares) for kind, squares in board.options.layers.items() if squares},
    }


def _moves(play: Play, one: Choices) -> dict[str, Json]:
    man, board = one.man, play.board
    moves: dict[str, Json] = defaultdict(list, strike=list(map(str, one.strikes)), capture=list(map(str, one.captures)))
    moves["march"] = _bits(man.square, one.marches)
    if not board.friends.isdisjoint(man.square.neighbours()):
        # Where it could go if every friend marched with it. The page takes away the lines that other friends bar.
        moves["in_corps"] = _bits(man.square, Marcher.of(man, board, play.tables, board.friends).destinations())
    for deed in one.deeds:
        key = "fire-ground" if isinstance(deed, c.Fire) and deed.ground else deed.type
        moves[key].append(deed.at if isinstance(deed, c.Aimed) else getattr(deed, "front", True))
    return {key: value for key, value in moves.items() if any(value)}


def _bits(start: Square, squares: Iterable[Square]) -> list[int]:
    """A number for each direction, whose lowest bit is the next square that way."""
    bits = [0] * len(DIRECTIONS)
    for square in squares:
        if way := heading(start, square):
            bits[PLACE_OF_WAY[way]] |= 1 << (start.distance(square) - 1)
    return bits
