"""Before play: editing the board, and setting up behind the screen."""

from companion.errors import BadInput, Refused
from companion.game.field.geometry import Place
from companion.game.truth.events import AttributesSet, Entered, Placed
from companion.rules.hellwig.commands import Deploy, Paint, Unveiled
from companion.rules.hellwig.movement.going import spoken
from companion.rules.hellwig.position.areas import squares_in, written
from companion.rules.hellwig.position.board import BUILDING, BURNING, DUG, LEVELLED, PONTOONS, RUINS
from companion.rules.hellwig.position.muster import misplaced, no_footing
from companion.rules.hellwig.position.options import GROUNDS, LANDSCAPE, SIDES
from companion.rules.hellwig.position.pieces import DEPLOYED, RESERVE, SIGNS
from companion.rules.hellwig.position.squares import Square, front_of
from companion.rules.hellwig.turn.play import LAST_MOVE, SETTING_UP, THIS_TURN, Play


def paint(play: Play, command: Paint) -> None:
    board, squares, kind = play.board, squares_in(command.squares), command.kind
    if SETTING_UP in play.world.attrs:
        raise Refused("The board cannot be edited while the screen is up. Edit it before, or after.")
    if not squares or not all(map(board.grid.holds, squares)):
        raise BadInput(f"Name one square or more, from {board.grid.extent}.")
    layers = {name: old - squares for name, old in board.options.layers.items()}
    if kind == "bridge":  # It lies over its water.
        layers |= {name: board.options.layers[name] for name in ("water", "ditch")}
    if kind != "plain":
        layers[kind] |= squares
    play.set({LANDSCAPE: {name: written(layer) for name, layer in layers.items()}})
    for key in (DUG, LEVELLED, PONTOONS, RUINS):
        play.relist(key, drop=squares)
    for key in (BURNING, BUILDING):
        for square in squares.intersection(map(Square.named, play.world.attrs.get(key, ()))):
            play.count(key, square, 0)
    for man in (play.board.men[square] for square in sorted(squares & board.men.keys()) if kind in GROUNDS):
        if no_footing(play.board, man.kind, man.square, play.tables):
            raise Refused(f"A piece stands on {man.square}, and cannot in the {spoken(kind)}. Move it first.")
    play.label = f"painting of {len(squares)} square{'s' * (len(squares) > 1)}"


def put_up_screen(play: Play) -> None:
    if not play.world.attrs.keys().isdisjoint((LAST_MOVE, THIS_TURN, SETTING_UP)):
        raise Refused("The screen can be put up only once, before the first move. Undo the moves, or play on.")
    for side in SIDES:
        territory = play.board.options.territory(side, play.board.grid)
        if abroad := play.board.of(side).friends - territory:
            raise Refused(f"{side.title()}'s piece on {min(abroad)} is not in its own territory. Mend the scenario.")
    play.do(*(Entered(unit=unit.but(secret=True)) for unit in play.world.units.values() if unit.kind in SIGNS))
    play.set({SETTING_UP: True})


def deploy(play: Play, side: str, command: Deploy) -> None:
    """A piece that stands on the square changes places with it."""
    unit, board = play.world.unit(command.unit), play.board
    _check_screen(play)
    if unit.side != side or unit.kind not in SIGNS:
        raise Refused("That is no piece of yours. Choose one that is.")
    if DEPLOYED in unit.attrs:
        raise Refused("You have said that your army is set up. Take that back first.")
    place, to = None, Square.named(command.to) if command.to else None
    if to:
        if fault := misplaced(board, side, unit.kind, to, play.tables):
            raise Refused(f"{fault}. Choose another square.")
        front = command.front or (front_of(unit.place) if unit.place else "north" if side == SIDES[0] else "south")
        place = board.grid.place(to, front)
    if to and (there := board.men.get(to)) and there.id != unit.id:
        old = board.grid.square(unit.place) if unit.place else None
        if old and (fault := misplaced(board, side, there.kind, old, play.tables)):
            raise Refused(f"The two cannot change places. {fault}.")
        _post(play, there.id, board.grid.place(old, there.front) if old else None)
    _post(play, unit.id, place)


def deployed(play: Play, side: str, ready: bool) -> None:
    _check_screen(play)
    own = (unit for unit in play.world.units.values() if unit.side == side and unit.secret)
    play.do(*(AttributesSet(unit=unit.id, attrs={DEPLOYED: ready or None}) for unit in own))
    if all(DEPLOYED in unit.attrs for unit in play.world.units.values() if unit.secret):
        _lift_screen(play)


def unveil(play: Play, command: Unveiled) -> None:
    _check_screen(play)
    board = play.board
    for unit in [unit for unit in play.world.units.values() if unit.secret and unit.on_table]:
        place = None
        if post := command.posts.get(unit.id):
            if fault := misplaced(board, unit.side, unit.kind, Square.named(post[0]), play.tables):
                raise Refused(f"{fault}. Move that piece, and read the board again.")
            place = board.grid.place(Square.named(post[0]), post[1])
        _post(play, unit.id, place)
    if len(play.board.men) < len(play.world.on_map()):
        raise Refused("Two pieces share a square. Move one, and read the board again.")
    _lift_screen(play)


def _check_screen(play: Play) -> None:
    if SETTING_UP not in play.world.attrs:
        raise Refused("The armies are set up already. Move in your turn.")


def _post(play: Play, unit_id: str, place: Place | None) -> None:
    play.do(Placed(unit=unit_id, place=place), AttributesSet(unit=unit_id, attrs={RESERVE: place is None or None}))


def _lift_screen(play: Play) -> None:
    for unit in [unit for unit in play.world.units.values() if unit.secret]:
        attrs = {key: value for key, value in unit.attrs.items() if key != DEPLOYED}
        play.do(Entered(unit=unit.but(secret=False, attrs=attrs)))
    play.set({SETTING_UP: None})
    play.announce("The screen is lifted.")
    play.label = "lifting of the screen"
