"""What it means when the camera sees a model moved or lifted, or a marker laid."""

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.proposing.blocks import STILL
from companion.game.ruleset import Command, Interpretation
from companion.game.seats import Right, Seat
from companion.rules.pratt.damage.chart import TORPEDO
from companion.rules.pratt.fleet.particulars import CLASSES
from companion.rules.pratt.fleet.ships import at_sea, captain
from companion.rules.pratt.moving import steaming
from companion.rules.pratt.moving.steaming import Helm, Steam
from companion.rules.pratt.moving.waters import SMOKE
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.weapons import aircraft, smoke, torpedoes
from companion.rules.pratt.weapons.aircraft import AIRCRAFT, Fly, Land

MARKERS = (TORPEDO, SMOKE, AIRCRAFT)
HAND_SLIP_YARDS = 40
"""A model that is set down this little beyond the ship's powers is taken to stand at their limit."""
ALONGSIDE_YARDS = 300


class ByHand(Command):
    """An order that a captain gave by moving the model, or with none by lifting it. No seat can send it."""

    type, right = "by-hand", Right.TABLE
    unit: str
    order: Steam | Fly | Land | None = None


def carry_out(sea: Sea, unit: Unit, order: Steam | Fly | Land) -> str:
    seat = Seat(name=captain(sea.world, unit) or unit.side, role="player", side=unit.side)
    match order:
        case Steam():
            return steaming.steam(sea, seat, order)
        case Fly():
            return aircraft.fly(sea, seat, order)
        case Land():
            return aircraft.land(sea, seat, order)


def meaning(sea: Sea, unit: Unit, place: Place | None) -> Interpretation:
    order: Steam | Fly | Land
    if unit.kind == AIRCRAFT:
        order = Fly(unit=unit.id, x_mm=place.x_mm, y_mm=place.y_mm) if place else Land(unit=unit.id)
    elif unit.kind not in CLASSES:
        return Interpretation(None, doubt=f"The rules move a {unit.kind} marker. Put it where the chart has it")
    elif place is None:
        return Interpretation(ByHand(unit=unit.id), remark="she counts as sunk")
    else:
        if unit.place is not None:
            limit = Helm.of(sea, unit).nearest_to(place)
            place = limit if limit.distance_mm(place) < max(STILL[0], sea.mm(HAND_SLIP_YARDS)) else place
        order = Steam(unit=unit.id, x_mm=place.x_mm, y_mm=place.y_mm)
    try:
        carry_out(sea, unit, order)
    except Refused as refusal:
        return Interpretation(ByHand(unit=unit.id, order=order), doubt=str(refusal))
    return Interpretation(ByHand(unit=unit.id, order=order))


def lay_marker(sea: Sea, marker: Unit) -> None:
    """It belongs to the nearest ship of its side that can have laid it."""
    lay, within_yards = {
        TORPEDO: (torpedoes.lay, ALONGSIDE_YARDS),
        SMOKE: (smoke.lay, sea.figure("smoke.length-yards") / 2),
        AIRCRAFT: (aircraft.fly_off, sea.world.ground.yards(aircraft.flight_mm(sea))),
    }[marker.kind]
    refusals = []
    for ship in sorted(at_sea(sea.world, marker.side), key=lambda one: sea.yards_between(one, marker)):
        if sea.yards_between(ship, marker) <= within_yards:
            try:
                lay(sea, ship, marker)
            except Refused as refusal:
                refusals.append(refusal)
            else:
                return
    too_far = f"No ship of its side is within {within_yards:,.0f} yards. Confirm her move first, or lay it nearer."
    raise refusals[0] if refusals else Refused(too_far)
