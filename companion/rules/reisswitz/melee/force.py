"""One side's troops in a close combat."""

from collections.abc import Iterable
from fractions import Fraction

from companion.game.field.units import Unit
from companion.game.ruling.procedure import Case
from companion.game.ruling.tables import Tables
from companion.game.truth.world import World
from companion.rules.reisswitz.aftermath.recovery import is_rallying
from companion.rules.reisswitz.figures import amount
from companion.rules.reisswitz.survey import covers, gap_paces
from companion.rules.reisswitz.troops import Arm, Troops, combatants, with_stacks

BLOCKS_A_UNIT: dict[Arm, int] = {"infantry": 2, "cavalry": 1, "artillery": 2}
"""Strengths are in battalions, squadrons and batteries."""


class Force:
    def __init__(self, units: Iterable[Unit], world: World, tables: Tables) -> None:
        self._tables = tables
        self.all = combatants(with_stacks(units, world, tables))
        self.fighters = [one for one in self.all if one.arm != "artillery"] or self.all
        """Guns among other troops only support them."""

    @property
    def arm(self) -> Arm:
        """The arm that most of it belongs to."""
        return max(BLOCKS_A_UNIT, key=lambda arm: sum(self._weight(one) for one in self.fighters if one.arm == arm))

    def strength(self, part: Iterable[Troops] | None = None) -> Fraction:
        blocks = sum((self._weight(one) for one in (self.fighters if part is None else part)), Fraction(0))
        return blocks / BLOCKS_A_UNIT[self.arm]

    def others(self) -> list[Troops]:
        """Its side's steady troops that are not in the fight."""
        engaged = {one.unit.id for one in self.all}
        friends = (one for one in self.all[0].friends() if one.unit.id not in engaged)
        return [one for one in friends if not is_rallying(one) and not one.out_of_action]

    def behind(self) -> list[tuple[float, Troops]]:
        """The formed troops of its arm that stand behind it, the nearest first, each with its distance."""
        arm = self.arm
        return sorted(
            (
                (min(gap_paces(one, other) for one in self.fighters), other)
                for other in self.others()
                if other.formed and other.arm == arm and any(covers(one, other) for one in self.fighters)
            ),
            key=lambda found: found[0],
        )

    def _weight(self, troops: Troops) -> Fraction:
        """A squadron counts as a half-battalion, as it does against guns. Loose troops count by their men."""
        if troops.formed or troops.arm == "artillery":
            return troops.worth
        men = troops.worth * amount(self._tables["men.skirmishers"]) if troops.block else troops.full
        return men / amount(self._tables["men.infantry"])


def forces(case: Case, tables: Tables) -> tuple[Force, Force]:
    return Force(case.units, case.world, tables), Force(case.targets, case.world, tables)
