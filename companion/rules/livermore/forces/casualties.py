"""Losses and disorder, put on the record and on the table."""

from collections.abc import Sequence

from companion.game.field.units import AIM, Unit
from companion.game.proposing.blocks import INDEXED
from companion.game.proposing.pieces import Piece
from companion.game.proposing.stacks import moved
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import number
from companion.game.truth.change import changed
from companion.game.truth.events import WorldEvent
from companion.rules.free.fights.outcome import Outcome
from companion.rules.free.fights.withdrawal import withdraw
from companion.rules.livermore.forces.showing import recorded, scores_on, shown
from companion.rules.livermore.forces.strength import scores_of
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.forces.words import counted, men
from companion.rules.livermore.sources import DERIVED

NO_ORDERS = {"arrow": None, AIM: None, INDEXED: None}


def share_out(casualties: float, among: Sequence[Troops], desk: Desk) -> list[WorldEvent]:
    """Evenly by the company."""
    all_men, events = sum(one.men for one in among), list[WorldEvent]()
    for one in among:
        events += suffer(one.after(events), casualties * one.men / all_men, desk)
    return events


def suffer(troops: Troops, casualties: float, desk: Desk) -> list[WorldEvent]:
    record = troops.record
    fallen = min(casualties, troops.men - record.lost)
    if fallen <= 0:
        return []
    events = recorded(
        troops,
        lost=min(round(record.lost + fallen, 6), troops.men),
        lost_this_turn=round(record.lost_this_turn + fallen, 6),
        score_begun=troops.now if record.score_begun is None else record.score_begun,
    )
    after = troops.after(events)
    text = f"{troops.name} loses {men(fallen)}: in all {number(after.lost_a_company)} a company"
    desk.note("Losses", text, desk.tables["loss.men-a-score"])
    if troops.efficiency and not after.efficiency:
        desk.note("Scores", f"{troops.name} is worth nothing from now on", desk.tables["loss.worthless"])
    elif after.scores > troops.scores:
        test = ", and must be tested for dispersal" * after.test_is_due
        text = f"{troops.name} has lost {counted(after.scores, 'score')}{test}"
        desk.note("Scores", text, desk.tables["loss.cost-a-score"])
    if gone := _annihilated(after):
        desk.note("Losses", f"{troops.name} has no men left, and is taken off the map", DERIVED)
    return [*events, *gone]


def settle(troops: Troops) -> list[WorldEvent]:
    return [*shown(troops), *_annihilated(troops)] if troops.is_combatant else []


def turned_by_hand(troops: Troops, face: Piece) -> list[WorldEvent]:
    """The umpire has ruled on paper and turned the block, so the record follows its face."""
    if not troops.is_combatant or face.scores is None:
        return []
    attrs: dict[str, object] = {}
    if troops.arm == "infantry" and (face.kind == "skirmishers") != troops.is_skirmishing:
        has_both = any(one.kind == "skirmishers" for one in troops.world.ground.pieces.values())
        attrs |= {"formation": "two-ranks" if troops.is_skirmishing else "skirmishers"} if has_both else {}
    if not any(event.event == "exchanged" for event in recorded(troops, **attrs)):
        return recorded(troops, **attrs)
    a_company = scores_on(face, troops.world.ground.pieces) * troops.tables["loss.men-a-score"].value
    lost, tested = min(a_company * troops.companies, troops.men), scores_of(a_company, troops.tables)
    return recorded(troops, **attrs, lost=lost, lost_this_turn=None, extra_scores=None, scores_tested=tested)


def put_out(troops: Troops, minutes: float, resist_minutes: float) -> list[WorldEvent]:
    """Out of action. A later blow never shortens the time."""
    record = troops.record
    out = max(minutes, troops.minutes_until(record.out_until))
    resist = max(resist_minutes, troops.minutes_until(record.resists_from))
    return recorded(troops, out_until=troops.now + out, resists_from=troops.now + resist, work=None, **NO_ORDERS)


def fall_back(
    troops: Sequence[Troops], enemies: Sequence[Unit], before: Sequence[WorldEvent], desk: Desk, routed: bool = False
) -> list[WorldEvent]:
    """Those that are still on the map after the events `before`."""
    world = changed(troops[0].world, before)
    standing = [unit for one in troops if (unit := world.units[one.id]).place]
    outcome = Outcome(conduct="routs" if routed else "falls back")
    return withdraw(world, standing, [one for one in enemies if one.place], outcome, desk) if standing else []


def _annihilated(troops: Troops) -> list[WorldEvent]:
    gone = troops.unit.place is not None and round(troops.men - troops.record.lost, 3) <= 0
    return moved(troops.world, troops.unit, None) if gone else []
