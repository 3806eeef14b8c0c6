"""What happens by itself as one phase gives way to the next."""

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Name, RuleInfo
from companion.game.seats import Right, Seat
from companion.game.truth.events import ClockSet
from companion.game.truth.world import Clock
from companion.rules.free.commands import Advance, advance, advanced
from companion.rules.pratt.fleet.ships import KNOTS, at_sea, captain
from companion.rules.pratt.guns.estimating import SPLASHES
from companion.rules.pratt.guns.firing import HOLES
from companion.rules.pratt.guns.loading import SALVOS, salvos_of
from companion.rules.pratt.moving import steaming
from companion.rules.pratt.moving.clock import BUSINESS, HANDS_OFF, NOW, PHASES
from companion.rules.pratt.moving.steaming import MAKING, STEAMED
from companion.rules.pratt.sea import HALF_MOVES, Sea
from companion.rules.pratt.weapons import aircraft, smoke, torpedoes
from companion.rules.pratt.winning import victory

DONE = "done"
"""Attribute: her captain has nothing more to do in this phase."""


class Done(Command):
    """The phase ends once every captain is. `phase` keeps a late tap from ending the next one."""

    type, right = "done", Right.PLAY
    phase: Name | None = None


def commanded(sea: Sea, seat: Seat) -> list[Unit]:
    return [ship for ship in at_sea(sea.world, seat.side) if captain(sea.world, ship) in (None, seat.name)]


def done(sea: Sea, seat: Seat, command: Done, info: RuleInfo) -> str:
    if command.phase not in (None, sea.world.clock.phase):
        raise Refused("That phase is over already.")
    if not (ships := [ship for ship in commanded(sea, seat) if DONE not in ship.attrs]):
        raise Refused("You have no ship that is not done. Wait for the others.")
    for ship in ships:
        sea.write(ship, {DONE: True})
    if all(DONE in ship.attrs for ship in at_sea(sea.world)):
        return time_up(sea, info)
    return f"word from {str(seat.side).title()} that it is done"


def time_up(sea: Sea, info: RuleInfo) -> str:
    if sea.terms.models and sea.world.clock.phase in HALF_MOVES:
        sea.write(None, {HANDS_OFF: True, NOW: "Hands off the models, while the table is read"})
        return "stop for the camera"
    return go_on(sea, Advance(), info)


def go_on(sea: Sea, command: Advance, info: RuleInfo) -> str:
    """Phases that are passed over still happen. Going back only sets the clock."""
    label, goal = advance(sea.world, command, info).label, advanced(sea.world.clock, command, info)
    if _order(goal) < _order(sea.world.clock):
        _begin(sea, goal)
    while _order(sea.world.clock) < _order(goal) and victory.RESULT not in sea.world.attrs:
        _end(sea)
        if victory.RESULT not in sea.world.attrs:
            _begin(sea, advanced(sea.world.clock, Advance(), info))
    return label


def _order(clock: Clock) -> tuple[int, int]:
    return clock.turn, PHASES.index(clock.phase)


def _end(sea: Sea) -> None:
    phase = sea.world.clock.phase
    if phase in HALF_MOVES:
        steaming.hold_on(sea)
        torpedoes.strike(sea)
    if phase != "fire":
        victory.lift_the_lost(sea)
        victory.judge(sea)
    if phase == PHASES[-1]:
        torpedoes.run_out(sea)
        smoke.thin(sea)
        aircraft.drop_pegs(sea)
        for ship in at_sea(sea.world):
            sea.write(ship, {KNOTS: ship.attrs.get(MAKING, ship.attrs.get(KNOTS)), MAKING: None})


def _begin(sea: Sea, clock: Clock) -> None:
    is_new_move = clock.turn != sea.turn
    sea.do(ClockSet(clock=clock))
    sea.write(None, {NOW: BUSINESS[clock.phase], HANDS_OFF: None})
    spent = () if clock.phase in ("fire", "damage") else (SALVOS, HOLES, SPLASHES)
    for unit in sea.world.on_map():
        sea.write(unit, dict.fromkeys((STEAMED, DONE, *spent)))
    if clock.phase == "first-half":
        torpedoes.leapfrog(sea)
    if clock.phase == "fire":
        for ship in at_sea(sea.world):
            sea.write(ship, {SALVOS: salvos_of(sea, ship)})
    if is_new_move:
        victory.new_move(sea)
