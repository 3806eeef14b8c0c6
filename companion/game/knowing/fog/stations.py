"""Where each commander is, and which troops are hers."""

from collections.abc import Iterable, Sequence

from companion.game.field.bodies import commander, middle
from companion.game.field.terrain import XY
from companion.game.field.units import Unit, members
from companion.game.seats import Seat
from companion.game.truth.world import World

STATIONS = "stations"
"""Attribute of the game: the unit or body that each seat rides with."""

KNOWLEDGE = "knowledge"
"""Attribute of the game: `commander` if each knows only what she has seen or been told."""


def know_apart(world: World) -> bool:
    return world.attrs.get(KNOWLEDGE) == "commander"


def troops_of(world: World, seat: str, side: str | None) -> list[Unit]:
    """Those that she has been given. With none, she has those of her side that nobody has."""
    by_seat = world.commands.get(side, {})
    return by_seat.get(seat) or by_seat.get(None, [])


def with_her(world: World, seat: str, side: str | None) -> list[Unit]:
    """What she rides with: her station, or else her own block, or else all her troops."""
    if station := world.units.get(world.attrs.get(STATIONS, {}).get(seat)):
        return [one for one in members(world.units, station) if one.place]
    hers = troops_of(world, seat, side)
    standing = [one for one in hers if one.place and one.has_eyes]
    own_block = next((one for one in standing if one.kind == "commander"), None)
    if not standing and not know_apart(world):
        return [one for one in world.on_map() if one.side == side and one.has_eyes]
    # To lose her own block must not give her the eyes of all her troops.
    unhorsed = any(one.kind == "commander" for one in hers)
    return [own_block] if own_block else standing[:1] if unhorsed else standing


def place_of(troops: Sequence[Unit]) -> XY | None:
    standing = [one for one in troops if one.place]
    if not standing:
        return None
    x_mm, y_mm = middle(standing).xy
    return round(x_mm, 1), round(y_mm, 1)


def superior(world: World, seats: Iterable[Seat], unit: Unit) -> str | None:
    """Whom it reports to. Troops that nobody has been given report to a commander who has none, or else the first."""
    ours = [seat.name for seat in seats if seat.side == unit.side]
    given = world.commands.get(unit.side, {})
    return commander(world.units, unit) or next((name for name in ours if name not in given), next(iter(ours), None))
