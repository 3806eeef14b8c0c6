"""A side's turn: its moves, and what follows when it ends."""

from companion.errors import Refused
from companion.game.ruleset import RuleInfo
from companion.game.truth.events import AttributesSet, ClockSet
from companion.game.truth.world import World
from companion.rules.free.commands import Advance, advanced
from companion.rules.hellwig.commands import (
    ChangeFront,
    Deed,
    Fire,
    March,
    MarchCorps,
    Move,
    Pass,
    Reinforce,
    TheMarch,
    Wheel,
)
from companion.rules.hellwig.fighting import deeds, fortresses
from companion.rules.hellwig.fighting.communications import starve
from companion.rules.hellwig.movement import marches
from companion.rules.hellwig.position.board import BUILDING, BURNING, CLEARED, Bar
from companion.rules.hellwig.position.options import SIDES
from companion.rules.hellwig.position.pieces import ACTED, MARCHED, TURNED
from companion.rules.hellwig.position.squares import Square
from companion.rules.hellwig.turn.choices import must_fight
from companion.rules.hellwig.turn.play import (
    HAS_FOUGHT,
    HAS_MARCHED,
    LAST_MOVE,
    SETTING_UP,
    THIS_TURN,
    TO_MOVE,
    WINNER,
    Play,
    forbid,
)

__all__ = ["LAST_MOVE", "SIDES", "TO_MOVE", "TURNED", "ChangeFront", "March", "Pass", "check_turn", "end_turn", "make"]

FOR_ONE_TURN = (TURNED, ACTED, MARCHED)


def check_in_play(world: World) -> None:
    if winner := world.attrs.get(WINNER):
        raise Refused(f"The game is over, and {winner.title()} has won. The table can undo the last move.")
    if SETTING_UP in world.attrs:
        raise Refused("The screen is still up. Play begins when both sides have set up.")


def check_turn(world: World, side: str | None) -> None:
    check_in_play(world)
    if side != world.clock.phase:
        raise Refused(f"It is {world.clock.phase.title()}'s turn. Wait for that side to march or pass.")


def make(play: Play, side: str | None, move: Move, info: RuleInfo) -> None:
    if isinstance(move, March | Reinforce | Deed) and play.world.unit(move.unit).side != side:
        raise Refused("That piece is the enemy's. Move one of your own.")
    check_turn(play.world, side)
    fights = isinstance(move, Fire) or (isinstance(move, March) and Square.named(move.to) in play.board.enemies)
    if not fights and must_fight(play):
        forbid(Bar("a side that can strike or fire must", play.tables["optional.reading"]), "move", "Do so first")
    match move:
        case March():
            marches.march(play, move)
        case MarchCorps():
            marches.march_corps(play, move)
        case Reinforce():
            marches.reinforce(play, move)
        case Wheel():
            marches.wheel(play, move)
        case Deed():
            deeds.act(play, move)
    fortresses.check_losses(play)
    last = isinstance(move, Pass) or (isinstance(move, TheMarch) and not move.go_on)
    if last or play.board.options.one_change or WINNER in play.world.attrs:
        end_turn(play, Advance(), info)


def end_turn(play: Play, advance: Advance, info: RuleInfo) -> None:
    clock, name = advanced(play.world.clock, advance, info), play.side.title()
    play.label = play.label or f"{name}'s {'end of the turn' if THIS_TURN in play.world.attrs else 'pass'}"
    if WINNER not in play.world.attrs:
        _burn(play)
        starve(play)
        fortresses.keep_count(play)
        fortresses.check_losses(play)
    for key in (BURNING, BUILDING):
        for square, turns in play.world.attrs.get(key, {}).items():
            play.count(key, square, turns - 1)
    world = play.world
    play.announce(f"{world.clock.turn}. {name}: {'; '.join(world.attrs.get(THIS_TURN, ['passes']))}")
    spent = (unit for unit in world.units.values() if not unit.attrs.keys().isdisjoint(FOR_ONE_TURN))
    play.do(*(AttributesSet(unit=unit.id, attrs=dict.fromkeys(FOR_ONE_TURN)) for unit in spent))
    play.set(dict.fromkeys((THIS_TURN, HAS_MARCHED, HAS_FOUGHT, CLEARED)) | {LAST_MOVE: play.label})
    if WINNER in world.attrs:
        end_game(play)
    else:
        play.do(ClockSet(clock=clock))
        play.set({TO_MOVE: clock.phase.title()})


def end_game(play: Play) -> None:
    play.set({TO_MOVE: None})
    play.announce(f"{play.world.attrs[WINNER].title()} wins: {fortresses.victory_in_words(play.world)}.")


def _burn(play: Play) -> None:
    board = play.board
    for man in board.own():
        if board.ground(man.square) == "burning-town":
            play.record(f"{man} is lost in the fire")
            play.take(man)
