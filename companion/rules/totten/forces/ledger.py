"""A free ruling's losses and states, in the record that Totten's tables keep."""

from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.truth.events import WorldEvent
from companion.rules.free.fights import ledger
from companion.rules.free.fights.outcome import Conduct
from companion.rules.totten.forces.casualties import Changes, killed_of, turned, whole
from companion.rules.totten.forces.looks import losses_in_words
from companion.rules.totten.forces.morale import RUNNING, rank, worse_of
from companion.rules.totten.forces.troops import Troops

MORALES: dict[Conduct, str] = {"falls back": "shaken", "routs": RUNNING}


class Ledger(ledger.Ledger):
    def is_beaten(self, unit: Unit) -> bool:
        return Troops(unit, self.world, self.tables).shaken_by >= rank("disordered")

    def lose(self, unit: Unit, men: float, desk: Desk) -> list[WorldEvent]:
        """Totten counts whole men."""
        troops, changes = Troops(unit, self.world, self.tables), Changes(self.world, self.tables)
        men = min(round(men), self.left(unit))
        changes.add(*super().lose(unit, men, desk))
        changes.add(troops.noted(killed=whole(troops.record.killed + killed_of(int(men), self.tables)) or None))
        changes.remove_if_spent(troops, desk)
        return changes.events

    def mark(self, unit: Unit, conduct: Conduct) -> list[WorldEvent]:
        troops = Troops(unit, self.world, self.tables)
        if conduct in MORALES:
            return [troops.noted(morale=worse_of(troops.record.morale, MORALES[conduct]), rested=None, fight=None)]
        rallied = troops.noted(morale=None, rested=None, no_attack_until=None, flight=None)
        return [rallied, *turned(troops, face_down=False)]

    def loss_in_words(self, men: float, full: float) -> str:
        return losses_in_words(men, full, self.tables)
