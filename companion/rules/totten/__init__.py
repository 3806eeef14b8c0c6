"""Totten's Strategos of 1880, the Advanced Game: a referee, minute-long turns, and odds for everything."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Encounter, RuleInfo, Verdict
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.seats import Right, Seat
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import METRES_A_YARD, Clock, Ground, World
from companion.game.values import Json
from companion.rules import free
from companion.rules.free import time_limit
from companion.rules.free.decree import DECREE
from companion.rules.free.fights import club_table, ruling
from companion.rules.totten import boards, book
from companion.rules.totten.apparatus import SEALED_ENVELOPES, SOUNDING, TEETOTUM
from companion.rules.totten.chances.deciding import ODDS
from companion.rules.totten.chances.duration import DURATION
from companion.rules.totten.chances.possibility import POSSIBILITY
from companion.rules.totten.combat.ending import ENDING
from companion.rules.totten.combat.fight import MELEE
from companion.rules.totten.combat.pursuit import PURSUIT
from companion.rules.totten.conduct.checklist import TABLE_A, checklist
from companion.rules.totten.conduct.clock import coming, set_clock
from companion.rules.totten.fire.effects import FIRE
from companion.rules.totten.forces import casualties
from companion.rules.totten.forces.ledger import Ledger
from companion.rules.totten.forces.looks import condition, looks
from companion.rules.totten.forces.morale import rank
from companion.rules.totten.forces.muster import muster
from companion.rules.totten.forces.pencil import PENCIL
from companion.rules.totten.forces.strength import STRENGTH
from companion.rules.totten.forces.survey import PACES_A_YARD
from companion.rules.totten.forces.troops import MORALE, Troops, troops_of
from companion.rules.totten.movement import manoeuvre, works
from companion.rules.totten.movement.campaign import COLUMN, INTERVAL, JOURNEY
from companion.rules.totten.movement.slope import SLOPE

YARDS = ("yards", METRES_A_YARD)
TALLIES = ("killed", "captured", "guns_abandoned")


class Rules(free.Rules):
    procedures = (
        *(FIRE, MELEE, POSSIBILITY, ENDING, PURSUIT),
        *(PENCIL, DURATION, works.TIME, STRENGTH, manoeuvre.MARCH, SLOPE, COLUMN, JOURNEY),
        *(ODDS, TEETOTUM, SOUNDING, INTERVAL, SEALED_ENVELOPES),
        *(ruling.procedure(Ledger, YARDS), club_table.procedure(Ledger, YARDS), DECREE),
    )
    commands = (*free.Rules.commands, boards.NameWinner)

    def __init__(self, tables: Tables) -> None:
        book.check(tables)
        super().__init__(tables)

    @cached_property
    def info(self) -> RuleInfo:
        return RuleInfo(
            name="totten",
            title="Totten's Strategos (1880)",
            phases=TABLE_A,
            turn_minutes=self.tables["turn.minutes"].value,
            sight=self.sight,
            largest_die=12,
            distance=YARDS,
            strength=("men", "lost", "guns", "horses", "horses_lost"),
            pages=True,
            means=works.MEANS,
        )

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        return muster(unit, given, self.tables)

    def setup(self, world: World) -> Sequence[WorldEvent]:
        return [AttributesSet(unit=None, attrs={boards.BEGAN_AT: world.clock.minute}), *time_limit.set_up(world)]

    def decide(self, world: World, seat: Seat, command: Command) -> Verdict:
        if isinstance(command, boards.NameWinner):
            return boards.name_winner(command)
        return super().decide(world, seat, command)

    def remark(self, world: World, unit: Unit, end: Place) -> str | None:
        remarks = manoeuvre.remark(Troops(unit, world, self.tables), end), super().remark(world, unit, end)
        return ", and ".join(filter(None, remarks)) or None

    def merge(self, world: World, unit: Unit, target: Unit) -> Sequence[WorldEvent]:
        records = [Troops(one, world, self.tables).record for one in (unit, target)]
        if unit.kind == "artillery" and records[0].weapon != records[1].weapon:
            raise Refused("Only batteries with the same guns can merge. Hand it over instead.")
        taken: dict[str, Json] = {key: sum(getattr(one, key) for one in records) or None for key in TALLIES}
        taken[MORALE] = max((one.morale for one in records), key=rank)
        return [*super().merge(world, unit, target), AttributesSet(unit=target.id, attrs=taken)]

    def settle(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        return casualties.settle(Troops(unit, world, self.tables))

    def paces(self, world: World, unit: Unit) -> Sequence[str]:
        return manoeuvre.gaits(Troops(unit, world, self.tables))

    def rate(self, world: World, unit: Unit, pace: str, start: XY, end: XY) -> float:
        return manoeuvre.yards_a_minute(Troops(unit, world, self.tables), pace, start, end) * PACES_A_YARD

    def coming(self, world: World) -> Sequence[Encounter]:
        return [*super().coming(world), *coming(world, self.tables), *time_limit.coming(world)]

    def set_clock(self, world: World, clock: Clock, marched_mm: Mapping[str, float]) -> Sequence[WorldEvent]:
        return set_clock(world, clock, marched_mm, self.tables)

    def ride(self, paces: float, means: str, desk: Desk) -> float:
        return works.ride(paces, means, desk)

    def panels(self, world: World, seat: Seat) -> Mapping[str, Json]:
        if not seat.may(Right.JUDGE):
            return {}
        return {
            "time_is_up": time_limit.is_up(world),
            "table_a": checklist(world, self.tables),
            "table_b": boards.table_b(world),
            "table_u": boards.table_u(world),
            "table_w": boards.table_w(troops_of(world.units.values(), world, self.tables)),
        }

    def looks(self, unit: Unit) -> str:
        return looks(unit, self.tables)

    def describe(self, world: World, unit: Unit) -> str:
        return condition(unit, self.tables)
