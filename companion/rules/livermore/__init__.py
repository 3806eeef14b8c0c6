"""Livermore's American Kriegsspiel of 1882: the tactical game."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import cast, get_args

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.proposing.indices import Indication
from companion.game.proposing.markers import Marker
from companion.game.proposing.pieces import Piece
from companion.game.ruleset import Action, Command, Encounter, RuleInfo, Verdict
from companion.game.ruling.desk import Desk
from companion.game.seats import Right, Seat
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import METRES_A_YARD, Clock, Ground, World
from companion.game.values import Json
from companion.rules import free
from companion.rules.free import commands as hand
from companion.rules.free import time_limit
from companion.rules.free.decree import DECREE
from companion.rules.free.fights import club_table, ruling
from companion.rules.free.marches.routes import GiveRoute
from companion.rules.free.marches.running import go_on
from companion.rules.livermore import apparatus, options, tallies
from companion.rules.livermore.charge.effects import CHARGE
from companion.rules.livermore.charge.melee import MELEE
from companion.rules.livermore.charge.pursuit import PURSUIT
from companion.rules.livermore.charge.rout import ROUT
from companion.rules.livermore.conduct import indices, orders, turn, umpiring
from companion.rules.livermore.conduct.clock import PHASES, after_the_marches, coming, marches_now, set_clock
from companion.rules.livermore.conduct.deployment import BEYOND, is_beyond_the_limit
from companion.rules.livermore.fire.effects import FIRE
from companion.rules.livermore.fire.ranging import RANGING
from companion.rules.livermore.forces import casualties, words
from companion.rules.livermore.forces.dispersal import DISPERSAL, RESERVES
from companion.rules.livermore.forces.free_ledger import Ledger
from companion.rules.livermore.forces.muster import muster
from companion.rules.livermore.forces.position import PACES_A_YARD
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.movement import going, messages
from companion.rules.livermore.movement.delays import DELAY, FORMATION
from companion.rules.livermore.movement.engineering import ENGINEERING
from companion.rules.livermore.movement.march import Gait, gaits_of
from companion.rules.livermore.movement.supply import SUPPLY

YARDS = ("yards", METRES_A_YARD)
WORST_OF = ("fatigue", "spent", "extra_scores", "scores_tested", "out_until", "resists_from", "dispersed")
"""What merged troops take from whichever was the worse off."""


class Rules(free.Rules):
    procedures = (
        *(FIRE, orders.ARROW, CHARGE, RANGING, RESERVES, MELEE, PURSUIT, SUPPLY, messages.MESSAGE),
        *(DISPERSAL, FORMATION, ENGINEERING, ROUT, DELAY, going.MARCH, apparatus.STRENGTH),
        *(ruling.procedure(Ledger, YARDS), club_table.procedure(Ledger, YARDS), DECREE),
        *(apparatus.PEG, apparatus.INDEX, apparatus.AMMUNITION, apparatus.BUILDING),
    )
    commands = (*free.Rules.commands, orders.LayIndices, orders.CeaseFire, umpiring.SetWeather, umpiring.EndProblem)

    @cached_property
    def info(self) -> RuleInfo:
        return RuleInfo(
            name="livermore",
            title="Livermore's American Kriegsspiel (1882)",
            phases=PHASES,
            turn_minutes=self.tables["turn.minutes"].value,
            sight=self.sight,
            distance=YARDS,
            known_to={"troops": "owner", "weapon": "owner", "formation": "owner", options.WEATHER: "all"},
            pages=True,
            means=get_args(messages.Means),
        )

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        return muster(ground, unit, given, self.tables)

    def setup(self, world: World) -> Sequence[WorldEvent]:
        options.check(world.ground)
        weather = world.ground.options.get(options.WEATHER)
        overhead = [AttributesSet(unit=None, attrs={options.WEATHER: weather})] if weather else []
        return [*overhead, *time_limit.set_up(world)]

    def actions(self, world: World, seat: Seat) -> Sequence[Action]:
        return orders.ceasings(world) if seat.may(Right.JUDGE) else ()

    def decide(self, world: World, seat: Seat, command: Command) -> Verdict:
        match command:
            case orders.LayIndices():
                return orders.lay_indices(self, self.tables, world, command)
            case orders.CeaseFire():
                return orders.cease_fire(self.tables, world, command)
            case GiveRoute():
                return orders.on_their_way(self.tables, world, super().decide(world, seat, command))
            case umpiring.SetWeather():
                return umpiring.set_weather(command)
            case umpiring.EndProblem():
                return umpiring.end_problem(world, command)
            case hand.Advance() if marches_now(world, hand.advanced(world.clock, command, self.info)):
                return self._marched(world, super().decide(world, seat, command))
        return super().decide(world, seat, command)

    def indicated(self, world: World, unit: Unit, markers: Sequence[Marker]) -> Indication | None:
        return indices.indicated(self._troops(world, unit), markers)

    def turned(self, world: World, unit: Unit, face: Piece) -> Sequence[WorldEvent]:
        return casualties.turned_by_hand(self._troops(world, unit), face)

    def remark(self, world: World, unit: Unit, end: Place) -> str | None:
        beyond = BEYOND if is_beyond_the_limit(world, unit, end) else None
        return ", and ".join(filter(None, (going.remark(self._troops(world, unit), end), beyond))) or None

    def merge(self, world: World, unit: Unit, target: Unit) -> Sequence[WorldEvent]:
        one, other = self._troops(world, unit), self._troops(world, target)
        if (one.kind, one.weapon) != (other.kind, other.weapon) and one.kind != "officer":
            raise Refused(f"Only like troops can merge, and {unit.name} is not like {target.name}. Hand it over.")
        held = {key: [each.attrs[key] for each in (unit, target) if key in each.attrs] for key in WORST_OF}
        return [AttributesSet(unit=target.id, attrs={key: max(both) for key, both in held.items() if both})]

    def settle(self, world: World, unit: Unit) -> Sequence[WorldEvent]:
        return casualties.settle(self._troops(world, unit))

    def paces(self, world: World, unit: Unit) -> Sequence[str]:
        kind = self._troops(world, unit).kind
        return gaits_of(kind, self.tables) if kind else ()

    def rate(self, world: World, unit: Unit, pace: str, start: XY, end: XY) -> float:
        if pace not in self.paces(world, unit):
            return 0.0
        return going.yards_a_minute(self._troops(world, unit), cast("Gait", pace), start, end) * PACES_A_YARD

    def coming(self, world: World) -> Sequence[Encounter]:
        return [*coming(world, self.tables), *time_limit.coming(world)]

    def set_clock(self, world: World, clock: Clock, marched_mm: Mapping[str, float]) -> Sequence[WorldEvent]:
        return set_clock(world, clock, marched_mm, self.tables)

    def ride(self, paces: float, means: str, desk: Desk) -> float:
        return messages.minutes_on_the_way(paces / PACES_A_YARD, means, desk)

    def panels(self, world: World, seat: Seat) -> Mapping[str, Json]:
        if not seat.may(Right.JUDGE):
            return {}
        return {
            "time_is_up": time_limit.is_up(world),
            "steps": turn.steps(world, self.tables),
            "tally_of_time": tallies.tally_of_time(world),
            "tally_of_losses": tallies.tally_of_losses(world, self.tables),
        }

    def looks(self, unit: Unit) -> str:
        return words.looks(unit, self.tables)

    def describe(self, world: World, unit: Unit) -> str:
        return words.condition(self._troops(world, unit))

    def _troops(self, world: World, unit: Unit) -> Troops:
        return Troops(unit, world, self.tables)

    def _marched(self, world: World, step: Verdict) -> Verdict:
        """The step of movement: the routes are followed for a turn, and the clock waits for the charges."""
        end = world.clock.but(minute=world.clock.minute + self.info.minutes_of(world.clock))
        marches = go_on(_StoppedClock(self.tables), world, end)
        return Verdict(step.label, [*after_the_marches(world, self.tables, marches), *step.events])


class _StoppedClock(Rules):
    def set_clock(self, world: World, clock: Clock, marched_mm: Mapping[str, float]) -> Sequence[WorldEvent]:
        return ()
