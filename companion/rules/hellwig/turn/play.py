"""A command being carried out: the world as it now stands, and the events so far.

Both sides read what is written here, so it names squares and never a piece's own name.
"""

from collections.abc import Iterable

from companion.errors import Refused
from companion.game.ruling.tables import Tables
from companion.game.truth.change import changed
from companion.game.truth.events import AttributesSet, Placed, Sent, WorldEvent
from companion.game.truth.world import World
from companion.game.values import Json
from companion.rules.hellwig.position.areas import read, written
from companion.rules.hellwig.position.board import CLEARED, Bar, Board
from companion.rules.hellwig.position.pieces import Man
from companion.rules.hellwig.position.squares import Front, Square

# Attributes of the game. The first three last until the end of the turn.
THIS_TURN = "this turn"
"""Its moves so far, in the record's notation."""
HAS_MARCHED, HAS_FOUGHT = "has marched", "has fought"
TO_MOVE, LAST_MOVE = "to move", "last move"
SETTING_UP = "setting up"
WINNER, WON_BY = "winner", "won by"
LOSSES = "losses"
"""Pieces, by the side that lost them."""


class Play:
    def __init__(self, world: World, tables: Tables) -> None:
        self.world, self.tables, self.side = world, tables, world.clock.phase
        self.events: list[WorldEvent] = []
        self.notation: list[str] = []
        self.label = ""
        """The latest deed, as the undo button will say it."""
        self._board: Board | None = None

    @property
    def board(self) -> Board:
        self._board = self._board or Board.before(self.side, self.world, self.tables)
        return self._board

    def do(self, *events: WorldEvent) -> None:
        self.events += events
        self.world, self._board = changed(self.world, events), None

    def set(self, attrs: dict[str, Json], man: Man | None = None) -> None:
        self.do(AttributesSet(unit=man.id if man else None, attrs=attrs))

    def relist(self, key: str, add: Iterable[Square] = (), drop: Iterable[Square] = ()) -> None:
        self.set({key: written(read(self.world.attrs.get(key, "")).union(add).difference(drop)) or None})

    def count(self, key: str, entry: object, value: int) -> None:
        """Sets one of the game's counts. None is kept at nought."""
        counts = {name: n for name, n in {**self.world.attrs.get(key, {}), str(entry): value}.items() if n}
        if counts != self.world.attrs.get(key, {}):
            self.set({key: counts or None})

    def counted(self, key: str, entry: object) -> int:
        return int(self.world.attrs.get(key, {}).get(str(entry), 0))

    def record(self, notation: str, deed: str | None = None) -> None:
        self.notation.append(notation)
        self.set({THIS_TURN: [*self.world.attrs.get(THIS_TURN, ()), notation]})
        self.label = f"{self.side.title()}'s {deed}" if deed else self.label

    def announce(self, text: str) -> None:
        self.do(Sent(side=None, text=text))

    def put(self, unit_id: str, square: Square, front: Front) -> None:
        self.do(Placed(unit=unit_id, place=self.board.grid.place(square, front)))

    def take(self, man: Man) -> None:
        self.do(Placed(unit=man.id, place=None))
        self.count(LOSSES, man.side, self.counted(LOSSES, man.side) + 1)
        self.relist(CLEARED, [man.square])

    def own(self, unit_id: str) -> Man:
        unit = self.world.unit(unit_id)
        if unit.place is None:
            raise Refused("That piece is not on the board. Move one that is.")
        return Man.of(unit, self.board.grid)


def forbid(bar: Bar | None, what: str, cure: str) -> None:
    if bar:
        raise Refused(f"That {what} is illegal: {bar}. {cure}.")
