"""Lines of fire, small arms, guns and their duels."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from companion.game.ruling.tables import Figure, Tables
from companion.rules.hellwig.movement.going import spoken
from companion.rules.hellwig.position.areas import flood
from companion.rules.hellwig.position.board import Bar, Board
from companion.rules.hellwig.position.pieces import CAVALRY, GUNS, MARCHED, SPIKED, TROOPS, Man
from companion.rules.hellwig.position.squares import AHEAD, DIRECTIONS, Square, heading, is_forward, ray

HIGH_ANGLE = ("howitzer", "mortar")
Hit = Literal["piece", "work", "bridge", "town"]


def blocks(board: Board, square: Square, tables: Tables, high: bool = False) -> Bar | None:
    """Why no shot goes across that square."""
    ground = board.ground(square)
    if not (across := tables[f"fire-across.{ground}"]).value and not (high and ground == "town"):
        return Bar(f"the {spoken(ground)} on {square} blocks the line of fire", across)
    if square in board.enemies:
        return Bar(f"the enemy on {square} blocks the line of fire", tables["fire.enemy-blocks"])
    if square in board.cleared and not (cleared := tables["march.cross-cleared"]).value:
        return Bar(f"{square} was cleared in this turn, and cannot be fired across until the next", cleared)
    if square in board.works and not high:
        return Bar(f"the entrenchment on {square} blocks the line of fire", tables["fire.works"])
    return None


def no_sight(board: Board, start: Square, end: Square, tables: Tables, high: bool = False) -> Bar | None:
    if (direction := heading(start, end)) is None:
        return Bar(f"{end} is not along a row, column or diagonal from {start}", tables["fire.lines"])
    between = ray(board.grid, start, direction)[: start.distance(end) - 1]
    return next(filter(None, (blocks(board, square, tables, high) for square in between)), None)


def outgunned(against: int, supporting: int, tables: Tables) -> Bar | None:
    if against <= supporting:
        return None
    reason = f"the gun is silenced: more enemy guns bear on it ({against}) than its side's on them ({supporting})"
    return Bar(reason, tables["fire.duel"])


@dataclass(frozen=True)
class Firer:
    man: Man
    board: Board
    """As its own side finds it."""
    tables: Tables

    @property
    def crew(self) -> Man | None:
        behind = self.board.men.get(self.man.square.step(AHEAD[self.man.front], -1))
        return behind if behind and behind.side == self.man.side and behind.kind in TROOPS else None

    @property
    def range(self) -> Figure:
        long = self.man.kind == "cannon" and self.board.options.long_cannon
        figure = self.tables["optional.long-cannon" if long else f"range.{self.man.kind}"]
        if self.man.kind in GUNS and self.crew and self.crew.kind in CAVALRY:
            return figure.but(value=max(0, figure.value - self.tables["fire.cavalry-crew"].value))
        return figure

    def unserved(self) -> Bar | None:
        """Why it can fire at nothing."""
        man, rule = self.man, self.tables["fire.crew"]
        if man.kind not in GUNS:
            return None if man.kind == "infantry" else Bar(f"{spoken(man.kind)} cannot fire", self.tables["fire.arms"])
        if SPIKED in man.attrs:
            return Bar("the gun is spiked", self.tables["fire.spiking"])
        if self.crew is None:
            return Bar(f"the {man.kind} has no crew on the square behind it", rule)
        return Bar("a crew that has just come fires in the next turn", rule) if MARCHED in self.crew.attrs else None

    def field(self) -> Iterator[Square]:
        """The squares that it bears on."""
        if self.unserved():
            return
        man, squares = self.man, int(self.range.value)
        for way in (
            (way for way in DIRECTIONS if is_forward(man.front, way)) if man.kind in GUNS else [AHEAD[man.front]]
        ):
            for square in ray(self.board.grid, man.square, way)[:squares]:
                yield square
                if blocks(self.board, square, self.tables, man.kind in HIGH_ANGLE):
                    break

    def bears_on(self, square: Square) -> bool:
        return heading(self.man.square, square) is not None and square in self.field()

    def hit(self, at: Square, ground: bool = False) -> Hit | None:
        """What a shot at that square falls on. With `ground` it is aimed past the piece there."""
        board, kind = self.board, self.man.kind
        pierces = kind in HIGH_ANGLE or (kind in GUNS and board.options.guns_pierce_works)
        if at in board.enemies and not ground and (pierces or not board.is_entrenched(at)):
            return "piece"
        if kind not in GUNS or at in board.friends:
            return None
        if at in board.works:
            return None if at in board.options.citadels else "work"
        if board.ground(at) in ("bridge", "new-bridge"):
            return None if at in board.enemies else "bridge"
        return "town" if board.ground(at) == "town" and kind in HIGH_ANGLE else None

    def bar(self, at: Square, ground: bool = False) -> Bar | None:
        return self.unserved() or self._out_of_field(at) or self._no_effect(at, ground) or self.silenced()

    def seconds_wanted(self, at: Square) -> int:
        """How many more must fire with it."""
        target = self.board.men.get(at)
        faced = target and self.man.kind == target.kind == "infantry" and target.faces(AHEAD[self.man.front])
        return max(0, int(self.tables["fire.on-a-front"].value) - 1) if faced else 0

    def seconds(self, at: Square) -> list[Man]:
        """The infantry that fire with it."""
        if not (wanted := self.seconds_wanted(at)):
            return []
        free = (man for man in self.board.own() if man.kind == "infantry" and man != self.man and not man.action)
        return [man for man in free if Firer(man, self.board, self.tables).bears_on(at)][:wanted]

    def silenced(self) -> Bar | None:
        if self.man.kind not in GUNS:
            return None
        theirs = [gun.man for gun in _guns(self.board.for_the_enemy, self.tables) if gun.bears_on(self.man.square)]
        ours = [gun.man for gun in _guns(self.board, self.tables) if any(gun.bears_on(one.square) for one in theirs)]
        return outgunned(
            self._strength(theirs, self.board.for_the_enemy), self._strength(ours, self.board), self.tables
        )

    def _strength(self, guns: list[Man], board: Board) -> int:
        if not board.options.batteries:
            return len(guns)
        served = {gun.man.square for gun in _guns(board, self.tables) if not gun.unserved()}
        return len(list(flood((gun.square for gun in guns), served.__contains__)))

    def _out_of_field(self, at: Square) -> Bar | None:
        man, direction, limit = self.man, heading(self.man.square, at), self.range
        if not self.board.grid.holds(at):
            return Bar(f"{at} is off the board", self.tables["board.squares"])
        if man.kind not in GUNS and direction != AHEAD[man.front]:
            return Bar("small arms fire only straight ahead", limit)
        if not (direction and is_forward(man.front, direction)):
            return Bar("a gun fires only along the three lines that lead forward", limit)
        if man.square.distance(at) > limit.value:
            return Bar(f"its range is {limit.value:g} squares", limit)
        return no_sight(self.board, man.square, at, self.tables, man.kind in HIGH_ANGLE)

    def _no_effect(self, at: Square, ground: bool) -> Bar | None:
        if self.hit(at, ground) is None:
            if at in self.board.enemies and self.board.is_entrenched(at):
                return Bar(f"the piece on {at} is entrenched, and safe from this fire", self.tables["fire.works"])
            return Bar(f"there is nothing on {at} that this fire can harm", self.tables["fire.arms"])
        if len(self.seconds(at)) < self.seconds_wanted(at):
            rule = self.tables["fire.on-a-front"]
            return Bar(f"infantry that faces the firer is safe unless {rule.value:g} fire on it", rule)
        return None


def _guns(board: Board, tables: Tables) -> list[Firer]:
    return [Firer(man, board, tables) for man in board.own() if man.kind in GUNS]
