"""Two units made one, where the record of each allows it."""

from collections.abc import Iterator

from companion.errors import Refused
from companion.game.field.units import PATROL
from companion.game.truth.events import WorldEvent
from companion.rules.reisswitz.aftermath.recovery import FATES
from companion.rules.reisswitz.troops import Troops


def merged(one: Troops, target: Troops) -> list[WorldEvent]:
    """Besides their strengths: the worse state prevails, and the prisoners stay under guard."""
    for hindrance in _hindrances(one, target):
        raise Refused(hindrance)
    pair = (target.record, one.record)
    worse = max(pair, key=lambda record: FATES.index(record.beaten) if record.beaten else -1)
    prisoners: dict[str, float] = {}
    for unit_id, men in (item for record in pair for item in (record.prisoners or {}).items()):
        prisoners[unit_id] = prisoners.get(unit_id, 0) + men
    state = {"beaten": worse.beaten, "beaten_at": worse.beaten_at} if worse.beaten else {}
    tiring = max(record.trot_minutes for record in pair)
    return [target.noted(**state, prisoners=prisoners or None, trot_minutes=tiring or None)]


def _hindrances(one: Troops, target: Troops) -> Iterator[str]:
    units = one.world.units
    for troops in (one, target):
        if troops.record.detached_from in units:
            yield f"{troops.name} was sent out by a ruling. Bring it back with `recall`."
        if troops.record.platoons_out:
            yield f"{troops.name} has skirmishers out. Recall them first."
        if troops.out_of_action:
            yield f"{troops.name} is out of action. Wait until it is not, or correct its record."
    if any(one.unit.id in unit.attrs.get("prisoners", ()) for unit in units.values()):
        yield f"Men of {one.name} are held prisoner, and may yet return to it. Merge the other way round."
    if one.unit.kind != PATROL and (one.record.troops, one.record.guns) != (target.record.troops, target.record.guns):
        yield f"Only like troops can merge, and {one.name} is not like {target.name}. Hand it over instead."
