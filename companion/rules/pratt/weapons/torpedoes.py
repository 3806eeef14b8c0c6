"""Torpedoes: a strip one move's run long, laid from the ship's side and leapfrogged each move."""

import math

from shapely import LineString, Point

from companion.errors import Refused
from companion.game.field.geometry import Place, turn_deg
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Left, Placed
from companion.rules.pratt.damage.chart import TORPEDO
from companion.rules.pratt.damage.hits import under_water
from companion.rules.pratt.fleet.sheet import TORPEDOES_FIRED
from companion.rules.pratt.fleet.ships import at_sea, in_public
from companion.rules.pratt.guns.target import section_at
from companion.rules.pratt.moving.waters import as_far_as_open
from companion.rules.pratt.sea import STRIP, Sea
from companion.rules.pratt.weapons.mines import SHIP

RUN = "run"
"""Attribute: which move of its run a torpedo is in."""
LAID_IN = "laid_in"
"""Attribute: the move in which a strip or a screen was last laid."""


class FireTorpedo(Command):
    """Toward a point of the chart."""

    type, right = "torpedo", Right.PLAY
    unit: Name
    x_mm: Coordinate
    y_mm: Coordinate


def check_tubes(sea: Sea, ship: Unit) -> None:
    sea.only_in(("first-half",), "Torpedoes are laid in the first half of the move. Wait for the next.")
    if sea.sheet(ship).fate or not sea.sheet(ship).torpedoes:
        raise Refused("She has no torpedo that she can fire, and there are no reloads.")


def fire(sea: Sea, seat: Seat, command: FireTorpedo) -> str:
    ship = sea.own(seat, command.unit)
    course_deg = ship.position.bearing_deg(Place(x_mm=command.x_mm, y_mm=command.y_mm))
    torpedo = sea.newcomer(ship.side, TORPEDO, ship.position.but(facing_deg=course_deg))
    # Its marker must lie clear of the model, or the camera could not tell the two apart.
    off = math.radians(course_deg - ship.position.facing_deg)
    abeam_mm = (ship.size_mm[0] + torpedo.size_mm[0] * abs(math.cos(off))) / 2
    out_mm = min(abeam_mm / max(abs(math.sin(off)), 1e-9), ship.size_mm[1])
    lay(sea, ship, torpedo.but(place=torpedo.position.shifted(out_mm + torpedo.size_mm[1] / 2)))
    return f"torpedo of {in_public(ship)}"


def lay(sea: Sea, ship: Unit, torpedo: Unit) -> None:
    """Its marker lies with its tail on the strip's rear pin."""
    check_tubes(sea, ship)
    least_deg = sea.figure("torpedo.off-the-keel-degrees")
    if abs(turn_deg(ship.position.facing_deg, torpedo.position.facing_deg, 180)) < least_deg - 1e-6:
        raise Refused(f"A torpedo leaves the ship's side, at least {least_deg:g}° from her keel. Aim it wider.")
    if not sea.world.ground.holds(torpedo.position):
        raise Refused("That torpedo would start off the chart. Aim it the other way.")
    sea.add(ship, TORPEDOES_FIRED)
    pin = torpedo.position.shifted(-torpedo.size_mm[1] / 2)
    sea.launch(torpedo, ship, {SHIP: ship.id, RUN: 1, LAID_IN: sea.turn, STRIP: _strip(sea, pin)})


def _strip(sea: Sea, pin: Place) -> list[list[float]]:
    return [list(pin.xy), list(as_far_as_open(sea.world.ground, pin, sea.mm(sea.figure("torpedo.yards-a-move"))).xy)]


def leapfrog(sea: Sea) -> None:
    for torpedo in sea.all(TORPEDO):
        if torpedo.attrs[LAID_IN] < sea.turn:
            x_mm, y_mm = torpedo.attrs[STRIP][1]
            pin = torpedo.position.but(x_mm=x_mm, y_mm=y_mm)
            sea.do(Placed(unit=torpedo.id, place=pin.shifted(torpedo.size_mm[1] / 2)))
            sea.write(torpedo, {RUN: torpedo.attrs[RUN] + 1, LAID_IN: sea.turn, STRIP: _strip(sea, pin)})


def strike(sea: Sea) -> None:
    """Once the ships have moved, each torpedo hits the first that its strip touches, friend or enemy."""
    for torpedo in sea.all(TORPEDO):
        strip, pin = LineString(torpedo.attrs[STRIP]), Point(torpedo.attrs[STRIP][0])
        ships = [one for one in at_sea(sea.world) if one.id != torpedo.attrs[SHIP] and strip.intersects(one.outline)]
        if ship := min(ships, key=lambda one: pin.distance(strip.intersection(one.outline)), default=None):
            middle = strip.intersection(ship.outline).centroid
            heading = math.radians(ship.position.facing_deg)
            right_mm, down_mm = middle.x - ship.position.x_mm, middle.y - ship.position.y_mm
            ahead_mm = right_mm * math.sin(heading) - down_mm * math.cos(heading)
            sea.do(Left(unit=torpedo.id))
            sea.tell(under_water(sea, ship, TORPEDO, section_at(ahead_mm / ship.size_mm[1])))


def run_out(sea: Sea) -> None:
    whole_mm = sea.mm(sea.figure("torpedo.yards-a-move"))
    for torpedo in sea.all(TORPEDO):
        stopped_short = math.dist(*torpedo.attrs[STRIP]) < whole_mm - 1e-6
        if stopped_short or torpedo.attrs[RUN] >= sea.figure("torpedo.moves"):
            sea.do(Left(unit=torpedo.id))
