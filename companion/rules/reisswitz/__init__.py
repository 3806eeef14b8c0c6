"""Reisswitz's Kriegsspiel of 1824."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.ruleset import Encounter, RuleInfo
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import Clock, Ground, World
from companion.game.values import Json
from companion.rules import free
from companion.rules.free.decree import DECREE
from companion.rules.free.fights import club_table, ruling
from companion.rules.reisswitz import dice, options
from companion.rules.reisswitz.aftermath.guns import RETAKE
from companion.rules.reisswitz.aftermath.prisoners import PRISONERS, RESCUE
from companion.rules.reisswitz.aftermath.recovery import RECOVERY
from companion.rules.reisswitz.aftermath.retreat import PURSUIT, RETREAT
from companion.rules.reisswitz.apparatus import BLOCK, SCALE, SPREAD
from companion.rules.reisswitz.casualties import settle
from companion.rules.reisswitz.clock import PHASES, coming, set_clock
from companion.rules.reisswitz.condition import condition, looks
from companion.rules.reisswitz.fire.effects import FIRE
from companion.rules.reisswitz.fire.flames import FLAMES
from companion.rules.reisswitz.fire.morale import MORALE
from companion.rules.reisswitz.free_ledger import Ledger
from companion.rules.reisswitz.ledger import CORRECT, LOSSES, STRENGTH
from companion.rules.reisswitz.melee.defences import DEFENCES
from companion.rules.reisswitz.melee.effects import MELEE
from companion.rules.reisswitz.merging import merged
from companion.rules.reisswitz.movement import marching
from companion.rules.reisswitz.movement.detachments import PATROL, RECALL, SKIRMISHERS
from companion.rules.reisswitz.movement.engineering import ENGINEERING
from companion.rules.reisswitz.movement.formation import FORMATION
from companion.rules.reisswitz.movement.marching import MARCH
from companion.rules.reisswitz.movement.messenger import MESSENGER, Messenger, messenger
from companion.rules.reisswitz.muster import muster
from companion.rules.reisswitz.troops import Troops


class Rules(free.Rules):
    procedures = (
        *(FIRE, MELEE, MORALE, PURSUIT, PRISONERS, RESCUE, MESSENGER),
        *(MARCH, FORMATION, SKIRMISHERS, PATROL, RECALL, ENGINEERING),
        *(RETREAT, RECOVERY, RETAKE, FLAMES, LOSSES, CORRECT),
        *(ruling.procedure(Ledger), club_table.procedure(Ledger), DECREE),
        *(DEFENCES, STRENGTH, SPREAD, SCALE, BLOCK),
    )

    def __init__(self, tables: Tables) -> None:
        dice.check(tables)
        super().__init__(tables)

    @cached_property
    def info(self) -> RuleInfo:
        return RuleInfo(
            name="reisswitz",
            title="Reisswitz's Kriegsspiel (1824)",
            phases=PHASES,
            turn_minutes=self.tables["turn.minutes"].value,
            sight=self.sight,
            known_to={"troops": "owner"},
            strength=("men", "lost", "gun_count", "guns_lost"),
        )

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        return muster(unit, given, self.tables)

    def setup(self, world: World) -> Sequence[WorldEvent]:
        options.check(world.ground)
        return ()

    def remark(self, world: World, unit: Unit, end: Place) -> str | None:
        return marching.remark(Troops(unit, world, self.tables), end) if "troops" in unit.attrs else None

    def merge(self, world: World, unit: Unit, target: Unit) -> Sequence[WorldEvent]:
        if "troops" not in unit.attrs or "troops" not in target.attrs:
            raise Refused("Only troops can merge. Choose two units of like troops.")
        return merged(Troops(unit, world, self.tables), Troops(target, world, self.tables))

    def settle(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        return settle(Troops(unit, world, self.tables)) if "troops" in unit.attrs else ()

    def paces(self, world: World, unit: Unit) -> Sequence[str]:
        return marching.paces(unit, self.tables)

    def rate(self, world: World, unit: Unit, pace: str, start: XY, end: XY) -> float:
        return marching.paces_a_minute(Troops(unit, world, self.tables), pace, start, end)

    def ride(self, paces: float, means: str, desk: Desk) -> float:
        return float(messenger(Messenger(paces=paces), desk)["minutes"])

    def coming(self, world: World) -> Sequence[Encounter]:
        return list(coming(world, self.tables))

    def set_clock(self, world: World, clock: Clock, marched_mm: Mapping[str, float]) -> Sequence[WorldEvent]:
        return set_clock(world, clock, marched_mm, self.tables)

    def looks(self, unit: Unit) -> str:
        return looks(unit) or super().looks(unit)

    def describe(self, world: World, unit: Unit) -> str:
        return condition(Troops(unit, world, self.tables)) if "troops" in unit.attrs else ""
