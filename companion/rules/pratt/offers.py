"""The orders that a captain may give now, ready to send."""

from collections.abc import Callable, Iterator

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.ruleset import Action
from companion.game.seats import Seat
from companion.game.values import Json
from companion.rules.pratt.fleet.particulars import in_words
from companion.rules.pratt.fleet.ships import at_sea, captain, in_public
from companion.rules.pratt.guns.firing import Lay, Salvo, guns_that_bear
from companion.rules.pratt.guns.loading import in_hand
from companion.rules.pratt.moving import steaming
from companion.rules.pratt.moving.clock import HANDS_OFF
from companion.rules.pratt.moving.phases import DONE, Done, commanded
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.weapons import aircraft, mines, smoke, torpedoes


def allowed(check: Callable[..., object], *given: object) -> bool:
    try:
        check(*given)
    except Refused:
        return False
    return True


def offers(sea: Sea, seat: Seat) -> Iterator[Action]:
    phase, ships = sea.world.clock.phase, commanded(sea, seat)
    if HANDS_OFF in sea.world.attrs:
        return
    if phase == "consider" and mines.mines_left(sea, seat.side, None):
        yield Action(label="Lay a mine in secret", command={"type": mines.LayMine.type}, needs_point=True)
    for ship in ships:
        yield from _courses(sea, ship)
        yield from _weapons(sea, ship)
        yield from _salvos(sea, ship)
    for plane in sea.all(aircraft.AIRCRAFT):
        hers = plane.side == seat.side and captain(sea.world, plane) in (None, seat.name)
        if hers and allowed(steaming.check_free, sea, plane):
            yield _order("Fly to a point", aircraft.Fly.type, plane, needs_point=True)
            if allowed(aircraft.land, Sea(sea.world, sea.tables), seat, aircraft.Land(unit=plane.id)):
                yield _order("Land", aircraft.Land.type, plane)
    if any(DONE not in ship.attrs for ship in ships):
        yield Action(label="Done", command={"type": Done.type, "phase": phase})


def _order(
    label: str, kind: str, unit: Unit, needs_point: bool = False, at: Place | None = None, **more: Json
) -> Action:
    command = {"type": kind, "unit": unit.id, **more} | ({"x_mm": at.x_mm, "y_mm": at.y_mm} if at else {})
    return Action(label=label, command=command, unit=unit.id, needs_point=needs_point, at=at)


def _courses(sea: Sea, ship: Unit) -> Iterator[Action]:
    if not allowed(steaming.check_free, sea, ship) or (helm := steaming.Helm.of(sea, ship)).run_mm <= 0:
        return
    yield _order("Steam to a point", steaming.Steam.type, ship, needs_point=True)
    hard_deg = min(90, helm.turn_deg)
    for label, rudder in (("Full ahead", 0), ("Hard to port", -1), ("Hard to starboard", 1)):
        to = helm.after(rudder * hard_deg, helm.run_mm)
        if (hard_deg or not rudder) and allowed(steaming.checked_course, sea, ship, to):
            yield _order(label, steaming.Steam.type, ship, at=to)


def _weapons(sea: Sea, ship: Unit) -> Iterator[Action]:
    if sea.world.clock.phase == "consider":
        if mines.mines_left(sea, ship.side, ship):
            yield _order("Lay her mines", mines.LayMine.type, ship, needs_point=True)
        if not mines.paravanes_of(sea, ship):
            yield _order("Rig paravanes", mines.RigParavanes.type, ship)
    if allowed(torpedoes.check_tubes, sea, ship):
        yield _order("Fire a torpedo", torpedoes.FireTorpedo.type, ship, needs_point=True)
    if allowed(smoke.check_funnels, sea, ship):
        yield _order("Make smoke", smoke.MakeSmoke.type, ship)
    if allowed(aircraft.check_hangar, sea, ship):
        yield _order("Fly off an aircraft", aircraft.Fly.type, ship, needs_point=True)


def _salvos(sea: Sea, ship: Unit) -> Iterator[Action]:
    """Those that need no point on the target."""
    if sea.terms.edition == 1940 or sea.terms.gunnery == "pistol" or not (batteries := in_hand(sea, ship)):
        return
    for target in (one for one in at_sea(sea.world) if one.side != ship.side):
        lay = Lay.of(sea, ship, target)
        for loaded in batteries:
            if allowed(guns_that_bear, sea, loaded, lay):
                label = f"Fire {in_words(loaded.guns)} at {in_public(target)}"
                yield _order(label, Salvo.type, ship, target=target.id, calibre=max(loaded.guns))
