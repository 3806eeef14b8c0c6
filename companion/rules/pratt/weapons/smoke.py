"""Smoke screens."""

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Left
from companion.rules.pratt.fleet.ships import in_public
from companion.rules.pratt.moving.waters import SMOKE, as_far_as_open
from companion.rules.pratt.sea import HALF_MOVES, STRIP, Sea
from companion.rules.pratt.weapons.torpedoes import LAID_IN

SMOKED_IN = "smoked_in"
"""Attribute: the move in which a ship last made smoke."""


class MakeSmoke(Command):
    """The screen lies astern of the ship as she now stands."""

    type, right = "make-smoke", Right.PLAY
    unit: Name


def check_funnels(sea: Sea, ship: Unit) -> None:
    sea.only_in(HALF_MOVES, "Smoke is made in the two half-moves. Wait for the next.")
    if sea.sheet(ship).fate or ship.attrs.get(SMOKED_IN) == sea.turn:
        raise Refused("She can make no more smoke in this move. Wait for the next.")


def make(sea: Sea, seat: Seat, command: MakeSmoke) -> str:
    ship = sea.own(seat, command.unit)
    astern = ship.position.but(facing_deg=(ship.position.facing_deg + 180) % 360)
    middle = as_far_as_open(sea.world.ground, astern, (ship.size_mm[1] + sea.mm(sea.figure("smoke.length-yards"))) / 2)
    lay(sea, ship, sea.newcomer(ship.side, SMOKE, middle))
    return f"smoke of {in_public(ship)}"


def lay(sea: Sea, ship: Unit, screen: Unit) -> None:
    """Its marker lies along the screen's middle."""
    check_funnels(sea, ship)
    half_mm = sea.mm(sea.figure("smoke.length-yards")) / 2
    ends = [list(screen.position.shifted(way * half_mm).xy) for way in (-1, 1)]
    sea.write(ship, {SMOKED_IN: sea.turn})
    sea.launch(screen, ship, {LAID_IN: sea.turn, STRIP: ends})


def thin(sea: Sea) -> None:
    for screen in sea.all(SMOKE):
        if sea.turn - screen.attrs[LAID_IN] + 1 >= sea.figure("smoke.moves"):
            sea.do(Left(unit=screen.id))
