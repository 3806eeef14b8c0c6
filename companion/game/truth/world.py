"""The truth of a game, as a rule set sees it. All of it can be undone."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Annotated

from pydantic import Field

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.heights.grid import Heights
from companion.game.field.terrain import Terrain
from companion.game.field.units import BODY, Unit
from companion.game.post.letter import Letter
from companion.game.proposing.pieces import Piece
from companion.game.ruling.working import Ruling
from companion.game.values import Json, Value

METRES_A_PACE = 0.75
METRES_A_YARD = 0.9144
MINUTES_A_DAY = 24 * 60
LIST_LENGTH = 500
"""How many of the latest rulings, rolls and reports the state holds. The log holds them all."""


@dataclass(frozen=True)
class Ground:
    """The map with its terrain, the kit, and the scenario's options."""

    width_mm: float
    height_mm: float
    scale: float
    terrain: Terrain = field(default_factory=Terrain)
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    sight_paces: float | None = None
    """The scenario's own limit of sight, in place of the rule set's."""
    options: Mapping[str, Json] = field(default_factory=dict)
    heights: Heights | None = None
    distance: tuple[str, float] = ("paces", METRES_A_PACE)
    """The rule set's unit, and its length in metres."""

    @property
    def is_drawn(self) -> bool:
        """If not, the engine sees through every wood and hill on the printed map."""
        return bool(self.terrain.features or self.heights)

    def holds(self, place: Place) -> bool:
        return 0 <= place.x_mm <= self.width_mm and 0 <= place.y_mm <= self.height_mm

    def paces(self, mm: float) -> float:
        return mm * self.scale / 1000 / METRES_A_PACE

    def yards(self, mm: float) -> float:
        return mm * self.scale / 1000 / METRES_A_YARD

    def mm(self, paces: float) -> float:
        return paces * METRES_A_PACE * 1000 / self.scale

    def in_words(self, paces: float) -> str:
        """In the rule set's unit: "1,200 yards"."""
        name, metres = self.distance
        return f"{paces * METRES_A_PACE / metres:,.0f} {name}"


TurnMinutes = Annotated[float, Field(ge=0.1, le=MINUTES_A_DAY)]


class Clock(Value):
    minute: float
    """Game minutes since the midnight before the game began."""
    turn: int = 1
    phase: str = ""
    turn_minutes: float | None = None
    """The umpire's own length of a turn, in place of the rule set's."""


@dataclass(frozen=True)
class World:
    ground: Ground
    clock: Clock
    units: Mapping[str, Unit] = field(default_factory=dict)
    attrs: Mapping[str, Json] = field(default_factory=dict)
    """The rule set's facts about the game as a whole."""
    rulings: tuple[Ruling, ...] = ()
    departed: Mapping[str, Unit] = field(default_factory=dict)
    """Units that are no more. Their ids are not given again, and their blocks may still be on the table."""
    began: Mapping[str, Place] = field(default_factory=dict)
    """Where the units that have moved in this turn stood at its start."""
    briefings: Mapping[str | None, str] = field(default_factory=dict)
    """Those written in play: each seat's special idea, and under None the general idea."""
    letters: Mapping[str, Letter] = field(default_factory=dict)

    @cached_property
    def commands(self) -> Mapping[str | None, Mapping[str | None, list[Unit]]]:
        """Each side's troops, by the seat that has been given them. Under None are those that nobody has."""
        found: dict[str | None, dict[str | None, list[Unit]]] = {}
        for unit in (one for one in self.units.values() if one.kind != BODY):
            head = unit
            while head.seat is None and head.parent is not None and head.parent in self.units:
                head = self.units[head.parent]
            found.setdefault(unit.side, {}).setdefault(head.seat, []).append(unit)
        return found

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.units:
            raise no_such_unit()
        return self.units[unit_id]

    def on_map(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.place is not None]

    def unit_of_block(self, unit_id: str) -> Unit | None:
        return self.units.get(unit_id) or self.departed.get(unit_id)

    def with_departed(self) -> list[Unit]:
        return [*self.units.values(), *self.departed.values()]

    def start_of(self, unit: Unit) -> Place:
        return self.began.get(unit.id) or unit.position

    def fresh_id(self, stem: str, taken: Container[str] = ()) -> str:
        """The first free id of `stem-1`, `stem-2`... A side's stem must be its own, or it could count the enemy's."""
        names = (f"{stem}-{n}" for n in count(1))
        return next(name for name in names if not (name in self.units or name in self.departed or name in taken))


def no_such_unit() -> Refused:
    """The one answer for a unit that does not exist and for one that the seat does not know of."""
    return Refused("There is no such unit. Use an id from your view.")


def time_of_day(minute: float) -> str:
    hours, minutes = divmod(int(minute + 1e-6) % MINUTES_A_DAY, 60)
    return f"{hours:02}:{minutes:02}"


def minute_of_day(typed: str) -> int | None:
    """Of a time as people write it: "09:30", "9.30" or "2:15 pm"."""
    found = re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)(?::00)?\s*([ap]m)?", typed.strip().lower())
    if not found:
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return 60 * hour + int(found[2])
