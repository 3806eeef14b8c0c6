"""What a turn's marching leaves behind: fatigue, disorder after a forest, guns on their limbers."""

from companion.game.proposing.blocks import STILL
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.livermore.forces.position import stands_in
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.forces.words import tell
from companion.rules.livermore.movement.delays import after_a_forest, delayed
from companion.rules.livermore.movement.march import FAST_GAITS, gaits_of, moves_as


def after_marching(troops: Troops, mm: float, minutes: float, gait: str | float | None) -> list[WorldEvent]:
    """`troops` are at the end of these minutes, in which they came so far, at a route's gait or by hand."""
    record = troops.record
    if mm < STILL[0] and (gait is None or not mm):
        return recorded(troops, **_rested(troops, minutes))
    attrs = _tired(troops, _fast_minutes(troops, mm, minutes, gait), minutes)
    if troops.arm == "artillery":
        attrs |= {"limbered": True, "limbers_away": None, "ranged_on": None}
    if troops.arm != "infantry" or troops.is_skirmishing:
        return recorded(troops, **attrs)
    if stands_in(troops, "wood"):
        return recorded(troops, **attrs, wood_minutes=record.wood_minutes + minutes)
    if not record.wood_minutes:
        return recorded(troops, **attrs)
    rallying = delayed(troops, after_a_forest(record.wood_minutes, troops.tables), **attrs, wood_minutes=None)
    return [*rallying, *tell([troops], "rallying after the forest")]


def _fast_minutes(troops: Troops, mm: float, minutes: float, gait: str | float | None) -> float:
    """Troops that were moved by hand are taken to have hurried no longer than they had to."""
    kind = troops.kind or "infantry"
    rates = {one: troops.tables[f"march.{moves_as(kind)}.{one}"].value for one in gaits_of(kind, troops.tables)}
    easy = max(rate for one, rate in rates.items() if one not in FAST_GAITS)
    fast = min((rate for one, rate in rates.items() if one in FAST_GAITS), default=easy)
    if isinstance(gait, str):
        return minutes if gait in FAST_GAITS else 0.0
    beyond = troops.world.ground.yards(mm - STILL[0]) - easy * minutes
    return float(min(max(beyond / (fast - easy), 0), minutes)) if fast > easy else 0.0


def _hurried(troops: Troops, fast: float, minutes: float) -> float:
    """Three easy minutes make up for one fast one."""
    share = min(troops.tables["fatigue.free-share"].value, 0.99)
    return max(round(troops.record.hurried_minutes + fast - (minutes - fast) * share / (1 - share), 4), 0.0)


def _tired(troops: Troops, fast: float, minutes: float) -> dict[str, Json]:
    counters, hurried = divmod(_hurried(troops, fast, minutes), troops.tables["fatigue.minutes"].value)
    most = round(1 / (troops.tables["fatigue.cost"].value or 1))
    return {
        "fatigue": min(troops.record.fatigue + int(counters), most) or None,
        "hurried_minutes": hurried or None,
        "rested_minutes": None,
        "winded": fast > 0 or None,
    }


def _rested(troops: Troops, minutes: float) -> dict[str, Json]:
    record = troops.record
    lifted, rested = divmod(round(record.rested_minutes + minutes, 4), troops.tables["fatigue.rest-minutes"].value)
    fatigue = max(record.fatigue - int(lifted), 0)
    return {
        "fatigue": fatigue or None,
        "hurried_minutes": _hurried(troops, 0, minutes) or None,
        "rested_minutes": rested if fatigue else None,
        "winded": None,
    }
