"""The record of troops' losses and state. A rule set with a record of its own replaces the parts that differ."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.field.units import LOST, MEN, PATROL, Unit
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.proposing.stacks import moved
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, number
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.game.truth.world import World
from companion.rules.free.fights.outcome import Conduct

STEPS = "steps"
"""Attribute: the steps that it has at full strength."""
ROUTED = "routed"
"""Attribute: true until the umpire rallies it."""
FELL_BACK_AT = "fell_back_at"
"""Attribute: the game minute."""
ONLOOKERS = frozenset({"commander", PATROL})
DEGREES_OF_LOSS = ("crippling", "heavy", "considerable")


@dataclass(frozen=True)
class Ledger:
    """It counts in men, even for troops whose strength was given in steps."""

    world: World
    tables: Tables

    def fighters(self, units: Sequence[Unit]) -> list[Unit]:
        """Those that share a loss. Officers and patrols do only where they are alone."""
        troops = [one for one in units if one.kind not in MARKER_KINDS and self.full(one)]
        return [one for one in troops if one.kind not in ONLOOKERS] or troops

    def steps(self, unit: Unit) -> float:
        return float(unit.attrs.get(STEPS) or self.tables["free.steps"].value)

    def full(self, unit: Unit) -> float:
        return float(unit.attrs.get(MEN, self.steps(unit) * self.tables["free.men-a-step"].value))

    def left(self, unit: Unit) -> float:
        return max(self.full(unit) - float(unit.attrs.get(LOST, 0)), 0)

    def is_beaten(self, unit: Unit) -> bool:
        return bool(unit.attrs.get(ROUTED)) or self._is_falling_back(unit)

    def lose(self, unit: Unit, men: float, desk: Desk) -> list[WorldEvent]:
        lost, left = unit.attrs.get(LOST, 0) + men, self.left(unit) - men
        steps = f"{number(left / self.full(unit) * self.steps(unit))} of {number(self.steps(unit))} steps"
        in_men = f"{number(men)} men, and has {number(left)} left: {steps}"
        in_steps = f"{number(men / self.full(unit) * self.steps(unit))}, and has {steps} left"
        by = BY_THE_UMPIRE if STEPS in unit.attrs else self.tables["free.steps"]
        desk.note("Losses", f"{unit.name} loses {in_men if MEN in unit.attrs else in_steps}", by)
        # Thirds of a strength must add up to all of it.
        gone = round(left, 3) <= 0
        recorded = AttributesSet(unit=unit.id, attrs={LOST: _plain(self.full(unit) if gone else lost)})
        return [recorded, *(moved(self.world, unit, None) if gone and unit.place else ())]

    def mark(self, unit: Unit, conduct: Conduct) -> list[WorldEvent]:
        """The state that troops are left in when they fall back, rout or rally."""
        if conduct == "rallies":
            return [AttributesSet(unit=unit.id, attrs={ROUTED: None, FELL_BACK_AT: None})]
        state = {ROUTED: True} if conduct == "routs" else {FELL_BACK_AT: self.world.clock.minute}
        return [AttributesSet(unit=unit.id, attrs=state)]

    def loss_in_words(self, men: float, full: float) -> str:
        if men <= 0:
            return "no losses"
        reached = (word for word in DEGREES_OF_LOSS if men >= full * self.tables[f"free.words.{word}"].value)
        return f"{next(reached, 'slight')} losses"

    def condition(self, unit: Unit) -> str:
        if unit.kind in MARKER_KINDS or LOST not in unit.attrs or not self.full(unit):
            return ""
        if not self.left(unit):
            return "no longer fit to fight"
        state = "routed" if unit.attrs.get(ROUTED) else "falling back" if self._is_falling_back(unit) else None
        lost = self.full(unit) - self.left(unit)
        losses = self.loss_in_words(lost, self.full(unit)) if lost else None
        return ", ".join(filter(None, (state, losses))) or "fresh"

    def _is_falling_back(self, unit: Unit) -> bool:
        since = unit.attrs.get(FELL_BACK_AT)
        return since is not None and self.world.clock.minute < since + self.tables["free.falling-back-minutes"].value


def _plain(men: float) -> float:
    return int(men) if men == int(men) else men
