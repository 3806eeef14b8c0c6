"""Table G: the time that messages and works take."""

import math
from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.units import NEUTRAL, Unit
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import Entered, WorldEvent
from companion.game.values import Json
from companion.rules.free.marches.routes import halts
from companion.rules.totten.book import counted, spaced
from companion.rules.totten.forces.casualties import tell
from companion.rules.totten.forces.record import Task, Work
from companion.rules.totten.forces.survey import PACES_A_YARD, PONTOON_BRIDGE, mm_of
from companion.rules.totten.forces.troops import Troops, with_men

MEANS = ("courier", "signal", "telegram")
WORKS: tuple[Work, ...] = ("shelter-trench", "breastwork", "bridge")
WORK_WIDTH_MM = 3.0


class Time(Arguments):
    task: Literal[Work, "unlimber", "courier", "signal", "telegram"] = Field(title="Task")
    yards: Amount | None = Field(None, title="Yards", description="Of a bridge, or of a courier's ride.")


def ride(paces: float, means: str, desk: Desk) -> float:
    speaking, rate = desk.tables["courier.speaking-paces"], desk.tables["courier.paces-a-minute"]
    if paces <= speaking.value:
        desk.note("Headquarters", "they are together, and may speak", speaking)
        return 0
    if means != "courier":
        return _fixed(means, desk)
    yards, a_minute = (number(round(one / PACES_A_YARD)) for one in (paces, rate.value))
    desk.note("Table G", f"a courier rides {yards} yards, at {a_minute} a minute", rate)
    return math.ceil(round(paces / float(rate.value), 6))


def _fixed(task: str, desk: Desk) -> float:
    figure = desk.tables[f"time.{task}"]
    desk.note("Table G", f"{spaced(task)}: {counted(figure.value, 'minute')}", figure)
    minutes: float = figure.value
    return minutes


def time(args: Time, desk: Desk) -> Result:
    if args.task in ("bridge", "courier") and not args.yards:
        raise BadInput(f"The time of a {args.task} goes by its length. Give `yards`.")
    if args.task == "courier":
        minutes = ride((args.yards or 0) * PACES_A_YARD, args.task, desk)
    else:
        minutes = _fixed(args.task, desk)
    if args.task == "bridge":
        length = desk.tables["time.bridge-length-yards"]
        lengths = math.ceil((args.yards or 0) / length.value)
        desk.note("Length", f"{counted(lengths, 'length')} of {number(length.value)} yards", length)
        minutes *= lengths
    desk.summary = f"{spaced(args.task).capitalize()}: {counted(minutes, 'minute')}"
    return {"minutes": minutes}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    guns = all(
        one.arm == "artillery" and one.record.limbered for one in with_men(case.units, case.world, desk.tables, "unit")
    )
    return {"task": "unlimber" if guns else "shelter-trench"}


def _begin(case: Case, args: Time, result: Result, desk: Desk) -> list[WorldEvent]:
    """Each piece entrenches itself, but a bridge is one work. Guns unlimber by themselves when they halt."""
    work = next((one for one in WORKS if one == args.task), None)
    workers = with_men(case.units, case.world, desk.tables, "unit")[: 1 if work == "bridge" else None]
    halted = halts(case.world, (one.unit for one in workers), desk) if args.task not in MEANS else []
    if work is None:
        return halted
    done_at = case.world.clock.minute + result["minutes"]
    tasks = (Task(work=work, done_at=done_at, post=one.unit.position, yards=args.yards or 0) for one in workers)
    begun = (one.noted(task=task) for one, task in zip(workers, tasks, strict=True))
    return [*halted, *begun, *tell(workers, f"at work on a {spaced(work)}")]


def carry_on(troops: Troops, minute: float) -> list[WorldEvent]:
    """Finishes the work whose time has come, unless the workers have left it."""
    task, place = troops.record.task, troops.unit.place
    if task is None:
        return []
    if place is None or place.distance_mm(task.post) > troops.tables["map.contact-mm"].value:
        return [troops.noted(task=None), *tell([troops], f"has left its {spaced(task.work)} unfinished")]
    if round(minute - task.done_at, 6) < 0:
        return []
    frontage_mm, depth_mm = troops.unit.size_mm
    bridge, span_mm = task.work == "bridge", mm_of(troops.world.ground, task.yards)
    kind, size_mm = (PONTOON_BRIDGE, (WORK_WIDTH_MM, span_mm)) if bridge else (task.work, (frontage_mm, WORK_WIDTH_MM))
    work = Unit(
        id=troops.world.fresh_id(kind),
        name=spaced(kind).capitalize(),
        side=NEUTRAL,
        kind=kind,
        on_table=False,
        has_eyes=False,
        size_mm=size_mm,
        place=task.post.shifted((depth_mm + size_mm[1]) / 2),
    )
    return [troops.noted(task=None), Entered(unit=work), *tell([troops], f"has finished its {spaced(task.work)}")]


TIME = Procedure("time", "Works and messages", Time, time, _fill, _begin, takes="unit")
