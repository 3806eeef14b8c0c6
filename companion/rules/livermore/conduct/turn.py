"""What each step of Table I has for the umpire to do now."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from shapely.ops import nearest_points

from companion.game.field.geometry import Place
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import number
from companion.game.truth.world import World, time_of_day
from companion.game.values import Json
from companion.rules.livermore.charge.fights import fights
from companion.rules.livermore.charge.fill import joins_within
from companion.rules.livermore.conduct.clock import MARCHED, PHASES
from companion.rules.livermore.conduct.deployment import BEYOND, is_beyond_the_limit
from companion.rules.livermore.fire.fill import changes_target
from companion.rules.livermore.fire.line import LineOfFire, arrow_in_force, is_marching_line
from companion.rules.livermore.forces.position import off_the_front_deg
from companion.rules.livermore.forces.troops import Troops, on_the_field
from companion.rules.livermore.forces.words import counted, men, names
from companion.rules.livermore.movement.engineering import DOING

TITLES = {
    "indices": "Lay and check the indices",
    "crises": "Crises and coming fights",
    "fire": "Fire",
    "results": "Results of fire",
    "engineers": "Engineers",
    "movement": "Movement",
    "charges": "Charges",
    "messages": "Messages and the clock",
}
AHEAD_DEG = 60
"""Troops are taken to charge an enemy who lies so near their line of march."""
Task = dict[str, Json]
OPTIONAL: Task = {"optional": True}


def steps(world: World, tables: Tables) -> list[dict[str, Json]]:
    field = on_the_field(world, tables)
    closing = list(_closing(field))
    after_the_results = world.clock.phase in PHASES[PHASES.index("results") + 1 :]
    tasks: dict[str, Iterable[Task]] = {
        "indices": _misplaced(world, tables),
        "crises": _crises(field, closing),
        "fire": _fire(field),
        "results": [*_tests(field), *_replies(field)],
        "engineers": _works(field),
        "movement": _marches(field, closing) if MARCHED not in world.attrs else (),
        "charges": [*_charges(world, field, closing), *(_tests(field) if after_the_results else ())],
    }
    return [{"phase": phase, "title": TITLES[phase], "tasks": list(tasks.get(phase, ()))} for phase in PHASES]


def _task(text: str, units: Sequence[Troops], targets: Sequence[Troops] = (), ruling: str | None = None) -> Task:
    return {"text": text, "units": [one.id for one in units], "targets": [one.id for one in targets], "ruling": ruling}


def _misplaced(world: World, tables: Tables) -> Iterator[Task]:
    for unit in world.on_map():
        if is_beyond_the_limit(world, unit, unit.position):
            yield _task(f"{unit.name} stands {BEYOND}", [Troops(unit, world, tables)])


def _closing(field: Sequence[Troops]) -> Iterator[tuple[Troops, Troops, float]]:
    """Troops that could come to blows in this turn, each with the nearest enemy ahead, or else the nearest."""
    for one in field:
        moves = one.pace is not None or one.id in one.world.began
        if not (moves and one.can_fight and one.arm != "artillery"):
            continue
        enemies = [other for other in field if other.unit.side != one.unit.side and not other.record.dispersed]
        enemies.sort(key=lambda other: other.unit.position.distance_mm(one.unit.position))
        pace = one.tables.get(f"march.{one.arm}.{one.pace}")
        stride = pace.value * one.turn_minutes if pace and MARCHED not in one.world.attrs else 0
        if near := list(_within(joins_within(one).value + stride, one, enemies)):
            enemy, yards = next((pair for pair in near if _makes_for(one, *pair)), near[0])
            yield one, enemy, yards


def _within(reach_yards: float, troops: Troops, nearest_first: Sequence[Troops]) -> Iterator[tuple[Troops, float]]:
    return takewhile(lambda pair: pair[1] <= reach_yards, ((one, troops.yards_to(one)) for one in nearest_first))


def _makes_for(troops: Troops, enemy: Troops, yards: float) -> bool:
    """Their line of march is the way that they have come in this turn, or else the way that they face."""
    if not yards:
        return True
    start, here = troops.world.start_of(troops.unit), troops.unit.position
    heading_deg = here.facing_deg if start.xy == here.xy else start.bearing_deg(here)
    own, his = nearest_points(troops.unit.outline, enemy.unit.outline)
    edge = Place(x_mm=own.x, y_mm=own.y, facing_deg=heading_deg)
    return off_the_front_deg(edge, Place(x_mm=his.x, y_mm=his.y)) <= AHEAD_DEG


def _crises(field: Sequence[Troops], closing: Sequence[tuple[Troops, Troops, float]]) -> Iterator[Task]:
    for one, enemy, yards in closing:
        yield _task(f"{one.name} closes with {enemy.name}, {yards:,.0f} yards off", [one], [enemy])
    threatened = {enemy.id for _, enemy, _ in closing}
    for one in field:
        if one.id in threatened and one.record.score_begun is not None and one.can_fight and not one.test_is_due:
            yield _task(f"A crisis for {one.name}: test it between scores", [one], ruling="dispersal") | OPTIONAL


def _fire(field: Sequence[Troops]) -> Iterator[Task]:
    """Unanswered fire and then exchanges; in each, fire on artillery, by artillery, and the rest."""
    aims = {one.id: arrow.target for one in field if (arrow := arrow_in_force(one)) and one.can_fight}
    lines = [LineOfFire(one, target) for one in field if (target := one.other(aims.get(one.id)))]
    lines.sort(
        key=lambda line: (
            aims.get(line.target.id) == line.firer.id,
            line.target.arm != "artillery",
            line.firer.arm != "artillery",
        )
    )
    for line in lines:
        firer, target = line.firer, line.target
        if changes_target(firer, target):
            yield _task(f"{firer.name} must find the range of {target.name}", [firer], [target], "ranging")
        elif firer.record.fired_in_turn != firer.world.clock.turn and _has_time(firer):
            yield _task(f"{firer.name} on {target.name}, {line.yards:,} yards", [firer], [target], "fire")


def _has_time(firer: Troops) -> bool:
    return firer.minutes_until(firer.record.busy_until) < firer.turn_minutes


def _tests(field: Sequence[Troops]) -> Iterator[Task]:
    for one in field:
        if one.test_is_due:
            yield _task(f"{one.name} has lost {men(one.lost_a_company)} a company", [one], ruling="dispersal")


def _replies(field: Sequence[Troops]) -> Iterator[Task]:
    """Troops under heavy fire nearly always reply, orders or none."""
    for one in field:
        record, turn = one.record, one.world.clock.turn
        silent = record.under_fire_in_turn == turn != record.fired_in_turn and not record.arrow
        able = silent and one.can_fight and one.ammunition and not is_marching_line(one)
        if able and (enemy := one.other(record.fired_on_by)):
            yield _task(f"{one.name} may reply to {enemy.name}", [one], [enemy], "fire") | OPTIONAL


def _works(field: Sequence[Troops]) -> Iterator[Task]:
    for one in field:
        if job := one.record.work:
            done = f"{number(one.now - job.begun)} of {counted(job.done_at - job.begun, 'minute')} done"
            yield _task(f"{one.name} is {DOING[job.work]}: {done}, ready at {time_of_day(job.done_at)}", [one])


def _marches(field: Sequence[Troops], closing: Sequence[tuple[Troops, Troops, float]]) -> Iterator[Task]:
    """Those under fire and about to fight, the others under fire, and the rest."""
    fighting = {one.id for one, _, _ in closing}
    marching = [one for one in field if one.pace is not None]
    for one in sorted(marching, key=lambda one: (not one.is_under_fire, one.id not in fighting)):
        pace = f" at the {one.pace}" if isinstance(one.pace, str) else ""
        doing = f"marches{pace}" if one.is_marching else f"waits until {time_of_day(one.record.busy_until or 0)}"
        yield _task(f"{one.name} {doing}{', under fire' * one.is_under_fire}", [one])


def _charges(world: World, field: Sequence[Troops], closing: Sequence[tuple[Troops, Troops, float]]) -> Iterator[Task]:
    by_id = {one.id: one for one in field}
    # Horsemen who have ridden over skirmishers are still close to them, but have had their charge.
    this_turn = takewhile(lambda ruling: ruling.turn == world.clock.turn, reversed(world.rulings))
    charged = {one for ruling in this_turn if ruling.procedure == "charge" for one in ruling.units}
    fought: set[str] = set()
    for fight in fights(world):
        victors, beaten = ([by_id[one] for one in ids if one in by_id] for ids in (fight.victors, fight.beaten))
        fought.update(fight.victors)
        if victors and beaten:
            sequel = fight.owed[0]
            text = {"melee": "Losses of the melee with", "rout": "Rout of", "pursuit": "Pursuit, if any, of"}[sequel]
            units, targets = (beaten, []) if sequel == "rout" else (victors, beaten)
            task = _task(f"{text} {names(beaten)}", units, targets, sequel)
            yield task | OPTIONAL if sequel == "pursuit" else task
    for one, enemy, yards in closing:
        free = one.id not in charged and fought.isdisjoint((one.id, enemy.id))
        if free and yards <= joins_within(one).value and _has_time(one):
            if not _makes_for(one, enemy, yards):
                yield _task(f"{one.name} passes {enemy.name}, and may charge", [one], [enemy], "charge") | OPTIONAL
                continue
            fought.update((one.id, enemy.id))
            yield _task(f"{one.name} charges {enemy.name}", [one], [enemy], "charge")
