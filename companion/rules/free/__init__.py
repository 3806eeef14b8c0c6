"""Free Kriegsspiel: a clock, sight, reports and the umpire's word. The other rule sets build on it."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from pydantic import Field

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.terrain import XY
from companion.game.field.units import LOST, MEN, PATROL, Unit, arm_of
from companion.game.proposing.blocks import STILL
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.proposing.stacks import moved
from companion.game.ruleset import Action, Command, Due, Encounter, Interpretation, RuleInfo, Sight, Verdict
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import number
from companion.game.seats import Seat
from companion.game.truth.events import AttributesSet, ClockSet, Entered, WorldEvent
from companion.game.truth.world import Clock, Ground, World
from companion.game.values import Json, parse
from companion.rules.free import commands as hand
from companion.rules.free import paces
from companion.rules.free.decree import DECREE
from companion.rules.free.fights import club_table, ruling
from companion.rules.free.fights.ledger import FELL_BACK_AT, ROUTED, STEPS, Ledger
from companion.rules.free.marches import running
from companion.rules.free.marches.journey import minutes_needed
from companion.rules.free.marches.routes import GiveRoute, give_route

SEEN_AS_ONE = {"commander": "mounted officer", PATROL: "patrol"}
BLOCK_OF = {"cavalry": "squadron", "artillery": "battery", "skirmishers": "line"}


class Strength(Arguments):
    troops: str | None = Field(None, max_length=100)
    men: Amount | None = None
    lost: Amount = 0
    steps: int | None = Field(None, ge=1, le=1000)


class Rules:
    procedures: Sequence[Procedure[Any]] = (ruling.procedure(Ledger), club_table.procedure(Ledger), DECREE)
    commands: Sequence[type[Command]] = (
        *(hand.PlaceUnit, hand.Shift, hand.RemoveUnit, hand.Stack),
        *(hand.Advance, hand.TurnLength, GiveRoute, running.RunOn, club_table.KeepTable),
    )

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @cached_property
    def info(self) -> RuleInfo:
        return RuleInfo(
            name="free",
            title="Free Kriegsspiel",
            phases=("orders", "movement", "rulings"),
            turn_minutes=self.tables["turn.minutes"].value,
            sight=self.sight,
            strength=(MEN, LOST, STEPS),
        )

    @property
    def sight(self) -> Sight:
        names = "paces", "in-cover-paces", "contact-paces", "foot-m", "mounted-m", "cover-m"
        return Sight(*(self.tables[f"sight.{name}"].value for name in names))

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        strength = parse(Strength, given, f"Unit `{unit.id}`")
        if strength.men is None and strength.steps is None and unit.kind not in MARKER_KINDS:
            strength = strength.but(steps=self.tables["free.steps"].value)
        return unit.but(attrs=strength.model_dump(exclude_none=True))

    def setup(self, world: World) -> Sequence[WorldEvent]:
        return ()

    def actions(self, world: World, seat: Seat) -> Sequence[Action]:
        return ()

    def decide(self, world: World, seat: Seat, command: Command) -> Verdict:
        match command:
            case hand.PlaceUnit():
                return hand.place(world, command)
            case hand.Shift():
                return hand.shift(world, command)
            case hand.RemoveUnit():
                return hand.remove(world, command)
            case hand.Stack():
                return hand.stack(world, command)
            case hand.Advance():
                clock = hand.advanced(world.clock, command, self.info)
                return Verdict(hand.advance(world, command, self.info).label, running.go_on(self, world, clock))
            case hand.TurnLength():
                return hand.turn_length(world, command)
            case GiveRoute():
                return give_route(self, world, command)
            case running.RunOn():
                return running.run_on(self, world, command)
            case club_table.KeepTable():
                return club_table.keep_table(world, command)
        raise Refused(f"{self.info.title} has no use for `{command.type}`.")

    def interpret(self, world: World, unit: Unit, place: Place | None) -> Interpretation:
        if place is None:
            return Interpretation(hand.RemoveUnit(unit=unit.id))
        remark = self.remark(world, unit, place) if unit.place else None
        return Interpretation(hand.PlaceUnit(unit=unit.id, **place.plain()), remark=remark)

    def arrive(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        return [Entered(unit=self.muster(world.ground, unit, {}))]

    def remark(self, world: World, unit: Unit, end: Place) -> str | None:
        """What the umpire should know of a move that ends there. A hand may set a block down a little too far."""
        start = world.start_of(unit)
        needed = minutes_needed(self, world, unit, start, end)
        sure_share = 1 - STILL[0] / max(start.distance_mm(end), STILL[0])
        too_far = needed and min(needed) * sure_share > self.info.minutes_of(world.clock)
        return f"needs {number(math.ceil(needed[0] * sure_share))} minutes" if too_far else None

    def merge(self, world: World, unit: Unit, target: Unit) -> Sequence[WorldEvent]:
        if unit.kind not in (target.kind, PATROL):
            raise Refused(
                f"Only like troops can merge, and {unit.name} is not like {target.name}. Hand it over instead."
            )
        if unit.kind != PATROL and any((key in unit.attrs) != (key in target.attrs) for key in (MEN, STEPS)):
            raise Refused("One is counted in men and the other in steps. Give both the same kind of strength first.")
        state = {key: value for key, value in unit.attrs.items() if key in (ROUTED, FELL_BACK_AT)}
        return [AttributesSet(unit=target.id, attrs=state)]

    def settle(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        spent = unit.place and unit.attrs.get(LOST, 0) >= Ledger(world, self.tables).full(unit) > 0
        return moved(world, unit, None) if spent else ()

    def paces(self, world: World, unit: Unit) -> Sequence[str]:
        return paces.paces(unit)

    def rate(self, world: World, unit: Unit, pace: str, start: XY, end: XY) -> float:
        """Paces a minute over that ground; 0 if it cannot be passed."""
        return paces.rate(unit, pace, self.tables)

    def foresee(self, world: World, proposed: Mapping[str, Place]) -> Sequence[Encounter]:
        return running.foresee(self, world, proposed)

    def coming(self, world: World) -> Sequence[Encounter]:
        """What will happen by itself, if time passes."""
        return ()

    def set_clock(self, world: World, clock: Clock, marched_mm: Mapping[str, float]) -> Sequence[WorldEvent]:
        """`marched_mm` is how far each unit has come along its route."""
        return [ClockSet(clock=clock)]

    def ride(self, paces: float, means: str, desk: Desk) -> float:
        speaking, rate = self.tables["courier.speaking-paces"], self.tables["courier.paces-a-minute"]
        if paces <= speaking.value:
            desk.note("Ride", f"within {number(speaking.value)} paces they may speak", speaking)
            return 0
        desk.note("Ride", f"{number(round(paces))} paces at {number(rate.value)} a minute", rate)
        return math.ceil(paces / float(rate.value))

    def panels(self, world: World, seat: Seat) -> Mapping[str, Json]:
        return {}

    def due(self, world: World) -> Due | None:
        return None

    def looks(self, unit: Unit) -> str:
        arm, troops = arm_of(unit), unit.attrs.get("troops")
        if arm in SEEN_AS_ONE:
            return SEEN_AS_ONE[arm]
        return f"{BLOCK_OF.get(arm, 'body')} of {troops or arm.replace('-', ' ')}"

    def describe(self, world: World, unit: Unit) -> str:
        return Ledger(world, self.tables).condition(unit)
