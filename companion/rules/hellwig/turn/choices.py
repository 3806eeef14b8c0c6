"""Everything that the side to move may do, and the squares that its enemy threatens."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from companion.game.ruling.tables import Tables
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.fighting import deeds
from companion.rules.hellwig.fighting.firing import Firer
from companion.rules.hellwig.movement.marches import cannot_capture
from companion.rules.hellwig.movement.marching import Marcher
from companion.rules.hellwig.position.areas import read
from companion.rules.hellwig.position.board import PONTOONS, Board
from companion.rules.hellwig.position.muster import no_footing
from companion.rules.hellwig.position.pieces import DISMOUNTED, GUNS, SPIKED, TRAIN, TROOPS, Man
from companion.rules.hellwig.position.squares import DIRECTIONS, FRONTS, Front, Square, is_forward
from companion.rules.hellwig.turn import limits
from companion.rules.hellwig.turn.play import HAS_FOUGHT, Play


@dataclass
class Choices:
    """One piece's."""

    man: Man
    marches: list[Square] = field(default_factory=list)
    strikes: list[Square] = field(default_factory=list)
    captures: list[Square] = field(default_factory=list)
    deeds: list[c.Deed] = field(default_factory=list)

    @property
    def shots(self) -> list[c.Deed]:
        return [deed for deed in self.deeds if isinstance(deed, c.Fire)]


def choices(play: Play) -> list[Choices]:
    found = [_choices(play, man) for man in play.board.own()]
    if _is_bound_to_fight(play) and any(one.strikes or one.shots for one in found):
        return [Choices(one.man, [], one.strikes, one.captures, one.shots) for one in found]
    return found


def must_fight(play: Play) -> bool:
    return _is_bound_to_fight(play) and any(one.strikes or one.shots for one in choices(play))


def threatened(board: Board, tables: Tables) -> set[Square]:
    """Where the enemy could strike or fire in his turn, as the pieces stand. Works, fronts and duels may yet save."""
    theirs, squares = board.for_the_enemy, set[Square]()
    for man in theirs.own():
        squares.update(Firer(man, theirs, tables).field())
        if man.kind in TROOPS:
            marcher = Marcher(man.kind, man.square, man.front, theirs, tables, seconding=True)
            on_foot, limit = man.kind == "infantry", tables["strike.infantry-squares"].value
            for way in (way for way in DIRECTIONS if not on_foot or is_forward(man.front, way)):
                for distance, (square, bar) in enumerate(marcher.line(way), 1):
                    squares.update(() if bar else [square])
                    if on_foot and distance >= limit:
                        break
    barren = {one for one in squares & board.terrain.keys() if no_footing(board, "infantry", one, tables)}
    return squares - board.enemies - (barren - board.friends)


def _is_bound_to_fight(play: Play) -> bool:
    return play.board.options.compulsory_blows and HAS_FOUGHT not in play.world.attrs


def _choices(play: Play, man: Man) -> Choices:
    found, marcher = Choices(man), Marcher.of(man, play.board, play.tables)
    for square in () if limits.cannot_march(play, man) else marcher.destinations():
        if square not in play.board.enemies:
            found.marches.append(square)
        elif man.may_strike:
            found.strikes.append(square)
            found.captures += [] if cannot_capture(marcher, square) else [square]
    fronts = _changes_of_front(man.id, man.front)
    found.deeds += () if deeds.cannot(play, man, fronts[0]) else fronts
    found.deeds += (deed for deed in _thinkable(play, man) if not deeds.cannot(play, man, deed))
    return found


@lru_cache(4096)
def _changes_of_front(unit: str, now: Front) -> list[c.ChangeFront]:
    """What forbids one forbids all."""
    return [c.ChangeFront(unit=unit, front=front) for front in FRONTS if front != now]


def _thinkable(play: Play, man: Man) -> Iterator[c.Deed]:
    board, unit = play.board, man.id
    firer = Firer(man, board, play.tables)
    for square in firer.field():
        if hit := firer.hit(square):
            yield c.Fire(unit=unit, at=str(square))
        if hit == "piece" and firer.hit(square, ground=True):
            yield c.Fire(unit=unit, at=str(square), ground=True)
    if man.kind not in TRAIN:
        yield c.Entrench(unit=unit)
    if man.kind == "dragoons" or DISMOUNTED in man.attrs:
        yield c.Remount(unit=unit) if DISMOUNTED in man.attrs else c.Dismount(unit=unit)
    for square in man.square.neighbours():
        if man.kind == "wagon" and square in board.terrain:
            laid = square in read(play.world.attrs.get(PONTOONS, ""))
            yield (c.LiftBridge if laid else c.LayBridge)(unit=unit, at=str(square))
        if man.kind in TROOPS and square in board.works:
            yield c.Level(unit=unit, at=str(square))
        if man.kind in TROOPS and (gun := board.men.get(square)) and gun.kind in GUNS:
            yield (c.ClearSpike if SPIKED in gun.attrs else c.Spike)(unit=unit, at=str(square))
