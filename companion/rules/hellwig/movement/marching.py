"""Where a piece may march and strike, and why it may not go elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.game.ruling.tables import Figure, Tables
from companion.rules.hellwig.movement.going import going, is_rough, reach, spoken
from companion.rules.hellwig.position.board import Bar, Board
from companion.rules.hellwig.position.pieces import CAVALRY, TRAIN, TROOPS, Man, Train, Troops
from companion.rules.hellwig.position.squares import (
    DIAGONAL,
    DIRECTIONS,
    STRAIGHT,
    Direction,
    Front,
    Square,
    heading,
    is_forward,
    ray,
    reverse,
)

__all__ = ["DIAGONAL", "STRAIGHT", "TRAIN", "TROOPS", "Bar", "Marcher", "Train", "Troops"]


@dataclass(frozen=True)
class Marcher:
    """One piece on a board."""

    kind: str
    square: Square
    front: Front
    board: Board
    tables: Tables
    corps: frozenset[Square] = frozenset()
    """The squares of those that march with it, which are in nobody's way. A corps does not strike."""
    seconding: bool = False
    """It is asked only whether it could strike, as the second in a storm."""

    @classmethod
    def of(cls, man: Man, board: Board, tables: Tables, corps: frozenset[Square] = frozenset()) -> "Marcher":
        return cls(man.kind, man.square, man.front, board, tables, corps)

    @cached_property
    def reach(self) -> Figure:
        return reach(self.kind, self.board.options, self.tables)

    @cached_property
    def diagonals(self) -> Figure:
        return self.tables["march.train-diagonals" if self.kind in TRAIN else "march.diagonals"]

    @cached_property
    def _plain_is_open(self) -> bool:
        return all(self.tables["terrain.plain"].value.values())

    def destinations(self) -> list[Square]:
        """Every square that it can end on, strikes included."""
        barring, found = self.board.friends, list[Square]()
        for direction in DIRECTIONS:
            # In an army's ranks most lines end at once, and need no reason worked out.
            if (way := ray(self.board.grid, self.square, direction)) and (
                way[0] not in barring or way[0] in self.corps
            ):
                found += [square for square, bar in self.line(direction) if bar is None]
        return found

    def victims(self, to: Square) -> list[Square]:
        """The enemies on its way there, and on the square."""
        direction = heading(self.square, to)
        way = ray(self.board.grid, self.square, direction)[: self.square.distance(to)] if direction else ()
        return [square for square in way if square in self.board.enemies]

    def bar(self, to: Square) -> Bar | None:
        if not self.board.grid.holds(to):
            return Bar(f"{to} is off the board", self.tables["board.squares"])
        if to == self.square:
            return Bar(f"the piece is on {to} already", self.tables["march.diagonals"])
        if (direction := heading(self.square, to)) is None:
            return Bar(f"{to} is not in a straight line from {self.square}", self.tables["march.diagonals"])
        line = dict(self.line(direction))
        # A line ends with the bar that stops it, which holds for every square beyond.
        return line.get(to, line[next(reversed(line))])

    def line(self, direction: Direction) -> Iterator[tuple[Square, Bar | None]]:
        """The squares in one direction, up to the first that it cannot get to, each with what forbids ending there."""
        board, limit, stop = self.board, self.reach, self._cannot_start(direction)
        plain, obstacles = self._plain_is_open, board.obstacles
        struck: Bar | None = None
        if is_rough(self.kind, board.ground(self.square), board.options):
            limit = self.slowed()
        for squares, square in enumerate(ray(board.grid, self.square, direction), 1):
            bare = plain and square not in obstacles
            if not bare and is_rough(self.kind, board.ground(square), board.options):
                limit = self.slowed()
            if stop or squares > limit.value:
                yield square, stop or struck or Bar(f"this piece goes {limit.value:g} squares at most", limit)
                return
            if bare:
                yield square, struck
                continue
            bar = self._cannot_ride_on(square, direction, struck) if struck else None
            bar = bar or self.cannot_end(square) or self._cannot_strike(square, direction, squares)
            yield square, bar
            stop = self.cannot_pass(square)
            if stop and not bar and self.kind in CAVALRY and square in board.enemies:
                struck, stop = struck or stop, stop if board.is_entrenched(square) else None

    def slowed(self) -> Figure:
        share = self.tables["optional.rough-share"]
        return share.but(value=int(self.reach.value * share.value))

    def cannot_pass(self, square: Square) -> Bar | None:
        board, ground, cleared = self.board, self.board.ground(square), self.tables["march.cross-cleared"]
        if square in board.enemies or (square in board.friends and square not in self.corps):
            return Bar(f"the piece on {square} bars the way", self.tables["march.diagonals"])
        if not (terrain := going(self.kind, ground, board.options, self.tables)).value["pass"]:
            return Bar(f"the {spoken(ground)} on {square} bars the way", terrain)
        if square in board.cleared and not cleared.value:
            return Bar(f"{square} was cleared in this turn, and cannot be crossed until the next", cleared)
        return self._not_for_a_corps(square)

    def cannot_end(self, square: Square) -> Bar | None:
        ground = self.board.ground(square)
        if not (terrain := going(self.kind, ground, self.board.options, self.tables)).value["stop"]:
            return Bar(f"this piece may not stop in the {spoken(ground)} on {square}", terrain)
        if square in self.board.friends and square not in self.corps:
            return Bar(f"a piece of its own side stands on {square}", self.tables["march.diagonals"])
        return self._not_for_a_corps(square)

    def _not_for_a_corps(self, square: Square) -> Bar | None:
        if self.corps and square in self.board.enemies:
            return Bar(f"a corps does not strike, and an enemy stands on {square}", self.tables["corps.rule"])
        if self.corps and self.board.ground(square) == "defile":
            return Bar(f"the defile on {square} is passed piece by piece", self.tables["corps.rule"])
        return None

    def _cannot_start(self, direction: Direction) -> Bar | None:
        if direction in DIAGONAL and not self.diagonals.value:
            return Bar("this piece keeps to rows and columns", self.diagonals)
        if self.kind in TRAIN and not self.board.has_crew(self.square):
            return Bar(f"the {self.kind} has no crew next to it", self.diagonals)
        if self.board.options.no_step_back and self.kind == "infantry" and is_forward(self.front, reverse(direction)):
            return Bar("infantry cannot step back without first changing its front", self.tables["optional.reading"])
        return None

    def _cannot_ride_on(self, square: Square, direction: Direction, struck: Bar) -> Bar | None:
        """Beyond its first victim, cavalry can end only on another."""
        if (man := self.board.men.get(square)) is None or square not in self.board.enemies:
            return struck
        if man.faces(direction) or self.board.is_entrenched(square):
            reason = f"cavalry rides on only against pieces in the open that do not face it, unlike that on {square}"
            return Bar(reason, self.tables["strike.ride-on"])
        return None

    def _cannot_strike(self, square: Square, direction: Direction, squares: int) -> Bar | None:
        if square not in self.board.enemies:
            return None
        if self.kind in TRAIN:
            return Bar(f"a {self.kind} does not strike", self.diagonals)
        limit, storm = self.tables["strike.infantry-squares"], self.tables["strike.storming"]
        if self.kind == "infantry" and not (is_forward(self.front, direction) and squares <= limit.value):
            return Bar("infantry strikes only the squares just before its front", limit)
        if self.board.is_entrenched(square) and not self.seconding and 1 + self._seconds(square) < storm.value:
            return Bar(f"{square} is entrenched, and a storm takes {storm.value:g} pieces that can strike it", storm)
        return None

    def _seconds(self, target: Square) -> int:
        """How many other pieces could strike that square."""
        board = self.board
        nearest = (next(filter(board.men.get, ray(board.grid, target, way)), None) for way in DIRECTIONS)
        friends = (board.men[square] for square in nearest if square in board.friends and square != self.square)
        return sum(
            Marcher(man.kind, man.square, man.front, board, self.tables, seconding=True).bar(target) is None
            for man in friends
            if man.may_strike
        )
