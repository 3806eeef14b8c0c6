"""The formation that the arrangement of blocks shows."""

from fractions import Fraction

from companion.game.field.units import UNDER
from companion.rules.reisswitz.record import Formation
from companion.rules.reisswitz.survey import covers, in_contact
from companion.rules.reisswitz.troops import Troops, with_stacks

BLOCKS_IN_CLOSE_COLUMN = 4
BLOCKS_IN_MASS = 12


def formation_of(troops: Troops) -> Formation:
    """The one that the umpire has named, or else the one that the blocks show."""
    if troops.record.formation or not troops.formed:
        return troops.record.formation or "line"
    if len(with_stacks([troops.unit], troops.world, troops.tables)) > 1:
        return "mass" if blocks_together(troops) >= BLOCKS_IN_MASS else "close-column"
    one_behind_another = any(covers(troops, other) or covers(other, troops) for other in _touching(troops))
    return "double-column" if one_behind_another else "line"


def blocks_together(troops: Troops) -> Fraction:
    """The strength of the blocks that touch this one, directly or through others, with its own."""
    found, waiting = {troops.unit.id: troops}, [troops]
    others = [other for other in troops.friends() if other.block == troops.block]
    while waiting and len(found) < BLOCKS_IN_MASS:
        one = waiting.pop()
        new = [other for other in others if other.unit.id not in found and in_contact(one, other)]
        found |= {other.unit.id: other for other in new}
        waiting += new
    return sum((one.blocks for one in found.values()), Fraction(0))


def _touching(troops: Troops) -> list[Troops]:
    near = troops.friends(troops.tables["map.contact-mm"].value)
    alike = (other for other in near if other.block == troops.block and UNDER not in other.unit.attrs)
    return [other for other in alike if in_contact(troops, other)]
