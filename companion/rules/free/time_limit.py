"""The time at which a scenario's problem ends. The umpire is reminded of it, and may play on."""

from companion.errors import BadInput
from companion.game.ruleset import Encounter
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import MINUTES_A_DAY, World, minute_of_day

ENDS = "ends"
"""The option: a time of day."""
ENDS_AT = "ends_at"
"""Attribute of the game: the minute that it stands for."""


def set_up(world: World) -> list[AttributesSet]:
    if (given := world.ground.options.get(ENDS)) is None:
        return []
    if not isinstance(given, str) or (minute := minute_of_day(given)) is None:
        raise BadInput('The option `ends` is a time of day. Write it in quotes, from "00:00" to "23:59".')
    lasts = (minute - world.clock.minute) % MINUTES_A_DAY or MINUTES_A_DAY
    return [AttributesSet(unit=None, attrs={ENDS_AT: world.clock.minute + lasts})]


def is_up(world: World) -> bool:
    return ENDS_AT in world.attrs and round(world.clock.minute, 6) >= world.attrs[ENDS_AT]


def coming(world: World) -> list[Encounter]:
    return [Encounter(world.attrs[ENDS_AT], "due", "The problem's time is up", ())] if ENDS_AT in world.attrs else []
