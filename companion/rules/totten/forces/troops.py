"""A unit as Totten's tables see it: its arm, strength and condition."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from companion.errors import Refused
from companion.game.field.units import LOST, MEN, PATROL, Unit
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.ruling.tables import Tables
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import World
from companion.game.values import Json, Value

# A name that is imported as itself was released from here.
from companion.rules.totten.forces.looks import condition as condition
from companion.rules.totten.forces.looks import losses_in_words as losses_in_words
from companion.rules.totten.forces.morale import rank
from companion.rules.totten.forces.muster import FACE_DOWN as FACE_DOWN
from companion.rules.totten.forces.muster import MACHINE_GUNS as MACHINE_GUNS
from companion.rules.totten.forces.muster import TRAIN_KINDS as TRAIN_KINDS
from companion.rules.totten.forces.muster import Entry as Entry
from companion.rules.totten.forces.muster import full_horses as full_horses
from companion.rules.totten.forces.muster import muster as muster
from companion.rules.totten.forces.record import Formation, Record

Arm = Literal["infantry", "cavalry", "artillery", "train"]

MORALE = "morale"
"""Attribute: its state in Table L."""


def men_left(unit: Unit) -> int:
    return max(0, int(unit.attrs.get(MEN, 0) - unit.attrs.get(LOST, 0)))


class Troops:
    def __init__(self, unit: Unit, world: World, tables: Tables) -> None:
        self.unit, self.world, self.tables = unit, world, tables
        self.id, self.name, self.side = unit.id, unit.name, unit.side
        self.left = men_left(unit)

    @cached_property
    def record(self) -> Record:
        return Record.model_validate(self.unit.attrs)

    @cached_property
    def arm(self) -> Arm | None:
        """None for a thing, such as a trench or a stand of colours."""
        kind = self.unit.kind
        if kind in TRAIN_KINDS:
            return "train"
        if kind in MARKER_KINDS or kind == "colours" or not self.unit.has_eyes:
            return None
        if kind in ("cavalry", "commander") or (kind == PATROL and self.record.troops == "mounted-patrol"):
            return "cavalry"
        return "artillery" if kind == "artillery" else "infantry"

    @property
    def fights(self) -> bool:
        return self.left > 0 and self.arm is not None

    @property
    def mounted(self) -> bool:
        return self.arm == "cavalry" and not self.record.dismounted

    @property
    def formation(self) -> Formation:
        loose = self.unit.kind in ("skirmishers", PATROL) or self.record.dismounted
        return self.record.formation or ("skirmish" if loose else "line")

    @property
    def skirmishing(self) -> bool:
        return self.formation in ("skirmish", "heavy-skirmish")

    @property
    def guns(self) -> float:
        return self.record.guns or float(self.tables["battery.guns"].value)

    @property
    def horses(self) -> float:
        return full_horses(self.record.weapon, self.tables) if self.record.horses is None else self.record.horses

    @property
    def percent_lost(self) -> float:
        return min(100 * self.record.lost / self.record.men, 100) if self.record.men else 0

    @property
    def shaken_by(self) -> int:
        return rank(self.record.morale)

    @property
    def moved_by_hand(self) -> bool:
        """In this turn."""
        start, place = self.world.began.get(self.id), self.unit.place
        return bool(start and place and start.distance_mm(place) > self.tables["map.contact-mm"].value)

    @property
    def moving(self) -> bool:
        return self.moved_by_hand or self.record.marched_turn == self.world.clock.turn

    @property
    def under_fire(self) -> bool:
        """In this turn or the last."""
        return self.record.fired_on_turn is not None and self.record.fired_on_turn >= self.world.clock.turn - 1

    @property
    def may_attack(self) -> bool:
        until = self.record.no_attack_until
        return (until is None or until <= self.world.clock.minute) and self.shaken_by < rank("confused")

    def noted(self, **attrs: Json) -> AttributesSet:
        plain = {key: value.plain() if isinstance(value, Value) else value for key, value in attrs.items()}
        return AttributesSet(unit=self.id, attrs=plain)


def troops_of(units: Iterable[Unit], world: World, tables: Tables) -> list[Troops]:
    return [Troops(unit, world, tables) for unit in units]


def with_men(units: Iterable[Unit], world: World, tables: Tables, party: str) -> list[Troops]:
    if not (troops := [one for one in troops_of(units, world, tables) if one.fights]):
        raise Refused(f"This ruling needs troops with men as its {party}. Name some.")
    return troops


def strongest(troops: Iterable[Troops]) -> Troops:
    """It stands for them all, where a table takes one circumstance for several pieces."""
    return max(troops, key=lambda one: one.left)


def turn_minutes(world: World, tables: Tables) -> float:
    return world.clock.turn_minutes or float(tables["turn.minutes"].value)
