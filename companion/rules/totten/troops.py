"""A unit as Totten's tables see it: its arm, strength and condition."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from pydantic import Field

from companion.errors import Refused
from companion.game.field.units import LOST, MEN, PATROL, Unit
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.ruling.arguments import Amount
from companion.game.ruling.tables import Tables
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import World
from companion.game.values import Json, Value, parse
from companion.rules.free import Strength
from companion.rules.totten.book import spaced
from companion.rules.totten.morale import State, rank
from companion.rules.totten.record import TRAINS, Fatigue, Formation, Gun, Quality, Record, Train

Arm = Literal["infantry", "cavalry", "artillery", "train"]

MORALE = "morale"
"""Attribute: its state in Table L."""
TRAIN_KINDS = frozenset({"caisson", "wagon", "baggage"})
MACHINE_GUNS = ("gatling", "hotchkiss")
FACE_DOWN = "-face-down"
"""Ends the name of the kit's piece that shows another's back."""


class Entry(Strength):
    weapon: Gun | None = None
    guns: int | None = Field(None, ge=1, le=100)
    horses: Amount | None = None
    horses_lost: Amount | None = None
    limbered: bool | None = None
    dismounted: bool | None = None
    formation: Formation | None = None
    quality: Quality | None = None
    fatigue: Fatigue | None = None
    morale: State | None = None
    train: Train | None = None


def muster(unit: Unit, given: Mapping[str, Json], tables: Tables) -> Unit:
    entry = parse(Entry, given, f"Unit `{unit.id}`")
    piece = (unit.piece or "").removeprefix(f"{unit.side}-").removesuffix(FACE_DOWN)
    of_its_kind = {"division": "infantry", "battalion": "cavalry", "half-battery": "artillery"}.get(piece) == unit.kind
    names = (entry.troops, piece if of_its_kind else None, unit.kind)
    men = next((figure.value for name in names if (figure := tables.get(f"men.{name}"))), 0)
    usual = {MEN: men}
    if unit.kind == "artillery" and (full := tables["men.artillery"].value):
        whole = tables["battery.guns"].value
        guns = entry.guns or max(round(whole * men / full), 1)
        horses = round(full_horses(entry.weapon, tables) * guns / whole)
        usual = {MEN: round(full * guns / whole), "guns": guns, "horses": horses, "horses_lost": 0}
    attrs = usual | entry.model_dump(exclude_none=True)
    return unit.but(attrs=attrs, has_eyes=unit.has_eyes and unit.kind not in TRAIN_KINDS)


def full_horses(weapon: str | None, tables: Tables) -> float:
    return float(tables["battery.machine-gun-horses" if weapon in MACHINE_GUNS else "battery.horses"].value)


def men_left(unit: Unit) -> int:
    return max(0, int(unit.attrs.get(MEN, 0) - unit.attrs.get(LOST, 0)))


def losses_in_words(lost: float, men: float, tables: Tables) -> str:
    if not lost:
        return "no losses"
    return "heavy losses" if lost >= men * tables["report.heavy-losses"].value else "light losses"


def condition(unit: Unit, tables: Tables) -> str:
    record = Record.model_validate(unit.attrs)
    words = {
        TRAINS[record.train] if record.train else "": record.train,
        spaced(record.morale): record.morale != "steady",
        losses_in_words(record.lost, record.men, tables): record.lost,
        "fighting hand to hand": record.fight,
        "not fit to attack": record.no_attack_until is not None,
        record.fatigue: record.fatigue != "fresh",
        f"ammunition {record.ammunition}": record.ammunition != "full",
        "horses lost": record.horses_lost,
        "guns abandoned": record.guns_abandoned,
        "limbered": record.limbered,
        "at work": record.task,
    }
    return ", ".join(word for word, holds in words.items() if holds)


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
