"""Ships as units of the game: how they are mustered, named and commanded."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.units import Unit
from companion.game.ruling.arguments import Amount
from companion.game.ruling.tables import Tables
from companion.game.truth.world import Ground, World
from companion.game.values import Json, hint, parse
from companion.rules.free import Strength
from companion.rules.pratt.fleet.particulars import CLASSES, FASTEST_KNOTS, Count, Guns, Inches

SPEED = "speed"
"""Attribute: the most knots that the ship can make."""
KNOTS = "knots"
"""Attribute: her speed as the move began. Until she has one, she may get under way at any."""
GOAL = "goal"
"""Attribute: the edge of the chart at which she wins."""
NUMBER = "number"
"""Attribute: what tells her from others of her side and class, since the enemy does not know her name."""


class Particulars(Strength):
    speed: Amount | None = Field(None, le=FASTEST_KNOTS)
    knots: Amount | None = Field(None, le=FASTEST_KNOTS)
    tons: Amount | None = None
    guns: Guns | None = None
    tubes: Count | None = None
    mines: Count | None = None
    belt: Inches | None = None
    deck: Inches | None = None
    turret: Inches | None = None
    aircraft: Count | None = None
    goal: Literal["north", "east", "south", "west"] | None = None


def commission(unit: Unit, given: Mapping[str, Json], tables: Tables) -> Unit:
    where = f"Unit `{unit.id}`"
    entry = parse(Particulars, given, where)
    kind = (entry.troops or unit.kind).strip().lower()
    if kind not in CLASSES:
        raise BadInput(f"{where}: {kind!r} is no class of ship. Set `troops`; {hint(kind, [*CLASSES])}")
    attrs = {SPEED: tables[f"ship.{kind}"].value["knots"]}
    attrs |= entry.model_dump(exclude_none=True, exclude=set(Strength.model_fields))
    if attrs.get(KNOTS, 0) > attrs[SPEED]:
        raise BadInput(f"{where}: `knots` is more than her `speed` of {attrs[SPEED]:g}. Lower it.")
    return unit.but(kind=kind, attrs=attrs)


def fleet(world: World, side: str | None = None) -> list[Unit]:
    """Sunk or afloat."""
    return [unit for unit in world.units.values() if unit.kind in CLASSES and side in (None, unit.side)]


def at_sea(world: World, side: str | None = None) -> list[Unit]:
    return [ship for ship in fleet(world, side) if ship.place]


def sisters(world: World, ship: Unit) -> list[Unit]:
    return [one for one in fleet(world, ship.side) if one.kind == ship.kind]


def numbered(world: World, ship: Unit) -> Unit:
    """A ship that joins a game in progress."""
    older = len(sisters(world, ship))
    return ship.but(attrs=ship.attrs | {NUMBER: older + 1}) if older else ship


def captain(world: World, unit: Unit) -> str | None:
    """The seat that commands it; None if any of its side may."""
    while unit.seat is None and unit.parent and unit.parent in world.units:
        unit = world.units[unit.parent]
    return unit.seat


def in_public(ship: Unit) -> str:
    """What a ship is called where the enemy may read it."""
    what = f"{ship.side.title()} {ship.kind}"
    return f"{what} No. {ship.attrs[NUMBER]}" if NUMBER in ship.attrs else f"a {what}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def chart_mm(ground: Ground, yards: float) -> float:
    return yards / ground.yards(1)
