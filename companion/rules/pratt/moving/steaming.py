"""A ship's half-move: she turns, and then runs straight."""

from dataclasses import dataclass

from companion.errors import Refused
from companion.game.field.geometry import Place, turn_deg
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Placed
from companion.rules.pratt.fleet.ships import KNOTS, at_sea, in_public, sentence
from companion.rules.pratt.moving.waters import as_far_as_open, crosses_land
from companion.rules.pratt.sea import HALF_MOVES, Sea
from companion.rules.pratt.weapons.mines import cross

ROUNDING = 1e-6

STEAMED = "steamed"
"""Attribute: true until the end of the half-move in which the ship moved."""
MAKING = "making"
"""Attribute: her speed in her latest half-move, until the move ends."""


class Steam(Command):
    """Takes a ship straight to a point. She ends heading the way she went."""

    type, right = "steam", Right.PLAY
    unit: Name
    x_mm: Coordinate
    y_mm: Coordinate


@dataclass(frozen=True)
class Helm:
    """What one ship can do in a half-move."""

    start: Place
    run_mm: float
    turn_deg: float
    least_mm: float
    steady_mm: float
    """How far she goes with no new order."""
    mm_a_knot: float

    @classmethod
    def of(cls, sea: Sea, ship: Unit) -> "Helm":
        sheet, change = sea.sheet(ship), sea.figure("steaming.change-knots")
        each_mm = sea.mm(sea.figure("steaming.yards-a-knot")) / len(HALF_MOVES)
        was, making = ship.attrs.get(KNOTS), ship.attrs.get(MAKING, ship.attrs.get(KNOTS))
        most = sheet.knots if was is None else min(sheet.knots, was + change)
        least = 0 if was is None or making == 0 else max(0, min(most, was) - change)
        most = min(most, change) if making == 0 else most
        # Else a ship that has been brought up facing the shore could never leave it.
        turn = 180 if making == 0 and sheet.turn_deg else sheet.turn_deg
        return cls(ship.position, most * each_mm, turn, least * each_mm, min(most, making or 0) * each_mm, each_mm)

    def after(self, starboard_deg: float, run_mm: float) -> Place:
        return self.start.but(facing_deg=(self.start.facing_deg + starboard_deg) % 360).shifted(run_mm)

    def turn_toward(self, point: Place) -> float:
        return turn_deg(self.start.facing_deg, self.start.bearing_deg(point))

    def nearest_to(self, point: Place) -> Place:
        """Where she ends if she makes for that point as well as she can."""
        starboard_deg = max(-self.turn_deg, min(self.turn_deg, self.turn_toward(point)))
        return self.after(starboard_deg, max(self.least_mm, min(self.run_mm, self.start.distance_mm(point))))


def steam(sea: Sea, seat: Seat, command: Steam) -> str:
    ship = sea.own(seat, command.unit)
    to = checked_course(sea, ship, Place(x_mm=command.x_mm, y_mm=command.y_mm))
    _run(sea, ship, to, ship.position.distance_mm(to) / (Helm.of(sea, ship).mm_a_knot or 1))
    return f"move of {in_public(ship)}"


def check_free(sea: Sea, unit: Unit) -> None:
    sea.only_in(HALF_MOVES, "Ships move only in the two half-moves. Wait for the next.")
    if STEAMED in unit.attrs:
        raise Refused(
            f"That {'aircraft' if unit.kind == 'aircraft' else 'ship'} has made this half-move. Wait for the next."
        )


def checked_course(sea: Sea, ship: Unit, point: Place) -> Place:
    """The ship's place at that point. It never looks at the mines, so a refusal cannot tell of one."""
    check_free(sea, ship)
    helm, ground = Helm.of(sea, ship), sea.world.ground
    run_mm, turn = helm.start.distance_mm(point), abs(helm.turn_toward(point))
    run = f"That is {ground.yards(run_mm):,.0f} yards, and the ship makes"
    if not ground.holds(point):
        raise Refused("That point is off the chart. Keep the ship on it.")
    if run_mm < helm.least_mm - ROUNDING:
        raise Refused(f"{run} at least {ground.yards(helm.least_mm):,.0f}, as she cannot slow faster. Go further.")
    if run_mm < ROUNDING:
        if not helm.steady_mm:
            raise Refused("A ship cannot turn where it lies. Give it a point ahead.")
        return helm.start
    if run_mm > helm.run_mm + ROUNDING:
        raise Refused(f"{run} {ground.yards(helm.run_mm):,.0f} in a half-move. Go less far.")
    if turn > helm.turn_deg + ROUNDING:
        raise Refused(f"That is a turn of {turn:.0f}°, and a {ship.kind} turns {helm.turn_deg:g}° at most. Turn less.")
    if crosses_land(ground, helm.start, point):
        raise Refused("That course crosses land. Steer clear of it.")
    return point.but(facing_deg=helm.start.bearing_deg(point))


def hold_on(sea: Sea) -> None:
    """A ship that got no order in the half-move keeps her course and speed."""
    for ship in at_sea(sea.world):
        if STEAMED in ship.attrs or not ship.attrs.get(MAKING, ship.attrs.get(KNOTS)):
            continue
        helm = Helm.of(sea, ship)
        to = as_far_as_open(sea.world.ground, helm.start, helm.steady_mm)
        brought_up = helm.start.distance_mm(to) < helm.steady_mm - ROUNDING
        _run(sea, ship, to, 0 if brought_up else helm.steady_mm / (helm.mm_a_knot or 1))
        if brought_up:
            sea.tell(sentence(f"{in_public(ship)} has run out of sea room, and lies stopped"))


def _run(sea: Sea, ship: Unit, to: Place, knots: float) -> None:
    sea.do(Placed(unit=ship.id, place=to))
    sea.write(ship, {STEAMED: True, MAKING: round(knots, 6)})
    cross(sea, ship, to)
