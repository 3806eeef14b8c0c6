"""The actions of one piece: for each, what forbids it and what it does."""

from companion.game.truth.events import Exchanged
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.fighting.firing import Firer
from companion.rules.hellwig.movement.going import spoken
from companion.rules.hellwig.position.areas import flood, read
from companion.rules.hellwig.position.board import BUILDING, BURNING, DUG, LEVELLED, PONTOONS, RUINS, Bar
from companion.rules.hellwig.position.options import SIDES
from companion.rules.hellwig.position.pieces import (
    ACTED,
    BRIDGES,
    DISMOUNTED,
    GUNS,
    ON_FOOT,
    SPIKED,
    TRAIN,
    TROOPS,
    TURNED,
    Man,
    piece_for,
)
from companion.rules.hellwig.position.squares import Square
from companion.rules.hellwig.turn import limits
from companion.rules.hellwig.turn.play import HAS_FOUGHT, Play, forbid

RULES = {
    c.ChangeFront: "turn.limit",
    c.Dismount: "turn.dragoons",
    c.Remount: "turn.dragoons",
    c.Entrench: "works.digging",
    c.Level: "works.digging",
    c.LayBridge: "bridges.laying",
    c.LiftBridge: "bridges.laying",
    c.Spike: "fire.spiking",
    c.ClearSpike: "fire.spiking",
}


def cannot(play: Play, man: Man, deed: c.Deed) -> Bar | None:
    if bar := limits.cannot_act(play, man, deed.type):
        return bar
    at = Square.named(deed.at) if isinstance(deed, c.Aimed) else man.square
    if isinstance(deed, c.Fire):
        return Firer(man, play.board, play.tables).bar(at, deed.ground)
    reason = next((reason for holds, reason in _wants(play, man, deed, at) if not holds), None)
    return Bar(reason, play.tables[RULES[type(deed)]]) if reason else None


def act(play: Play, deed: c.Deed) -> None:
    man = play.own(deed.unit)
    forbid(cannot(play, man, deed), "shot" if isinstance(deed, c.Fire) else "action", "Choose another")
    at = Square.named(deed.at) if isinstance(deed, c.Aimed) else man.square
    match deed:
        case c.ChangeFront():
            play.record(f"{man} faces {deed.front}", f"change of front on {at}")
            play.put(man.id, at, deed.front)
        case c.Fire():
            _fire(play, man, at, deed.ground)
        case c.Dismount() | c.Remount():
            _change_horses(play, man, deed)
        case c.Entrench():
            play.record(f"{man} entrenches", f"entrenchment on {at}")
            play.relist(DUG, [at])
        case c.Level():
            play.record(f"{man} levels {at}", f"levelling of {at}")
            _level(play, at)
        case c.LayBridge():
            play.record(f"{man} bridges {at}", f"bridge on {at}")
            play.relist(PONTOONS, [at])
            turns = int(play.tables["optional.bridge-turns"].value) * len(SIDES)
            play.count(BUILDING, at, turns if play.board.options.slow_bridges else 1)
            play.set({BRIDGES: man.attrs[BRIDGES] - 1}, man)
        case c.LiftBridge():
            play.record(f"{man} lifts {at}", f"lifting of the bridge on {at}")
            play.relist(PONTOONS, drop=[at])
            play.set({BRIDGES: man.attrs[BRIDGES] + 1}, man)
        case c.Spike() | c.ClearSpike():
            gun, spiking = play.board.men[at], isinstance(deed, c.Spike)
            verb, noun = ("spikes", "spiking") if spiking else ("clears", "clearing")
            play.record(f"{man} {verb} {gun}", f"{noun} of the gun on {at}")
            play.set({SPIKED: True} if spiking else {SPIKED: None, ACTED: deed.type}, gun)
    play.set({TURNED: True} if isinstance(deed, c.ChangeFront) else {ACTED: deed.type}, man)


def _wants(play: Play, man: Man, deed: c.Deed, at: Square) -> list[tuple[object, str]]:
    """What must hold, each with the reason to give if it does not."""
    board, there, ground = play.board, play.board.men.get(at), play.board.ground(at)
    troops = man.kind in TROOPS, "that is work for infantry or cavalry"
    wagon = man.kind == "wagon", "that is work for a wagon"
    beside = at in man.square.neighbours(), "that square is not next to the piece"
    match deed:
        case c.ChangeFront():
            crewed = man.kind not in TRAIN or board.has_crew(at), f"the {man.kind} has no crew next to it"
            return [(deed.front != man.front, f"the piece faces {deed.front} already"), crewed]
        case c.Dismount():
            return [(man.kind == "dragoons", "only dragoons in the saddle dismount")]
        case c.Remount():
            firm = ground not in ("highland", "marsh"), f"horses cannot stand in the {ground}"
            return [(DISMOUNTED in man.attrs, "only dismounted dragoons remount"), firm]
        case c.Entrench():
            plain = ground in ("plain", "highland", "defile"), f"nothing can be dug in the {spoken(ground)}"
            return [troops, (at not in board.works, "the square is entrenched already"), plain]
        case c.Level():
            lasting = at not in board.options.citadels, "the works of a fortress itself cannot be dug away"
            held = at not in board.enemies, "a work that the enemy holds must be stormed"
            return [troops, beside, (at in board.works, f"there is no entrenchment on {at}"), lasting, held]
        case c.LayBridge():
            repair = ground != "ruin", "a ruined bridge cannot be repaired"
            water = ground in ("water", "ditch") and not there, f"there is no open water on {at}"
            return [wagon, beside, repair, water, (man.attrs.get(BRIDGES), "the wagon has no bridge left")]
        case c.LiftBridge():
            laid = ground == "bridge" and at in read(play.world.attrs.get(PONTOONS, ""))
            room = man.attrs.get(BRIDGES, 0) < play.tables["bridges.a-wagon"].value, "the wagon is full"
            free = not there, "a piece stands on the bridge"
            return [wagon, beside, (laid, f"no finished bridge of pontoons lies on {at}"), free, room]
        case c.Spike():
            gun = there and there.kind in GUNS and SPIKED not in there.attrs
            return [troops, beside, (gun, f"there is no gun to spike on {at}")]
    spiked = there and at in board.friends and SPIKED in there.attrs
    return [troops, beside, (spiked, f"there is no spiked gun of its side on {at}")]


def _fire(play: Play, man: Man, at: Square, ground: bool) -> None:
    board, firer = play.board, Firer(man, play.board, play.tables)
    deed = f"fire from {man.square} on {at}"
    match firer.hit(at, ground):
        case "piece":
            seconds, victim = firer.seconds(at), board.men[at]
            play.record(f"{' + '.join(map(str, [man, *seconds]))} shoot{'s' * (not seconds)} {victim}", deed)
            for second in seconds:
                play.set({ACTED: c.Fire.type}, second)
            play.take(victim)
            play.announce(f"{play.label} takes a piece of {spoken(victim.kind)}.")
        case "work":
            play.record(f"{man} shoots down {at}", deed)
            _level(play, at)
        case "bridge":
            play.record(f"{man} ruins {at}", deed)
            play.relist(RUINS, [at])
            play.relist(PONTOONS, drop=[at])
            play.count(BUILDING, at, 0)
        case "town":
            play.record(f"{man} burns {at}", deed)
            for square in flood([at], lambda one: board.ground(one) == "town"):
                play.count(BURNING, square, int(play.tables["town.burns-turns"].value) * len(SIDES))
            play.announce(f"The town on {at} is on fire. Whoever is in it must leave, or be lost.")
    play.set({HAS_FOUGHT: True})


def _level(play: Play, at: Square) -> None:
    play.relist(DUG, drop=[at])
    play.relist(LEVELLED, {at} & play.board.options.works)


def _change_horses(play: Play, man: Man, deed: c.Deed) -> None:
    down, kit, unit = isinstance(deed, c.Dismount), play.world.ground.pieces, play.world.unit(man.id)
    play.record(f"Drg {man.square} {deed.type}s", f"{deed.type}ing on {man.square}")
    play.set({DISMOUNTED: down or None}, man)
    if (
        unit.piece
        and piece_for(man.side, ON_FOOT, kit)
        and (piece := piece_for(man.side, ON_FOOT if down else "dragoons", kit))
    ):
        play.do(Exchanged(unit=man.id, piece=piece))
