"""Bridges, barricades and trenches, which are finished as the clock advances."""

from collections.abc import Mapping
from math import ceil

import shapely
from pydantic import Field
from shapely import Point
from shapely.geometry.base import BaseGeometry

from companion.errors import BadInput, Refused
from companion.game.field.geometry import Place
from companion.game.field.units import NEUTRAL, Unit
from companion.game.ruling.arguments import Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import Entered, Left, WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz.figures import amount, counted, exact, plain, spaced
from companion.rules.reisswitz.record import Task, Work
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.survey import in_paces, line, shape
from companion.rules.reisswitz.troops import Troops, combatants, troops_of

PONTOON_BRIDGE, BROKEN_BRIDGE = "pontoon-bridge", "broken-bridge"
"""A work belongs to neither side, so that each knows of it only what its troops have seen."""
WORK_WIDTH_MM = 3.0
SPAN_SOUGHT_PACES = 1000
DOING: dict[Work, str] = {
    "pontoon-bridge": "laying a pontoon bridge",
    "break-bridge": "breaking the bridge",
    "repair-bridge": "repairing the bridge",
    "barricade": "building a barricade",
    "hasty-trench": "digging a hasty trench",
    "trench": "digging a trench",
}


class Engineering(Arguments):
    work: Work = Field(title="Work")
    paces: Positive | None = Field(None, title="A pontoon bridge's length in paces")


def engineering(args: Engineering, desk: Desk) -> Result:
    time, span = desk.tables[f"engineering.{args.work}"], desk.tables["engineering.span-paces"]
    moves = amount(time)
    if args.work == PONTOON_BRIDGE:
        if args.paces is None:
            raise BadInput("A pontoon bridge needs its length. Give `paces`, or face the troops toward the water.")
        spans = ceil(exact(args.paces) / amount(span))
        desk.note("Length", f"{counted(spans, 'span')} of {number(span.value)} paces", span)
        moves *= spans
    minutes = moves * amount(desk.tables["turn.minutes"])
    desk.summary = f"{DOING[args.work].capitalize()} takes {counted(moves, 'move')}, {counted(minutes, 'minute')}"
    desk.note("Result", desk.summary, time)
    return {"moves": plain(moves), "minutes": plain(minutes)}


def _workers(case: Case, desk: Desk) -> list[Troops]:
    workers = combatants(troops_of(case.units, case.world, desk.tables))
    if not workers:
        raise Refused("Work needs troops to do it. Choose a unit.")
    return workers


def _water_ahead(troops: Troops) -> BaseGeometry | None:
    """The nearest stretch of water straight before them."""
    ground, post = troops.world.ground, troops.unit.position
    ahead = line(post.xy, post.shifted(ground.mm(SPAN_SOUGHT_PACES)).xy)
    crossings = [one.shape.intersection(ahead) for one in ground.terrain.touching(ahead, ("water", "stream"))]
    parts = [part for crossing in crossings for part in shapely.get_parts(crossing)]
    return min(parts, key=Point(post.xy).distance, default=None)


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    water = _water_ahead(_workers(case, desk)[0]) if given.get("work") == PONTOON_BRIDGE else None
    if water is None:
        return {}
    paces = in_paces(case.world.ground, water.length) or desk.tables["engineering.span-paces"].value
    desk.note("Water", f"{number(paces)} paces across, straight ahead", INVENTED, argument="paces")
    return {"paces": paces}


def _begin(case: Case, args: Engineering, result: Result, desk: Desk) -> list[WorldEvent]:
    """Each unit entrenches itself, but a bridge is one work."""
    workers = _workers(case, desk)[: 1 if "bridge" in args.work else None]
    events: list[WorldEvent] = []
    for one in workers:
        post, done_at = one.unit.position, one.minute_in(result["moves"])
        paces = args.paces or in_paces(case.world.ground, one.unit.size_mm[0])
        task = Task(work=args.work, done_at=done_at, post=post, site=_site(one, args.work), paces=paces)
        events.append(one.noted(task=task.plain()))
    return [*events, *tell(workers, DOING[args.work])]


def _site(troops: Troops, work: Work) -> Place:
    post = troops.unit.position
    front = post.shifted((troops.unit.size_mm[1] + WORK_WIDTH_MM) / 2)
    if work == PONTOON_BRIDGE:
        spot = _water_ahead(troops)
    elif "bridge" in work:
        reach = shape(troops.unit).buffer(troops.world.ground.mm(troops.tables["route.road-paces"].value))
        bridges = [one.shape for one in troops.world.ground.terrain.touching(reach, ("bridge",))]
        bridges += [shape(unit) for unit in troops.world.on_map() if unit.kind in (PONTOON_BRIDGE, BROKEN_BRIDGE)]
        spot = min(filter(reach.intersects, bridges), key=Point(post.xy).distance, default=None)
    else:
        return front
    return front if spot is None else post.but(x_mm=spot.centroid.x, y_mm=spot.centroid.y)


def carry_on(troops: Troops) -> list[WorldEvent]:
    """Finish the work whose time has come, unless the workers have left it."""
    task, place = troops.record.task, troops.unit.place
    if task is None:
        return []
    if place is None or place.distance_mm(task.post) > troops.tables["map.contact-mm"].value:
        return [troops.noted(task=None), *tell([troops], f"has given up {DOING[task.work]}")]
    if round(troops.now - task.done_at, 6) < 0:
        return []
    return [troops.noted(task=None), *_finished(task, troops), *tell([troops], f"has finished {DOING[task.work]}")]


def _finished(task: Task, troops: Troops) -> list[WorldEvent]:
    world = troops.world
    here = [unit for unit in world.on_map() if shape(unit).distance(Point(task.site.xy)) <= WORK_WIDTH_MM]
    if task.work == "repair-bridge":
        return [Left(unit=unit.id) for unit in here if unit.kind == BROKEN_BRIDGE]
    if task.work == "break-bridge" and (pontoons := [unit for unit in here if unit.kind == PONTOON_BRIDGE]):
        return [Left(unit=unit.id) for unit in pontoons]
    kind = BROKEN_BRIDGE if task.work == "break-bridge" else task.work
    length_mm = WORK_WIDTH_MM if kind == BROKEN_BRIDGE else max(world.ground.mm(task.paces), WORK_WIDTH_MM)
    work = Unit(
        id=world.fresh_id(kind),
        name=spaced(kind).capitalize(),
        side=NEUTRAL,
        kind=kind,
        on_table=False,
        has_eyes=False,
        size_mm=(WORK_WIDTH_MM, length_mm) if kind == PONTOON_BRIDGE else (length_mm, WORK_WIDTH_MM),
        place=task.site,
    )
    return [Entered(unit=work)]


ENGINEERING = Procedure("engineering", "Engineering", Engineering, engineering, _fill, _begin, takes="unit")
