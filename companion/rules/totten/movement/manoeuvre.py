"""Table F: how far troops go on the field, by the book and on the map."""

import math
from collections.abc import Mapping
from typing import Literal

from pydantic import Field
from shapely import LineString, Point, union_all

from companion.errors import BadInput
from companion.game.field.geometry import Place
from companion.game.field.relief import steepest_deg
from companion.game.field.terrain import XY
from companion.game.ruling.arguments import Amount, Arguments, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.game.values import Json
from companion.rules.totten.book import exact, plain, spaced, written
from companion.rules.totten.forces.strength import teams_of
from companion.rules.totten.forces.survey import PONTOON_BRIDGE, YARDS_A_MILE, mm_of, things
from companion.rules.totten.forces.troops import Troops, strongest, troops_of, turn_minutes
from companion.rules.totten.movement import slope

Marcher = Literal["infantry", "cavalry", "artillery", "horse-artillery"]
GAITS = ("march", "double", "trot", "gallop")


class March(Arguments):
    troops: Marcher = Field(title="Troops")
    gait: Literal["march", "walk", "double", "trot", "gallop"] = Field("march", title="Gait")
    minutes: Amount = Field(1, title="Minutes")
    slope: Number = Field(0, title="Slope in degrees", ge=-90, le=90)


def march(args: March, desk: Desk) -> Result:
    gait = "march" if args.gait == "walk" else args.gait
    if not (figure := desk.tables.get(f"manoeuvre.{args.troops}.{gait}")):
        others = ", ".join(_gaits(args.troops, desk.tables))
        raise BadInput(f"Table F has no {gait} for {spaced(args.troops)}. Choose from {others}.")
    desk.note("Table F", f"{spaced(args.troops)} at the {args.gait}: {number(figure.value)} yards a minute", figure)
    arm: slope.Climber = "artillery" if args.troops == "horse-artillery" else args.troops
    if (times := slope.speed(arm, args.slope, desk.tables)) != 1:
        by = desk.tables["slope.speed" if times else f"slope.{arm}"]
        desk.note("Table D", f"on {number(abs(args.slope))}°, × {written(times)}", by)
    rate = exact(figure.value) * times
    yards = plain(rate * exact(args.minutes))
    desk.summary = f"{number(yards)} yards in {number(args.minutes)} min" if times else "The slope is too steep"
    return {"possible": bool(times), "rate": plain(rate), "yards": yards}


def _gaits(marcher: str, tables: Tables) -> list[str]:
    return [gait for gait in GAITS if f"manoeuvre.{marcher}.{gait}" in tables]


def _marcher(troops: Troops) -> str:
    horsed = troops.arm == "artillery" and troops.record.troops == "horse-artillery"
    return "horse-artillery" if horsed else slope.climber(troops)


def gaits(troops: Troops) -> list[str]:
    return [] if troops.arm is None else ["march"] if troops.arm == "train" else _gaits(_marcher(troops), troops.tables)


def yards_a_minute(troops: Troops, gait: str, start: XY, end: XY) -> float:
    if gait not in gaits(troops) or obstacle(troops, start, end):
        return 0
    if troops.arm == "train":
        level = troops.tables["journey.train"].value["hour"] * YARDS_A_MILE / 60
    else:
        level = troops.tables[f"manoeuvre.{_marcher(troops)}.{gait}"].value
    return float(
        level * slope.speed(slope.climber(troops), steepest_deg(troops.world.ground, start, end), troops.tables)
    )


def obstacle(troops: Troops, start: XY, end: XY) -> str | None:
    if troops.arm == "artillery" and not teams_of(troops).mobile:
        return "has too few horses to move"
    degrees = steepest_deg(troops.world.ground, start, end)
    if not slope.speed(slope.climber(troops), degrees, troops.tables):
        return f"cannot move on a slope of {number(degrees)}°"
    return "crosses water with no bridge" if _wades(troops, start, end) else None


def _wades(troops: Troops, start: XY, end: XY) -> bool:
    ground, track = troops.world.ground, Point(start) if start == end else LineString([start, end])
    if not (waters := ground.terrain.touching(track, ("water",))):
        return False
    beside_mm = mm_of(ground, troops.tables["map.beside-yards"].value)
    ways = [way.shape for way in ground.terrain.touching(track.buffer(beside_mm), ("road", "bridge"))]
    dry = union_all([way.buffer(beside_mm) for way in (*ways, *things(troops.world, (PONTOON_BRIDGE,)))])
    return any(water.shape.intersection(track).difference(dry).length > 0 for water in waters)


def remark(troops: Troops, end: Place) -> str | None:
    """What Table D and the troops' state say of a move by hand."""
    start, tables = troops.world.start_of(troops.unit), troops.tables
    if troops.arm is None or math.dist(start.xy, end.xy) <= tables["map.contact-mm"].value:
        return None
    degrees = steepest_deg(troops.world.ground, start.xy, end.xy)
    if troops.arm == "infantry" and not troops.skirmishing and tables["slope.formed"].value < degrees:
        steep = f"can only skirmish on a slope of {number(degrees)}°"
    elif troops.mounted and degrees > tables["slope.cavalry-in-order"].value:
        steep = f"loses its order on a slope of {number(degrees)}°"
    else:
        steep = None
    attempt = troops.record.attempt
    failed = attempt and attempt.turn == troops.world.clock.turn and not attempt.succeeded
    state = "is fighting hand to hand" if troops.record.fight else "has failed its throw" if failed else None
    return obstacle(troops, start.xy, end.xy) or state or steep


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    one = strongest(troops_of(case.units or case.targets, case.world, desk.tables))
    return slope.fill(case, given, desk) | {"troops": _marcher(one), "minutes": turn_minutes(case.world, desk.tables)}


MARCH = Procedure("march", "Manoeuvre", March, march, _fill, takes="unit")
