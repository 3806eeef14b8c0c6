"""A free ruling's losses and states, in Livermore's record."""

from collections.abc import Sequence

from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.truth.events import WorldEvent
from companion.rules.free.fights import ledger
from companion.rules.free.fights.outcome import Conduct
from companion.rules.livermore.forces.casualties import put_out, suffer
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, combatants


class Ledger(ledger.Ledger):
    """A step is a score."""

    def fighters(self, units: Sequence[Unit]) -> list[Unit]:
        return [one.unit for one in combatants(units, self.world, self.tables)]

    def steps(self, unit: Unit) -> float:
        return float(self._troops(unit).men_a_company / self.tables["loss.men-a-score"].value)

    def full(self, unit: Unit) -> float:
        return self._troops(unit).men

    def is_beaten(self, unit: Unit) -> bool:
        return self._troops(unit).is_out

    def lose(self, unit: Unit, men: float, desk: Desk) -> list[WorldEvent]:
        return suffer(self._troops(unit), men, desk)

    def mark(self, unit: Unit, conduct: Conduct) -> list[WorldEvent]:
        troops, minutes = self._troops(unit), self.tables["rout.least-minutes"].value
        if conduct == "rallies":
            return recorded(troops, dispersed=None, out_until=None, resists_from=None)
        return put_out(troops, minutes, minutes if conduct == "routs" else 0) if troops.is_combatant else []

    def _troops(self, unit: Unit) -> Troops:
        return Troops(unit, self.world, self.tables)
