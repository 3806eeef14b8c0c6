"""A corps: pieces that fill a rectangle, and march or wheel as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from companion.game.ruling.tables import Tables
from companion.rules.hellwig.movement.going import is_rough
from companion.rules.hellwig.movement.marching import Marcher
from companion.rules.hellwig.position.areas import Rectangle
from companion.rules.hellwig.position.board import Bar, Board
from companion.rules.hellwig.position.pieces import TRAIN, Man
from companion.rules.hellwig.position.squares import FRONTS, Front, Square

Way = Literal["left", "right"]
Posts = dict[Square, tuple[Square, Front]]
"""Where the piece on each square goes, and how it then faces."""


@dataclass(frozen=True)
class Corps:
    rectangle: Rectangle
    board: Board
    tables: Tables

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(self.rectangle.squares())

    @property
    def men(self) -> list[Man]:
        return [self.board.men[square] for square in self.rectangle.squares()]

    def cannot_form(self) -> Bar | None:
        if gaps := self.squares - self.board.friends:
            return Bar(
                f"a corps fills its rectangle, and no piece of its side is on {min(gaps)}", self.tables["corps.rule"]
            )
        return Bar("a corps has two pieces at least", self.tables["corps.rule"]) if len(self.squares) < 2 else None

    def marched(self, to: Square) -> Posts:
        """If its first corner goes there."""
        shift = to.column - self.rectangle.first.column, to.row - self.rectangle.first.row
        return {man.square: (man.square.step(shift), man.front) for man in self.men}

    def cannot_march(self, to: Square) -> Bar | None:
        posts = self.marched(to)
        bars = (marcher.bar(posts[marcher.square][0]) for marcher in self._marchers())
        return next(filter(None, bars), None)

    def wheeled(self, way: Way) -> Posts:
        """A quarter turn about its first corner."""
        quarter = 1 if way == "right" else -1
        return {
            man.square: (self._arc(man.square, way)[-1], FRONTS[(FRONTS.index(man.front) + quarter) % len(FRONTS)])
            for man in self.men
        }

    def cannot_wheel(self, way: Way) -> Bar | None:
        slowest = min((marcher.reach for marcher in self._marchers()), key=lambda figure: figure.value)
        if (outermost := 2 * self.rectangle.first.distance(self.rectangle.last)) > slowest.value:
            reason = f"its outermost piece would go {outermost} squares, and its slowest goes {slowest.value:g}"
            return Bar(reason, self.tables["corps.wheel"])
        return next((bar for marcher in self._marchers() for bar in self._bars_on_arc(marcher, way) if bar), None)

    def _bars_on_arc(self, marcher: Marcher, way: Way) -> Iterator[Bar | None]:
        board, arc = self.board, self._arc(marcher.square, way)
        if marcher.kind in TRAIN and not board.has_crew(marcher.square):
            yield Bar(f"the {marcher.kind} has no crew next to it", marcher.diagonals)
        if any(is_rough(marcher.kind, board.ground(one), board.options) for one in arc):
            slowed = marcher.slowed()
            yield Bar(f"rough ground allows {slowed.value} squares", slowed) if len(arc) - 1 > slowed.value else None
        for square in arc[1:]:
            if not board.grid.holds(square):
                yield Bar(f"{square} is off the board", self.tables["board.squares"])
            yield marcher.cannot_end(square) if square == arc[-1] else marcher.cannot_pass(square)

    def _arc(self, start: Square, way: Way) -> list[Square]:
        """From its own square, a quarter of the way round the ring of squares that are as far from the pivot."""
        pivot, hand = self.rectangle.first, 1 if way == "right" else -1
        radius, arc = pivot.distance(start), [start]
        for _ in range(2 * radius):
            # Mirrored, a wheel to the left is one to the right.
            x, y = hand * (arc[-1].column - pivot.column), arc[-1].row - pivot.row
            if abs(y) == radius and x != y:
                arc.append(arc[-1].step((hand * y // radius, 0)))
            else:
                arc.append(arc[-1].step((0, -x // radius)))
        return arc

    def _marchers(self) -> list[Marcher]:
        return [Marcher.of(man, self.board, self.tables, self.squares) for man in self.men]
