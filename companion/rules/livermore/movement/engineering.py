"""Table X: field works and bridges, which are finished as the clock advances."""

import math
from collections.abc import Mapping

import shapely
from pydantic import Field
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from companion.errors import BadInput, Refused
from companion.game.field.geometry import Place
from companion.game.field.units import NEUTRAL, Unit
from companion.game.proposing.proposals import BY_HAND
from companion.game.ruling.arguments import Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.pairing import outline
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import Entered, Left, WorldEvent
from companion.game.values import Json
from companion.rules.livermore.forces.position import mm_of
from companion.rules.livermore.forces.record import Job, Work
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, combatants
from companion.rules.livermore.forces.words import counted, tell
from companion.rules.livermore.movement.going import BROKEN_BRIDGE, PONTOON_BRIDGE

WORK_WIDTH_MM = 3.0
BRIDGE_SOUGHT_YARDS = 500
DOING: dict[Work, str] = {
    "shelter-trench": "digging a shelter trench",
    "breastwork": "throwing up a breastwork",
    "abatis": "making an abatis",
    "gun-pit": "digging a gun pit",
    "loopholes": "loopholing a house",
    "pontoon-bridge": "laying a pontoon bridge",
    "destroy-bridge": "destroying a bridge",
}


class Engineering(Arguments):
    work: Work = Field(title="Work")
    companies: Positive = Field(1, title="Companies on each work")
    yards: Positive | None = Field(None, title="A pontoon bridge's length in yards")


def engineering(args: Engineering, desk: Desk) -> Result:
    time, span = desk.tables[f"engineering.{args.work}"], desk.tables["engineering.span-yards"]
    minutes = time.value / args.companies
    if args.work == PONTOON_BRIDGE:
        if args.yards is None:
            raise BadInput("A pontoon bridge needs its length. Give `yards`, or face the troops toward the water.")
        spans = math.ceil(args.yards / span.value)
        desk.note("Length", f"{counted(spans, 'span')} of {number(span.value)} yards", span)
        minutes *= spans
    desk.summary = f"{DOING[args.work].capitalize()} takes {counted(minutes, 'minute')}"
    desk.note("Result", f"{desk.summary}, for {counted(args.companies, 'company', 'companies')}", time)
    return {"minutes": minutes}


def _workers(case: Case, desk: Desk) -> list[Troops]:
    if workers := [one for one in combatants(case.units, case.world, desk.tables) if one.can_fight]:
        return workers
    raise Refused("Work needs troops on the map that are in action. Choose some.")


def _water_ahead(troops: Troops) -> BaseGeometry | None:
    ground, post = troops.world.ground, troops.unit.position
    ahead = LineString([post.xy, post.shifted(mm_of(BRIDGE_SOUGHT_YARDS, ground)).xy])
    crossings = [one.shape.intersection(ahead) for one in ground.terrain.touching(ahead, ("water", "stream"))]
    return min(shapely.get_parts(crossings), key=Point(post.xy).distance) if crossings else None


def _bridge_at_hand(troops: Troops) -> BaseGeometry | None:
    here = Point(troops.unit.position.xy)
    reach = here.buffer(mm_of(BRIDGE_SOUGHT_YARDS, troops.world.ground))
    bridges = [one.shape for one in troops.world.ground.terrain.touching(reach, ("bridge",))]
    bridges += [outline(one.position, one.size_mm) for one in troops.world.on_map() if one.kind == PONTOON_BRIDGE]
    return min(filter(reach.intersects, bridges), key=here.distance, default=None)


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    """Each company entrenches its own front, but all can work on one bridge."""
    workers, work = _workers(case, desk), str(given.get("work"))
    filled: dict[str, Json] = {"companies": sum(one.companies for one in workers) if "bridge" in work else 1}
    if work == PONTOON_BRIDGE and (water := _water_ahead(workers[0])):
        filled["yards"] = round(case.world.ground.yards(water.length)) or desk.tables["engineering.span-yards"].value
        desk.note("Water", f"{number(filled['yards'])} yards across, straight ahead", INVENTED, "yards")
    return filled


def _begin(case: Case, args: Engineering, result: Result, desk: Desk) -> list[WorldEvent]:
    workers, events = _workers(case, desk), list[WorldEvent]()
    for one in workers[:1] if "bridge" in args.work else workers:
        post, yards = one.unit.position, args.yards or case.world.ground.yards(one.unit.size_mm[0])
        site, done_at = _site(one, args.work), one.now + result["minutes"]
        job = Job(work=args.work, begun=one.now, done_at=done_at, post=post, site=site, yards=yards)
        events += recorded(one, work=job.plain())
    return [*events, *tell(workers, DOING[args.work])]


def _site(troops: Troops, work: Work) -> Place:
    post = troops.unit.position
    spot = _water_ahead(troops) if work == PONTOON_BRIDGE else _bridge_at_hand(troops) if "bridge" in work else None
    if spot is None:
        return post.shifted((troops.unit.size_mm[1] + WORK_WIDTH_MM) / 2)
    return post.but(x_mm=spot.centroid.x, y_mm=spot.centroid.y)


def carry_on(troops: Troops) -> list[WorldEvent]:
    """Finishes the work whose time has come, unless the workers have left it."""
    job, place = troops.record.work, troops.unit.place
    if job is None:
        return []
    if place is None or place.distance_mm(job.post) > BY_HAND[0]:
        return [*recorded(troops, work=None), *tell([troops], f"has given up {DOING[job.work]}")]
    if troops.minutes_until(job.done_at):
        return []
    return [*recorded(troops, work=None), *_finished(job, troops), *tell([troops], f"has finished {DOING[job.work]}")]


def _finished(job: Job, troops: Troops) -> list[WorldEvent]:
    world, kind = troops.world, BROKEN_BRIDGE if job.work == "destroy-bridge" else job.work
    pontoons = [one for one in world.on_map() if one.kind == PONTOON_BRIDGE and one.position.distance_mm(job.site) < 1]
    if kind == BROKEN_BRIDGE and pontoons:
        return [Left(unit=one.id) for one in pontoons]
    length_mm = WORK_WIDTH_MM if kind == BROKEN_BRIDGE else max(mm_of(job.yards, world.ground), WORK_WIDTH_MM)
    size_mm = (WORK_WIDTH_MM, length_mm) if kind == PONTOON_BRIDGE else (length_mm, WORK_WIDTH_MM)
    # A work belongs to neither side, so that each knows of it only what its troops have seen.
    work = Unit(id=world.fresh_id(kind), name=kind.replace("-", " ").capitalize(), side=NEUTRAL, kind=kind)
    return [Entered(unit=work.but(on_table=False, has_eyes=False, size_mm=size_mm, place=job.site))]


ENGINEERING = Procedure("engineering", "Engineers", Engineering, engineering, _fill, _begin, "unit")
