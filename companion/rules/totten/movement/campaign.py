"""Off the field: the unit of time, the depth of columns (Table C) and marches (Table E)."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.values import Json
from companion.rules.totten.book import counted
from companion.rules.totten.forces.survey import YARDS_A_MILE, nearest_enemies
from companion.rules.totten.forces.troops import Troops, troops_of

MEN_IN_THE_TABLE = 100
SPANS: dict[float, str] = {1440: "the day", 60: "the hour", 1: "the minute"}


class Interval(Arguments):
    miles: Amount = Field(title="Miles from the action")


def unit_of_time(miles: float, tables: Tables) -> float:
    beyond: list[float] = [row["minutes"] for row in tables["interval"].value if miles > row["miles"]]
    return max(beyond or [tables["turn.minutes"].value])


def interval(args: Interval, desk: Desk) -> Result:
    minutes = unit_of_time(args.miles, desk.tables)
    desk.summary = "They move by " + SPANS.get(minutes, f"{number(minutes)} minutes")
    desk.note("Unit of time", f"at {number(args.miles)} miles, {counted(minutes, 'minute')}", desk.tables["interval"])
    return {"minutes": minutes}


def miles_apart(troops: Sequence[Troops], of: Sequence[str] = ()) -> float | None:
    """From any of these units, or else from any at all, to the nearest enemy."""
    nearest = nearest_enemies([one for one in troops if one.fights])
    gaps = [yards for unit_id, (_, yards) in nearest.items() if unit_id in of or not of]
    return round(min(gaps) / YARDS_A_MILE, 3) if gaps else None


def _fill_interval(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    miles = miles_apart(troops_of(case.world.on_map(), case.world, desk.tables), [one.id for one in case.units])
    if miles is None:
        return {}
    desk.note("Distance", f"{number(miles)} miles to the nearest enemy", INVENTED.but(caveat="from the map"), "miles")
    return {"miles": miles}


class Column(Arguments):
    infantry: Amount = Field(0, title="Infantry, men")
    cavalry: Amount = Field(0, title="Cavalry, men")
    batteries: Amount = Field(0, title="Batteries")
    wagons: Amount = Field(0, title="Wagons")


def column(args: Column, desk: Desk) -> Result:
    yards = 0.0
    for name, count, each in (
        ("infantry", args.infantry, MEN_IN_THE_TABLE),
        ("cavalry", args.cavalry, MEN_IN_THE_TABLE),
        ("battery", args.batteries, 1),
        ("wagon", args.wagons, 1),
    ):
        figure = desk.tables[f"column.{name}"]
        yards += (depth := figure.value * count / each)
        desk.note(
            "Table C", f"{name}: {number(count)} at {number(figure.value)} yards for {each}, {number(depth)}", figure
        )
    desk.summary = f"The column is {number(yards)} yards deep"
    return {"yards": yards}


def _fill_column(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops, whole = troops_of(case.units, case.world, desk.tables), desk.tables["battery.guns"].value
    return {
        **{arm: sum(one.left for one in troops if one.arm == arm) for arm in ("infantry", "cavalry")},
        "batteries": sum(one.guns / whole for one in troops if one.arm == "artillery"),
        "wagons": sum(one.arm == "train" and one.unit.kind != "caisson" for one in troops),
    }


class Journey(Arguments):
    troops: Literal["infantry", "cavalry", "artillery", "mixed", "train"] = Field(title="Troops")
    miles: Amount | None = Field(None, title="Miles to go")
    forced: bool = Field(False, title="A forced march")


def journey(args: Journey, desk: Desk) -> Result:
    figure, forced = desk.tables[f"journey.{args.troops}"], desk.tables["journey.forced"]
    hour, day = (figure.value[span] * (forced.value if args.forced else 1) for span in ("hour", "day"))
    desk.note("Table E", f"{number(figure.value['hour'])} miles an hour, {number(figure.value['day'])} a day", figure)
    if args.forced:
        desk.note("Forced", f"× {number(forced.value)}", forced)
    desk.summary = f"{number(hour)} miles an hour, and {number(day)} a day"
    hours = days = None
    if args.miles is not None:
        hours, days = args.miles / hour, math.ceil(round(args.miles / day, 9))
        desk.summary = f"{number(hours)} hours on the road" + (f", over {days} days" if days > 1 else "")
    return {"miles_an_hour": hour, "miles_a_day": day, "hours": hours, "days": days}


def _fill_journey(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    arms = {one.arm for one in troops_of(case.units, case.world, desk.tables) if one.arm}
    return {"troops": arms.pop() if len(arms) == 1 else "mixed"}


INTERVAL = Procedure("interval", "Unit of time", Interval, interval, _fill_interval, reads_the_game=True)
COLUMN = Procedure("column", "Depth of column", Column, column, _fill_column, takes="unit")
JOURNEY = Procedure("journey", "Route march", Journey, journey, _fill_journey, takes="unit")
