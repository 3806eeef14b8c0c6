"""A free ruling's losses and states, in Reisswitz's record."""

from collections.abc import Sequence
from fractions import Fraction

from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.truth.events import WorldEvent
from companion.rules.free.fights import ledger
from companion.rules.free.fights.outcome import Conduct
from companion.rules.reisswitz.aftermath.recovery import beaten, is_rallying
from companion.rules.reisswitz.casualties import suffer
from companion.rules.reisswitz.figures import exact
from companion.rules.reisswitz.reports import loss_in_words
from companion.rules.reisswitz.strength import cost_of_a_point
from companion.rules.reisswitz.troops import Troops, combatants, troops_of


class Ledger(ledger.Ledger):
    """A battery counts as the infantry that the same points would cost, and each of its guns is a step."""

    def fighters(self, units: Sequence[Unit]) -> list[Unit]:
        return [one.unit for one in combatants(troops_of(units, self.world, self.tables))]

    def steps(self, unit: Unit) -> float:
        troops = self._troops(unit)
        return float(troops.full) if troops.arm == "artillery" else super().steps(unit)

    def full(self, unit: Unit) -> float:
        return float(self._troops(unit).full * self._men_each(unit))

    def left(self, unit: Unit) -> float:
        return float(self._troops(unit).left * self._men_each(unit))

    def is_beaten(self, unit: Unit) -> bool:
        return is_rallying(self._troops(unit))

    def lose(self, unit: Unit, men: float, desk: Desk) -> list[WorldEvent]:
        return suffer(self._troops(unit), exact(men) / self._men_each(unit), desk)

    def mark(self, unit: Unit, conduct: Conduct) -> list[WorldEvent]:
        troops = self._troops(unit)
        if troops.record.troops is None:
            return []
        if conduct == "rallies":
            return [troops.noted(beaten=None, beaten_at=None, retires_at=None)]
        return [beaten(troops, "defeated" if conduct == "routs" else "repulsed")]

    def loss_in_words(self, men: float, full: float) -> str:
        return loss_in_words(exact(men), exact(full), self.tables)

    def _troops(self, unit: Unit) -> Troops:
        return Troops(unit, self.world, self.tables)

    def _men_each(self, unit: Unit) -> Fraction:
        if self._troops(unit).arm != "artillery":
            return Fraction(1)
        return cost_of_a_point("three-ranks", self.tables) / cost_of_a_point("artillery", self.tables)
