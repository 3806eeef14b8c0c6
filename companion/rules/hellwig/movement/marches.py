"""Carrying out a turn's march: of a piece, of a corps, or on to the board. And a corps' wheel."""

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.truth.events import Entered, Placed
from companion.rules.hellwig.commands import March, MarchCorps, Reinforce, Wheel
from companion.rules.hellwig.fighting.communications import gates, no_reinforcement
from companion.rules.hellwig.movement.corps import Corps, Posts
from companion.rules.hellwig.movement.going import spoken
from companion.rules.hellwig.movement.marching import Marcher
from companion.rules.hellwig.position.areas import Rectangle
from companion.rules.hellwig.position.board import CLEARED, Bar
from companion.rules.hellwig.position.pieces import (
    BRIDGES,
    MARCHED,
    RESERVE,
    SIGNS,
    SPIKED,
    TRAIN,
    TURNED,
    Man,
    piece_for,
)
from companion.rules.hellwig.position.squares import DIRECTIONS, Square, heading
from companion.rules.hellwig.turn import limits
from companion.rules.hellwig.turn.play import HAS_FOUGHT, HAS_MARCHED, Play, forbid

ELSEWHERE = "Choose another square"


def march(play: Play, command: March) -> None:
    man, to = play.own(command.unit), Square.named(command.to)
    marcher, front = Marcher.of(man, play.board, play.tables), command.front or man.front
    forbid(limits.cannot_march(play, man), "march", "Wait for the next turn")
    forbid(marcher.bar(to), "march", ELSEWHERE)
    turning, victims = front != man.front, [play.board.men[square] for square in marcher.victims(to)]
    if turning:
        as_marched = Man(man.kind, man.square, man.front, attrs={**man.attrs, MARCHED: "march"})
        forbid(limits.cannot_act(play, as_marched, "change-front"), "change of front", "Turn it in the next turn")
    if turning and play.board.options.one_change:
        forbid(Bar("a turn is one change", play.tables["optional.reading"]), "march", "Keep its front")
    if victims:
        forbid(limits.cannot_strike(play, man, turning), "strike", "Strike in the next")
    if command.capture:
        forbid(cannot_capture(marcher, to), "capture", "Strike the piece instead")
    end, prize = (_before(man.square, to), victims.pop()) if command.capture else (to, None)
    deed = f"{'capture' if prize else 'strike' if victims else 'march'} from {man.square} to {to}"
    blows = [f"x {victim}" for victim in victims] + ([f"captures {prize}"] if prize else [])
    play.record(" ".join([str(man), *(blows or [f"to {to}"])]) + f", faces {front}" * turning, deed)
    for victim in victims:
        play.take(victim)
        play.announce(f"{play.label} takes a piece of {spoken(victim.kind)}.")
    play.put(man.id, end, front)
    play.set({MARCHED: "strike" if blows else "march"} | ({TURNED: True} if turning else {}), man)
    play.set({HAS_MARCHED: True} | ({HAS_FOUGHT: True} if blows else {}))
    if prize:
        _change_sides(play, prize)


def cannot_capture(marcher: Marcher, at: Square) -> Bar | None:
    """For a piece that could strike that square."""
    prize, rule, halt = marcher.board.men.get(at), marcher.tables["strike.capture"], _before(marcher.square, at)
    if prize is None or prize.kind not in TRAIN:
        return Bar("only guns and wagons are captured", rule)
    if halt != marcher.square and marcher.cannot_end(halt):
        return Bar(f"the captor halts before its prize, and cannot on {halt}", rule)
    return None


def march_corps(play: Play, command: MarchCorps) -> None:
    corps, to = _corps(play, command.corps), Square.named(command.to)
    for man in corps.men:
        forbid(limits.cannot_march(play, man), "march", "Wait for the next turn")
    forbid(corps.cannot_march(to), "march of the corps", ELSEWHERE)
    posts = corps.marched(to)
    there = Rectangle(to, posts[corps.rectangle.last][0])
    play.record(f"Corps {corps.rectangle} to {there}", f"march of a corps from {corps.rectangle} to {there}")
    _repost(play, corps, posts, {})
    play.set({HAS_MARCHED: True})


def wheel(play: Play, command: Wheel) -> None:
    corps = _corps(play, command.corps)
    for man in corps.men:
        forbid(limits.cannot_act(play, man, "wheel"), "wheel", "Wheel in the next turn")
    forbid(corps.cannot_wheel(command.way), "wheel", "Wheel another way, or with fewer pieces")
    play.record(f"Corps {corps.rectangle} wheels {command.way}", f"wheel about {corps.rectangle.first}")
    _repost(play, corps, corps.wheeled(command.way), {TURNED: True})


def reinforce(play: Play, command: Reinforce) -> None:
    unit, to = play.world.unit(command.unit), Square.named(command.to)
    if RESERVE not in unit.attrs:
        raise Refused("That piece is not in reserve. Choose one that is.")
    forbid(limits.march_spent(play) or no_reinforcement(play), "reinforcement", "Wait for a later turn")
    if to not in gates(play):
        reason = "a reserve comes on to a free square of its own fortress or magazines"
        forbid(Bar(reason, play.tables["supply.reinforcement"]), "reinforcement", ELSEWHERE)
    play.record(f"{SIGNS[unit.kind]} enters {to}", f"reinforcement on {to}")
    play.put(unit.id, to, "north" if 2 * to.row <= play.board.grid.rows else "south")
    play.set({RESERVE: None, MARCHED: "march"}, play.own(unit.id))
    play.set({HAS_MARCHED: True})


def _before(start: Square, to: Square) -> Square:
    return to.step(heading(start, to) or DIRECTIONS[0], -1)


def _corps(play: Play, name: str) -> Corps:
    corps = Corps(Rectangle.named(name), play.board, play.tables)
    forbid(corps.cannot_form(), "corps", "Name two opposite corners, such as 5:3-8:4")
    return corps


def _repost(play: Play, corps: Corps, posts: Posts, attrs: dict[str, object]) -> None:
    grid = corps.board.grid
    for man in corps.men:
        play.do(Placed(unit=man.id, place=grid.place(*posts[man.square])))
        play.set(attrs | ({MARCHED: "march"} if posts[man.square][0] != man.square else {}), man)


def _change_sides(play: Play, prize: Man) -> None:
    """It comes back as a new unit, since its old name and id are the enemy's own."""
    old = play.world.unit(prize.id)
    play.take(prize)
    play.relist(CLEARED, drop=[prize.square])
    piece = piece_for(play.side, old.kind, play.world.ground.pieces)
    kept = {key: value for key, value in old.attrs.items() if key in (SPIKED, BRIDGES)}
    new = Unit(
        id=play.world.fresh_id(f"{play.side}-prize"),
        name=f"{play.side.title()}'s captured {old.kind}",
        side=play.side,
        kind=old.kind,
        piece=piece,
        on_table=old.on_table and piece is not None,
        size_mm=old.size_mm,
        place=old.place,
        attrs=kept | {MARCHED: "march"},
    )
    play.do(Entered(unit=new))
    play.announce(f"{play.label} wins a {old.kind}.")
