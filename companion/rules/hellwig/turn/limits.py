"""What one turn may hold: one march or strike, and one action for each piece."""

from companion.rules.hellwig.position.board import BUILDING, Bar
from companion.rules.hellwig.position.pieces import GUNS, MARCHED, TURNED, Man
from companion.rules.hellwig.position.squares import Square
from companion.rules.hellwig.turn.play import HAS_MARCHED, Play


def cannot_act(play: Play, man: Man, deed: str) -> Bar | None:
    limit, marched = play.tables["turn.limit"], man.attrs.get(MARCHED)
    if TURNED in man.attrs:
        return Bar(f"the piece on {man.square} has changed its front in this turn", limit)
    if man.action or (marched == "strike" and deed != "fire"):
        return Bar(f"the piece on {man.square} has had its action in this turn", limit)
    if marched and man.kind in GUNS:
        return _one_of_three(play)
    if marched and deed == "remount":
        return Bar("dragoons cannot march and remount in one turn", play.tables["turn.dragoons"])
    return _building(play, man)


def march_spent(play: Play) -> Bar | None:
    return Bar("a turn has one march or strike", play.tables["turn.limit"]) if HAS_MARCHED in play.world.attrs else None


def cannot_march(play: Play, man: Man) -> Bar | None:
    if man.action and man.kind in GUNS:
        return _one_of_three(play)
    if man.action == "remount":
        return Bar("dragoons cannot march and remount in one turn", play.tables["turn.dragoons"])
    return march_spent(play) or _building(play, man)


def cannot_strike(play: Play, man: Man, turning: bool = False) -> Bar | None:
    if turning or TURNED in man.attrs:
        return Bar("a piece cannot change its front and strike in one turn", play.tables["turn.front-and-strike"])
    if not man.may_strike:
        return Bar(f"the piece on {man.square} has had its action in this turn", play.tables["turn.limit"])
    return None


def _one_of_three(play: Play) -> Bar:
    return Bar("a gun turns, moves or fires, one in a turn", play.tables["fire.crew"])


def _building(play: Play, man: Man) -> Bar | None:
    if man.kind != "wagon" or not play.board.options.slow_bridges:
        return None
    sites = map(Square.named, play.world.attrs.get(BUILDING, ()))
    if any(man.square.distance(site) == 1 for site in sites):
        return Bar("the wagon must wait until its bridge is built", play.tables["optional.bridge-turns"])
    return None
