"""Aircraft: each on its rod, with a peg that drops a hole every move."""

from typing import Annotated

from pydantic import Field

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Left, Placed
from companion.rules.pratt.fleet.particulars import CLASSES
from companion.rules.pratt.fleet.sheet import AIRCRAFT_AWAY, AIRCRAFT_LOST
from companion.rules.pratt.moving.steaming import ROUNDING, STEAMED, check_free
from companion.rules.pratt.sea import HALF_MOVES, Sea
from companion.rules.pratt.weapons.mines import SHIP

AIRCRAFT = "aircraft"
PEG = "peg"
"""Attribute: the peg's hole, counted from the bottom."""
HEIGHT = "height_ft"
USUAL_HEIGHT_FT = 3000


class Fly(Command):
    """`unit` is an aircraft, or a ship that is to fly one off."""

    type, right = "fly", Right.PLAY
    unit: Name
    x_mm: Coordinate
    y_mm: Coordinate
    height_ft: Annotated[float, Field(strict=True, gt=0, le=30_000)] | None = None


class Land(Command):
    type, right = "land", Right.PLAY
    unit: Name


def flight_mm(sea: Sea) -> float:
    """In a half-move."""
    return sea.mm(sea.figure("aircraft.knots") * sea.figure("steaming.yards-a-knot") / len(HALF_MOVES))


def check_hangar(sea: Sea, ship: Unit) -> None:
    sea.only_in(HALF_MOVES, "Aircraft fly in the two half-moves. Wait for the next.")
    if sea.sheet(ship).fate or not sea.sheet(ship).aircraft_aboard:
        raise Refused("She has no aircraft to fly off.")


def fly(sea: Sea, seat: Seat, command: Fly) -> str:
    unit, point = sea.own(seat, command.unit, (*CLASSES, AIRCRAFT)), Place(x_mm=command.x_mm, y_mm=command.y_mm)
    to = point.but(facing_deg=unit.position.bearing_deg(point))
    if unit.kind != AIRCRAFT:
        fly_off(sea, unit, sea.newcomer(unit.side, AIRCRAFT, to), command.height_ft)
    else:
        check_free(sea, unit)
        _check_flight(sea, unit, to)
        sea.do(Placed(unit=unit.id, place=to))
        sea.write(unit, {STEAMED: True, HEIGHT: command.height_ft or unit.attrs[HEIGHT]})
    return f"flight of a {unit.side.title()} aircraft"


def fly_off(sea: Sea, ship: Unit, plane: Unit, height_ft: float | None = None) -> None:
    check_hangar(sea, ship)
    _check_flight(sea, ship, plane.position)
    sea.add(ship, AIRCRAFT_AWAY)
    attrs = {SHIP: ship.id, PEG: sea.figure("aircraft.holes"), HEIGHT: height_ft or USUAL_HEIGHT_FT, STEAMED: True}
    sea.launch(plane, ship, attrs)


def _check_flight(sea: Sea, start: Unit, to: Place) -> None:
    ground, run_mm = sea.world.ground, start.position.distance_mm(to)
    if not ground.holds(to):
        raise Refused("That point is off the chart. Keep the aircraft over it.")
    if run_mm > flight_mm(sea) + ROUNDING:
        run, most = ground.yards(run_mm), ground.yards(flight_mm(sea))
        raise Refused(f"That is {run:,.0f} yards, and an aircraft flies {most:,.0f} in a half-move. Go less far.")


def _can_get_home(sea: Sea, plane: Unit) -> bool:
    ship = sea.world.units[plane.attrs[SHIP]]
    return bool(ship.place and ship.place.distance_mm(plane.position) <= flight_mm(sea) + ROUNDING)


def land(sea: Sea, seat: Seat, command: Land) -> str:
    plane = sea.own(seat, command.unit, (AIRCRAFT,))
    check_free(sea, plane)
    if not _can_get_home(sea, plane):
        raise Refused("Its ship is not within a half-move's flight. Fly nearer.")
    _come_down(sea, plane)
    return f"landing of a {plane.side.title()} aircraft"


def drop_pegs(sea: Sea) -> None:
    for plane in sea.all(AIRCRAFT):
        if plane.attrs[PEG] > 1:
            sea.add(plane, PEG, -1)
        else:
            _come_down(sea, plane)


def _come_down(sea: Sea, plane: Unit) -> None:
    ship = sea.world.units[plane.attrs[SHIP]]
    sea.add(ship, AIRCRAFT_AWAY, -1)
    if not _can_get_home(sea, plane):
        sea.add(ship, AIRCRAFT_LOST)
        sea.tell(f"A {plane.side.title()} aircraft has had to come down far from its ship, and is lost.")
    sea.do(Left(unit=plane.id))
