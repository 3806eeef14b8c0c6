"""How an event changes the world."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import assert_never

from companion.game.field.terrain import Feature, Terrain
from companion.game.field.units import Unit
from companion.game.truth import events as e
from companion.game.truth.world import LIST_LENGTH, World
from companion.game.values import Json


def changed(world: World, events: Iterable[e.WorldEvent]) -> World:
    for event in events:
        world = _changed(world, event)
    return world


def _changed(world: World, event: e.WorldEvent) -> World:
    match event:
        case e.Entered():
            return replace(world, units={**world.units, event.unit.id: event.unit})
        case e.Left():
            units = dict(world.units)
            gone = {event.unit: units.pop(event.unit).but(place=None)} if event.unit in units else {}
            return replace(world, units=units, departed={**world.departed, **gone})
        case e.ClockSet():
            return replace(world, clock=event.clock, began=world.began if event.clock.turn == world.clock.turn else {})
        case e.TerrainDrawn():
            return _with_terrain(world, [*world.ground.terrain.features, Feature.of(event.feature)])
        case e.TerrainErased():
            return _with_terrain(world, (one for n, one in enumerate(world.ground.terrain.features) if n != event.n))
        case e.BriefingWritten():
            return replace(world, briefings={**world.briefings, event.seat: event.text})
        case e.LetterSet():
            return replace(world, letters={**world.letters, event.letter.id: event.letter})
        case e.Ruled():
            return replace(world, rulings=(*world.rulings, event.ruling)[-LIST_LENGTH:])
        case e.Sent():
            return world
        case e.Placed() | e.Exchanged() | e.AttributesSet():
            if event.unit is None:
                return replace(world, attrs=_merged(world.attrs, event.attrs))
            if event.unit not in world.units:  # A secret act outlives the undoing of its unit's arrival.
                return world
            unit = world.units[event.unit]
            if isinstance(event, e.Placed) and unit.place and unit.id not in world.began:
                world = replace(world, began={**world.began, unit.id: unit.place})
            return replace(world, units={**world.units, unit.id: _edited(world, unit, event)})
        case _:
            assert_never(event)


def _with_terrain(world: World, features: Iterable[Feature]) -> World:
    return replace(world, ground=replace(world.ground, terrain=Terrain(features)))


def _edited(world: World, unit: Unit, event: e.Placed | e.Exchanged | e.AttributesSet) -> Unit:
    match event:
        case e.Placed():
            return unit.but(place=event.place)
        case e.Exchanged():
            return unit.but(piece=event.piece, size_mm=world.ground.pieces[event.piece].footprint_mm)
        case e.AttributesSet():
            return unit.but(attrs=_merged(unit.attrs, event.attrs))


def _merged(old: Mapping[str, Json], new: Mapping[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in {**old, **new}.items() if value is not None}
