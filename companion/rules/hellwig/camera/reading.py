"""From a picture of the board to the moves that it shows."""

from collections.abc import Iterable, Iterator

from companion.errors import Refused
from companion.game.ruleset import RuleInfo
from companion.game.ruling.tables import Tables
from companion.game.truth.world import World
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.camera.guesses import Guesses
from companion.rules.hellwig.camera.picture import Picture, faces
from companion.rules.hellwig.fighting.firing import Firer
from companion.rules.hellwig.position.pieces import DISMOUNTED
from companion.rules.hellwig.position.squares import Square
from companion.rules.hellwig.turn import turns
from companion.rules.hellwig.turn.play import Play


class Reading:
    """Plays the moves that bring the game nearer to the picture, in an order in which they are legal."""

    def __init__(self, picture: Picture, tables: Tables, info: RuleInfo) -> None:
        self._picture, self._tables, self._info = picture, tables, info
        self.world, self.side = picture.world, picture.world.clock.phase
        self.moves: list[c.Move] = []
        self.words: list[str] = []
        self.refused: tuple[c.Move, str] | None = None
        """The march or wheel that it shows, if that is illegal, with the reason."""
        self._first_of(self._guesses().wheels(), blame=True)
        before = self.world, list(self.moves), list(self.words)
        if not self._march():
            # A shot may have emptied the square that the march ends on.
            self._actions()
            if not self._march() and self.refused:
                self.world, self.moves, self.words = before
        if not self.refused:
            self._actions()
        if any(isinstance(move, c.TheMarch) for move in self.moves):
            self._try(c.Pass())

    def _guesses(self) -> Guesses:
        return Guesses(Play(self.world, self._tables), self._picture)

    def _march(self) -> bool:
        return self.world.clock.phase == self.side and self._first_of(self._guesses().marches(), blame=True)

    def _actions(self) -> None:
        picture = self._picture
        for square in sorted(self._wrong(self.world)):
            self._first_of(self._on(square))
        for name, kind in (("entrenchment", c.Entrench), ("bridge", c.LayBridge)):
            for square in picture.markers(name):
                self._first_of(self._marked(square, kind), nearer=False)

    def _on(self, square: Square) -> Iterator[c.Move]:
        board, shown = Play(self.world, self._tables).board, self._picture.shown.get(square)
        man = board.men.get(square)
        if man and square in board.friends and shown:
            yield c.ChangeFront(unit=man.id, front=shown[1])
            yield c.Remount(unit=man.id) if DISMOUNTED in man.attrs else c.Dismount(unit=man.id)
        elif man and square in board.enemies and not self._has_moved(square):
            # Small arms first, which have the fewest other marks.
            firers = [one for one in board.own() if Firer(one, board, self._tables).bears_on(square)]
            yield from (
                c.Fire(unit=one.id, at=str(square)) for one in sorted(firers, key=lambda one: one.kind != "infantry")
            )

    def _marked(self, square: Square, kind: type[c.Deed]) -> Iterator[c.Move]:
        for man in Play(self.world, self._tables).board.own():
            if kind is c.Entrench and man.square == square:
                yield c.Entrench(unit=man.id)
            elif kind is c.LayBridge and man.kind == "wagon" and man.square.distance(square) == 1:
                yield c.LayBridge(unit=man.id, at=str(square))

    def _has_moved(self, square: Square) -> bool:
        """Whether the enemy's tablet from that square may be one that has turned up elsewhere."""
        now = faces(self.world, self._picture.grid)
        return any(
            block.piece == now[square][0] and one in self._wrong(self.world)
            for one, block in self._picture.arrivals.items()
        )

    def _wrong(self, world: World) -> set[Square]:
        return self._picture.differences(faces(world, self._picture.grid))

    def _first_of(self, moves: Iterable[c.Move], blame: bool = False, nearer: bool = True) -> bool:
        for move in moves:
            if (refusal := self._try(move, nearer)) is None:
                self.refused = None if blame else self.refused
                return True
            if blame and refusal and not self.refused:
                self.refused = move, refusal
        return False

    def _try(self, move: c.Move, nearer: bool = False) -> str | None:
        """Makes the move, or gives the reason why not, which is empty if it only does not fit the picture."""
        play = Play(self.world, self._tables)
        try:
            turns.make(play, self.side, move, self._info)
        except Refused as refusal:
            return str(refusal)
        before, after = self._wrong(self.world), self._wrong(play.world)
        if nearer and not isinstance(move, c.Fire) and not (after < before):
            return _unfit(after - before)
        self.words += play.notation
        self.world = play.world
        self.moves.append(move)
        return None


def _unfit(squares: set[Square]) -> str:
    return f"The piece on {min(squares)} bars the way, unless it is struck and taken off." if squares else ""
