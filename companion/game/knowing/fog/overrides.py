"""The umpire's word on sight: how far anyone sees, who knows what together, and what one commander is shown."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from companion.errors import Refused
from companion.game.commanding.decision import Decision
from companion.game.commanding.editing import Edit
from companion.game.field.bodies import in_short, troops_in
from companion.game.field.sight import VISIBILITY
from companion.game.knowing.fog.stations import KNOWLEDGE, STATIONS
from companion.game.ruleset import Name
from companion.game.setup import Game
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import World

SHOWN = "shown"
"""Attribute of the game: for each seat and unit, `how` it is shown, and `at` what place that was said."""

How = Literal["reveal", "blur", "hide"]


def overrides(world: World, seat: str) -> Mapping[str, How]:
    """A revealed unit is lost again when it moves. The rest hold until they are lifted, since a leak is for good."""
    found = {}
    for unit_id, said in world.attrs.get(SHOWN, {}).get(seat, {}).items():
        unit = world.units.get(unit_id)
        if unit and unit.place and (said["how"] != "reveal" or list(unit.place.xy) == said["at"]):
            found[unit_id] = said["how"]
    return found


class Show(Edit):
    type = "show"
    seat: Name
    units: Annotated[tuple[Name, ...], Field(min_length=1, max_length=2000)]
    how: How | None = None

    def decide(self, game: Game, world: World) -> Decision:
        seat, troops = game.commander(self.seat), troops_in(world, self.units)
        if self.how and any(one.side == seat.side for one in troops) and self.how != "reveal":
            raise Refused("Her own side's troops can only be revealed. Choose the enemy's.")
        shown = world.attrs.get(SHOWN, {})
        named = {one.id for one in troops}
        hers = {key: shown[seat.name][key] for key in overrides(world, seat.name) if key not in named}
        hers |= {one.id: {"how": self.how, "at": list(one.position.xy)} for one in troops if self.how}
        left = {name: units for name, units in {**shown, seat.name: hers}.items() if units}
        label = f"word on what {seat.title or seat.name} sees of {in_short(world, troops)}"
        return Decision([AttributesSet(unit=None, attrs={SHOWN: left or None})], label)


class Visibility(Edit):
    """With no `paces`, the air is clear again."""

    type = "visibility"
    paces: Annotated[float, Field(strict=True, ge=0, le=100_000)] | None = None

    def decide(self, game: Game, world: World) -> Decision:
        return Decision([AttributesSet(unit=None, attrs={VISIBILITY: self.paces})], "change of visibility")


class KnowBy(Edit):
    type = "knowledge"
    by: Literal["side", "commander"]

    def decide(self, game: Game, world: World) -> Decision:
        apart = self.by if self.by == "commander" else None
        return Decision([AttributesSet(unit=None, attrs={KNOWLEDGE: apart})], f"knowledge by {self.by}")


class Station(Edit):
    """With no `unit` she is with her own block, or else amid her troops."""

    type = "station"
    seat: Name
    unit: Name | None = None

    def decide(self, game: Game, world: World) -> Decision:
        seat = game.commander(self.seat)
        if self.unit is not None and (unit := world.unit(self.unit)).side != seat.side:
            raise Refused(f"{unit.name} is not of her side. Choose troops that are.")
        stations = {**world.attrs.get(STATIONS, {}), seat.name: self.unit}
        kept = {name: unit for name, unit in stations.items() if unit}
        return Decision(
            [AttributesSet(unit=None, attrs={STATIONS: kept or None})], f"place of {seat.title or seat.name}"
        )


COMMANDS = (Show, Visibility, KnowBy, Station)
