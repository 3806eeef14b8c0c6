"""A unit as these rules see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from companion.game.field.bodies import lineage
from companion.game.field.units import PATROL, Unit
from companion.game.ruling.pairing import outline
from companion.game.ruling.tables import Figure, Tables
from companion.game.truth.change import changed
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import World
from companion.rules.free.marches.routes import ROUTE
from companion.rules.livermore.forces.record import Arm, Kind, Record, Weapon
from companion.rules.livermore.forces.strength import efficiency_of, left_after, scores_of

BY_PIECE: dict[str, Kind] = {one: one for one in get_args(Kind)} | {
    "skirmishers": "infantry",
    "exchange": "infantry",
    "commander": "officer",
    PATROL: "officer",
}
ARMS: dict[str | None, Arm] = {
    **dict.fromkeys(("infantry", "engineers"), "infantry"),
    "cavalry": "cavalry",
    **dict.fromkeys(("artillery", "horse-artillery", "heavy-artillery"), "artillery"),
}
USUAL_WEAPON: dict[Arm | None, Weapon] = {"cavalry": "carbine", "artillery": "3-inch"}
A_MOMENT = 1e-6


def load_of(weapon: Weapon, tables: Tables) -> Figure:
    return tables.get(f"ammunition.{weapon}") or tables["ammunition.other-guns"]


@dataclass(frozen=True)
class Troops:
    unit: Unit
    world: World
    tables: Tables

    @cached_property
    def record(self) -> Record:
        return Record.model_validate(self.unit.attrs)

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def kind(self) -> Kind | None:
        """None for a thing, such as a trench."""
        return self.record.troops or BY_PIECE.get(self.unit.kind)

    @property
    def arm(self) -> Arm | None:
        return ARMS.get(self.kind)

    @property
    def is_combatant(self) -> bool:
        return self.arm is not None and self.men > 0

    @property
    def weapon(self) -> Weapon:
        return self.record.weapon or USUAL_WEAPON.get(self.arm, "rifle")

    @property
    def is_mounted(self) -> bool:
        return self.arm == "cavalry" and not self.record.dismounted

    @property
    def is_skirmishing(self) -> bool:
        on_foot = self.arm == "cavalry" and self.record.dismounted
        return on_foot or (self.arm == "infantry" and self.record.formation == "skirmishers")

    @property
    def men_a_company(self) -> float:
        return float(self.tables["company.battery-men" if self.arm == "artillery" else "company.men"].value)

    @property
    def men(self) -> float:
        return self.men_a_company if self.record.men is None else self.record.men

    @property
    def companies(self) -> float:
        """Or batteries."""
        return self.men / self.men_a_company

    @property
    def lost_a_company(self) -> float:
        return self.record.lost / self.companies if self.men else 0.0

    @property
    def scores(self) -> int:
        return scores_of(self.lost_a_company, self.tables) + self.record.extra_scores

    @property
    def efficiency(self) -> float:
        tired = left_after(self.record.fatigue, self.tables["fatigue.cost"].value)
        return efficiency_of(self.lost_a_company, self.tables, self.record.extra_scores) * tired

    @property
    def strength(self) -> float:
        """In fresh men."""
        return self.men * self.efficiency

    @property
    def test_is_due(self) -> bool:
        due = min(scores_of(self.lost_a_company, self.tables), int(self.tables["dispersal.tests"].value))
        untested = due > self.record.scores_tested
        return untested and self.arm in ("infantry", "cavalry") and not self.record.dispersed

    @property
    def full_load(self) -> float:
        return float(load_of(self.weapon, self.tables).value)

    @property
    def ammunition(self) -> float:
        return max(self.full_load - self.record.spent, 0.0)

    @property
    def now(self) -> float:
        return self.world.clock.minute

    @property
    def turn_minutes(self) -> float:
        return self.world.clock.turn_minutes or float(self.tables["turn.minutes"].value)

    def minutes_until(self, minute: float | None) -> float:
        return 0.0 if minute is None or minute < self.now + A_MOMENT else minute - self.now

    @property
    def is_out(self) -> bool:
        return self.record.dispersed or self.minutes_until(self.record.out_until) > 0

    @property
    def can_resist(self) -> bool:
        return not (self.record.dispersed or self.minutes_until(self.record.resists_from))

    @property
    def can_fight(self) -> bool:
        return self.is_combatant and self.unit.place is not None and self.efficiency > 0 and not self.is_out

    @property
    def is_under_fire(self) -> bool:
        """In this turn or the last."""
        turn = self.record.under_fire_in_turn
        return turn is not None and turn >= self.world.clock.turn - 1

    @property
    def pace(self) -> str | float | None:
        """That of the route which it follows, if any."""
        routes = (one.attrs[ROUTE] for one in lineage(self.world.units, self.unit) if ROUTE in one.attrs)
        return next((route["pace"] for route in routes), None)

    @property
    def is_marching(self) -> bool:
        return self.pace is not None and self.minutes_until(self.record.busy_until) < self.turn_minutes

    def yards_to(self, other: "Troops") -> float:
        """Between their nearest edges."""
        one, two = (outline(each.unit.position, each.unit.size_mm) for each in (self, other))
        return self.world.ground.yards(one.distance(two))

    def after(self, events: Iterable[WorldEvent]) -> "Troops":
        world = changed(self.world, events)
        return Troops(world.units[self.id], world, self.tables)

    def other(self, unit_id: str | None) -> "Troops | None":
        """Another unit, if it is on the map."""
        unit = self.world.units.get(unit_id or "")
        return Troops(unit, self.world, self.tables) if unit and unit.place else None


def combatants(units: Iterable[Unit], world: World, tables: Tables) -> list[Troops]:
    return [troops for unit in units if (troops := Troops(unit, world, tables)).is_combatant]


def on_the_field(world: World, tables: Tables) -> list[Troops]:
    return combatants(world.on_map(), world, tables)


def nearest_pair(these: Sequence[Troops], those: Sequence[Troops]) -> tuple[Troops, Troops]:
    return min(((one, other) for one in these for other in those), key=lambda pair: pair[0].yards_to(pair[1]))
