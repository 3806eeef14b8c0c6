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


def fight_of(
    world: World, beaten: Iterable[Unit], sequel: Sequel | None = None, victors: Iterable[Unit] = ()
) -> Fight | None:
    """Troops may have lost several. The victors tell which; then Table I's order, the first that owes the sequel."""
    losers, winners = {one.id for one in beaten}, {one.id for one in victors}
    lost = [one for one in fights(world) if losers.intersection(one.beaten)]
    theirs = [one for one in lost if winners.intersection(one.victors)] or lost
    return next((one for one in theirs if sequel in one.owed), theirs[-1] if theirs else None)


def kept(all_fights: Iterable[Fight]) -> WorldEvent:
    return AttributesSet(unit=None, attrs={FIGHTS: [one.plain() for one in all_fights if one.owed] or None})


def ruled(world: World, beaten: Iterable[Unit], sequel: Sequel, victors: Iterable[Unit] = ()) -> list[WorldEvent]:
    fight = fight_of(world, beaten, sequel, victors)
    if fight is None or sequel not in fight.owed:
        return []
    owed = tuple(one for one in fight.owed if one != sequel)
    return [kept(one.but(owed=owed) if one == fight else one for one in fights(world))]
