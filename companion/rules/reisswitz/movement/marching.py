"""Marches in play: what a block's move asks of its troops, and what it takes out of them."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import get_args

from companion.game.field.geometry import Place
from companion.game.field.relief import has_heights
from companion.game.field.terrain import XY
from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.figures import ARTICLE, counted, exact, spaced
from companion.rules.reisswitz.movement.march import BETWEEN_BURSTS, March, burst_of, march, rate_of
from companion.rules.reisswitz.movement.route import Route, route
from companion.rules.reisswitz.record import Gait
from companion.rules.reisswitz.survey import in_paces
from companion.rules.reisswitz.troops import Troops, troops_of


def remark(troops: Troops, end: Place) -> str | None:
    """What the umpire should know of a move that ends there."""
    way = route(troops, troops.start.xy, end.xy)
    for going in way.paces:
        if not rate_of(_order(troops, ground=going), "march", Desk(troops.tables)):
            return f"crosses {spaced(going)}, which stops {spaced(troops.record.troops or '')}"
    if not rate_of(_order(troops, slope=(slope := _hardest(troops, way, "march"))), "march", Desk(troops.tables)):
        return f"crosses a slope of {number(abs(slope))}°, which stops {spaced(troops.record.troops or '')}"
    gaits = {gait: minutes for gait in _gaits(troops) if (minutes := _minutes(troops, way, gait)) is not None}
    usual = troops.record.gait if troops.record.gait in gaits else "march"
    move_minutes = troops.tables["turn.minutes"].value
    enough = [gait for gait, minutes in gaits.items() if minutes <= (troops.world.clock.turn_minutes or move_minutes)]
    if usual in enough or "action" in enough:
        return None
    faster = [gait for gait in enough if gait != "reform"]
    return f"needs {counted(ceil(gaits[usual] / move_minutes) * move_minutes, 'minute')}" + (
        f", or the {faster[0]}" if faster else ""
    )


def paces(unit: Unit, tables: Tables) -> list[Gait]:
    """Its gaits for a route."""
    return [
        gait for gait in get_args(Gait) if gait != "reform" and f"march.{unit.attrs.get('troops')}.{gait}" in tables
    ]


def paces_a_minute(troops: Troops, pace: str, start: XY, end: XY) -> float:
    """Over that ground, and with any bursts spread evenly."""
    way = route(troops, start, end)
    gait = next((one for one in paces(troops.unit, troops.tables) if one == pace), None)
    if gait is None or not way.length:
        return 0.0
    gait, moves = "march" if way.over_a_bridge else gait, 0.0
    for (going, slope), length in way.parts().items():
        if not (rate := _even_rate(_order(troops, ground=going, slope=slope), gait, troops.tables)):
            return 0.0
        moves += length / rate
    return float(way.length / moves / troops.tables["turn.minutes"].value)


def _even_rate(order: March, gait: Gait, tables: Tables) -> float:
    rate = rate_of(order, gait, desk := Desk(tables))
    if gait in BETWEEN_BURSTS:
        fast, cycle = burst_of(order.troops, tables)
        rate = (fast * rate + (cycle - fast) * rate_of(order, BETWEEN_BURSTS[gait], desk)) / cycle
    return float(rate)


def _hardest(troops: Troops, way: Route, gait: Gait) -> float:
    """The slope that slows them most. Of those that slow them alike, the steepest."""
    order, desk = _order(troops), Desk(troops.tables)
    return min(sorted(set(way.slopes)), key=lambda one: (rate_of(order.but(slope=one), gait, desk), -abs(one)))


def _order(troops: Troops, **more: Json) -> March:
    return March.model_validate({"troops": troops.record.troops, "options": options.chosen(troops.world.ground)} | more)


def _gaits(troops: Troops) -> list[Gait]:
    """Those that it can use in this move, the slowest first."""
    known = (gait for gait in get_args(Gait) if f"march.{troops.record.troops}.{gait}" in troops.tables)
    return [gait for gait in known if gait not in BETWEEN_BURSTS or not _burst_spent(troops)]


def _burst_spent(troops: Troops) -> bool:
    fast, cycle = burst_of(troops.record.troops or "", troops.tables)
    return sum(troops.moves_ago(minute) < cycle for minute in troops.record.bursts) >= fast and fast < cycle


def _minutes(troops: Troops, way: Route, gait: Gait) -> float | None:
    """Slow ground counts as so many more paces on the level. A hand may set a block down a little too far."""
    desk, walked = Desk(troops.tables), "march" if way.over_a_bridge else gait
    order, parts = _order(troops, gait=walked), way.parts()
    rates = [rate_of(order.but(ground=going, slope=slope), walked, desk) for going, slope in parts]
    if not all(rates):
        return None
    moves = sum((exact(paces) / rate for paces, rate in zip(parts.values(), rates, strict=True)), Fraction(0))
    paces = float(moves * rate_of(order, walked, desk))
    result = march(order.but(paces=max(paces - _slack_paces(troops), 0)), desk)
    return float(result["exact_moves"] * troops.tables["turn.minutes"].value) if result["possible"] else None


def _slack_paces(troops: Troops) -> float:
    return troops.world.ground.paces(troops.tables["map.contact-mm"].value)


def tire(troops: Troops, moves: float, marched_mm: float | None) -> list[WorldEvent]:
    """At the end of so many moves: count a burst, and the time at the trot, from the distance covered."""
    record, began, end = troops.record, troops.world.began.get(troops.unit.id), troops.unit.place
    if began is None and not record.trot_minutes:
        return []
    straight_mm = began.distance_mm(end) if began and end else 0
    covered = in_paces(troops.world.ground, straight_mm if marched_mm is None else marched_mm)
    pace = (covered - _slack_paces(troops)) / moves

    def faster_than(gait: str) -> bool:
        cell = troops.tables.get(f"march.{record.troops}.{gait}")
        return cell is not None and pace > cell.value

    changes: dict[str, Json] = {}
    if faster_than("trot-walk"):
        changes["trot_minutes"] = record.trot_minutes + troops.minute_in(moves) - troops.now
    elif moves >= 1:
        changes["trot_minutes"] = None
    # A short turn may lie within a move that has been counted, and a long one holds several.
    counted_already = any(troops.moves_ago(minute) == 0 for minute in record.bursts)
    begun = [troops.minute_in(n) for n in range(counted_already, ceil(moves))]
    for burst, steady in BETWEEN_BURSTS.items():
        if f"march.{record.troops}.{burst}" in troops.tables and faster_than(steady):
            changes["bursts"] = [*record.bursts, *begun]
    return [troops.noted(**changes)]


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops = troops_of(case.units, case.world, desk.tables)
    if not troops:
        return {}
    first = troops[0]
    desk.note("Troops", f"{first.name}: {spaced(first.record.troops or '')}", ARTICLE, argument="troops")
    filled: dict[str, Json] = {"troops": first.record.troops, "gait": first.record.gait}
    filled["options"] = options.chosen(case.world.ground)
    if f"burst.{first.record.troops}" in desk.tables and _burst_spent(first):
        desk.note("Remark", "it has had its burst, and must rest from it", desk.tables[f"burst.{first.record.troops}"])
    if first.unit.place is None:
        return filled
    way = route(first, first.start.xy, (case.targets[0].position if case.targets else first.unit.place).xy)
    if not way.length:
        return filled
    worst = next(iter(way.paces))
    desk.note("Distance", f"{number(way.length)} paces from where it began the move", INVENTED, argument="paces")
    desk.note("Ground", f"{spaced(worst)} for {number(way.paces[worst])} paces", INVENTED, argument="ground")
    if way.over_a_bridge:
        desk.note("Defile", "it crosses a bridge", ARTICLE, argument="defile")
    if has_heights(case.world.ground):
        filled["slope"] = slope = _hardest(first, way, "march")
        text = f"{number(abs(slope))}° {'down' if slope < 0 else 'up'}, where the way is hardest"
        desk.note("Slope", text, INVENTED, argument="slope")
        if len(set(way.slopes)) > 1 and given.get("slope") is None:
            filled["slopes"] = list(way.slopes)
    return filled | {"paces": way.length, "ground": worst, "defile": way.over_a_bridge}


def _effects(case: Case, args: March, result: Result, desk: Desk) -> list[WorldEvent]:
    """The gait stands as their order, by which later moves are judged."""
    troops = troops_of(case.units, case.world, desk.tables) if result["possible"] else []
    return [one.noted(gait=args.gait) for one in troops if f"march.{one.record.troops}.{args.gait}" in desk.tables]


MARCH = Procedure("march", "March", March, march, _fill, _effects, takes="unit")
