"""The fights of this turn, and what is still to be ruled of each."""

from collections.abc import Iterable
from typing import Literal

from companion.game.field.units import Unit
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import World
from companion.game.values import Value

FIGHTS = "fights"
"""Attribute of the game: a list of `Fight`."""
Sequel = Literal["melee", "rout", "pursuit"]


class Fight(Value):
    victors: tuple[str, ...]
    beaten: tuple[str, ...]
    minutes: float
    owed: tuple[Sequel, ...] = ("melee", "rout", "pursuit")


def fights(world: World) -> list[Fight]:
    return [Fight.model_validate(one) for one in world.attrs.get(FIGHTS, ())]


def fight_of(world: World, beaten: Iterable[Unit]) -> Fight | None:
    ids = {one.id for one in beaten}
    return next((one for one in reversed(fights(world)) if ids.intersection(one.beaten)), None)


def kept(all_fights: Iterable[Fight]) -> WorldEvent:
    return AttributesSet(unit=None, attrs={FIGHTS: [one.plain() for one in all_fights if one.owed] or None})


def ruled(world: World, beaten: Iterable[Unit], sequel: Sequel) -> list[WorldEvent]:
    ids = {one.id for one in beaten}
    owing = (one for one in reversed(fights(world)) if sequel in one.owed and ids.intersection(one.beaten))
    if (fight := next(owing, None)) is None:
        return []
    owed = tuple(one for one in fight.owed if one != sequel)
    return [kept(one.but(owed=owed) if one == fight else one for one in fights(world))]
