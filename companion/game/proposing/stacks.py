"""Blocks that lie one on another, and move together."""

from collections.abc import Mapping

from companion.game.field.geometry import Place
from companion.game.field.units import UNDER, Unit
from companion.game.truth.change import changed
from companion.game.truth.events import AttributesSet, Placed, WorldEvent
from companion.game.truth.world import World


def moved(world: World, unit: Unit, spot: Place | None) -> list[WorldEvent]:
    """A unit's move. It leaves a stack that it lay in. One that it tops comes along, or stays if it leaves the map."""
    events: list[WorldEvent] = [Placed(unit=unit.id, place=spot)]
    if UNDER in unit.attrs:
        events.append(AttributesSet(unit=unit.id, attrs={UNDER: None}))
    below = stacked_under(world, unit)
    if spot is not None:
        return events + [Placed(unit=other.id, place=spot) for other in below]
    tops = [None, *(below[0].id for _ in below[1:])]
    return events + [AttributesSet(unit=other.id, attrs={UNDER: top}) for other, top in zip(below, tops, strict=False)]


def moved_together(world: World, spots: Mapping[str, Place | None]) -> list[WorldEvent]:
    """Several units' moves. A stack that goes as one stays a stack."""
    events: list[WorldEvent] = []
    for unit_id, spot in spots.items():
        unit = world.units[unit_id]
        if spot is None or unit.attrs.get(UNDER) not in spots:
            step = moved(world, unit, spot)
            world, events = changed(world, step), events + step
    return events


def stacked_under(world: World, top: Unit) -> list[Unit]:
    return [unit for unit in world.on_map() if unit.attrs.get(UNDER) == top.id]
