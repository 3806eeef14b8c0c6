"""Mines and paravanes: both are kept secret, until a ship crosses a mine."""

from shapely import LineString, Point

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Entered, Placed
from companion.rules.pratt.damage.chart import MINE
from companion.rules.pratt.damage.hits import under_water
from companion.rules.pratt.fleet.ships import at_sea, in_public
from companion.rules.pratt.sea import Sea

PARAVANES = "paravanes"
MINED = "mined"
"""Attribute: how many mines the ship has struck."""
SHIP = "ship"
"""Attribute, for her own side alone: the ship that a thing belongs to."""
RIGGED_FROM, CUT = "rigged_from", "cut"
"""Attributes of paravanes: the first move in which they guard their ship, and the mines that they have cut."""


class LayMine(Command):
    """With a `unit`, from that ship's store and near her; else one of the side's own, anywhere."""

    type, right, undoable = "lay-mine", Right.PLAY, False
    x_mm: Coordinate
    y_mm: Coordinate
    unit: Name | None = None


class RigParavanes(Command):
    type, right, undoable = "rig-paravanes", Right.PLAY, False
    unit: Name


def mines_left(sea: Sea, side: str | None, layer: Unit | None) -> int:
    stock = sea.sheet(layer).built.mines // sea.figure("mines.a-field") if layer else sea.figure("mines.a-side")
    # A mine that has gone off keeps its record, off the map, and so still counts.
    laid = [unit for unit in sea.world.units.values() if unit.kind == MINE and unit.side == side]
    return max(0, int(stock) - sum(unit.attrs.get(SHIP) == (layer.id if layer else None) for unit in laid))


def lay(sea: Sea, seat: Seat, command: LayMine) -> str:
    """Nothing here may depend on the enemy's mines, or the answer would betray them."""
    layer = sea.own(seat, command.unit) if command.unit else None
    ground, spot = sea.world.ground, Place(x_mm=command.x_mm, y_mm=command.y_mm)
    clear, within = sea.figure("mines.clear-of-enemy-yards"), sea.figure("mines.laid-within-yards")
    sea.only_in(("consider",), "Mines are laid while the players consider. Wait for the next move.")
    if not mines_left(sea, seat.side, layer):
        raise Refused(f"{'That ship' if layer else 'Your side'} has no mine left to lay.")
    if not ground.holds(spot):
        raise Refused("That point is off the chart. Lay the mine on it.")
    if layer and ground.yards(spot.distance_mm(layer.position)) > within:
        raise Refused(f"A ship lays her mines within {within:,g} yards of herself. Lay it nearer.")
    enemies = (ship for ship in at_sea(sea.world) if ship.side != seat.side)
    if any(ground.yards(spot.distance_mm(ship.position)) < clear for ship in enemies):
        raise Refused(f"That point is within {clear:,g} yards of an enemy ship. Lay the mine further off.")
    across_mm = 2 * sea.mm(sea.figure("mines.radius-yards"))
    mine = _secret(sea, str(seat.side), MINE).but(size_mm=(across_mm, across_mm), place=spot)
    sea.do(Entered(unit=mine.but(attrs={SHIP: layer.id} if layer else {})))
    return "laying of a mine"


def paravanes_of(sea: Sea, ship: Unit) -> Unit | None:
    return next((one for one in sea.world.units.values() if one.kind == PARAVANES and one.attrs[SHIP] == ship.id), None)


def rig(sea: Sea, seat: Seat, command: RigParavanes) -> str:
    ship = sea.own(seat, command.unit)
    sea.only_in(("consider",), "Paravanes are ordered while the players consider. Wait for the next move.")
    if paravanes_of(sea, ship):
        raise Refused("She has had that order already.")
    attrs = {SHIP: ship.id, RIGGED_FROM: sea.turn + sea.figure("mines.paravane-moves")}
    sea.do(Entered(unit=_secret(sea, ship.side, PARAVANES).but(attrs=attrs)))
    return "rigging of paravanes"


def _secret(sea: Sea, side: str, kind: str) -> Unit:
    unit_id, name = sea.world.fresh_id(f"{side}-{kind}"), f"{side.title()}'s {kind}"
    return Unit(id=unit_id, name=name, side=side, kind=kind, on_table=False, secret=True, has_eyes=False)


def cross(sea: Sea, ship: Unit, to: Place) -> None:
    """What the mines on a ship's track do. `ship` is her record from before the run."""
    track, paravanes = LineString([ship.position.xy, to.xy]), paravanes_of(sea, ship)
    for mine in sea.all(MINE):
        if track.distance(Point(mine.position.xy)) > mine.size_mm[0] / 2:
            continue
        sea.do(Placed(unit=mine.id, place=None))
        if paravanes and sea.turn >= paravanes.attrs[RIGGED_FROM]:
            sea.add(paravanes, CUT)
            sea.tell(f"The paravanes of {in_public(ship)} have cut a mine laid by {mine.side.title()}.")
            continue
        sea.add(ship, MINED)
        sea.tell(f"A mine laid by {mine.side.title()} has gone off under {in_public(ship)}.")
        under_water(sea, ship, MINE, "forward")
