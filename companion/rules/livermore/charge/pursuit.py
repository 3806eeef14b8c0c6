"""What pursuers take, and what it costs them in time."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from companion.game.field.bodies import middle
from companion.game.ruling.arguments import Amount, Arguments, Many, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.livermore.charge.fights import ruled
from companion.rules.livermore.charge.fill import named_parties
from companion.rules.livermore.charge.melee import main_arm
from companion.rules.livermore.forces.casualties import put_out, share_out
from companion.rules.livermore.forces.position import mm_of
from companion.rules.livermore.forces.words import counted, men, tell, told, toll

Arm = Literal["infantry", "cavalry"]


class Pursuit(Arguments):
    pursuers: Arm = Field(title="Pursuers")
    fugitives: Arm = Field(title="Fugitives")
    companies: Positive = Field(title="Companies pursuing")
    minutes: Amount = Field(title="Minutes of pursuit")
    conditions: Many[Literal["obstacle"]] = Field((), alias="with", title="Conditions")


def pursuit(args: Pursuit, desk: Desk) -> Result:
    tables, most = desk.tables, desk.tables["pursuit.most-minutes"]
    minutes, stopped = min(args.minutes, most.value), args.fugitives == "cavalry" and "obstacle" in args.conditions
    desk.note("Time", f"{counted(minutes, 'minute')}, of at most {number(most.value)}", most)
    ridden_down = stopped or (args.pursuers, args.fugitives) == ("cavalry", "infantry")
    rate = tables[
        f"pursuit.{'ridden-down' if ridden_down else 'own-arm' if args.pursuers == args.fugitives else 'outrun'}"
    ]
    casualties = rate.value * args.companies * minutes
    desk.note("Losses", f"{men(rate.value)} a minute for each of {number(args.companies)}: {men(casualties)}", rate)
    rally, fugitives_rally = minutes * tables["pursuit.victors-rally"].value, None
    desk.note("Victors", f"they rally for {counted(rally, 'minute')}", tables["pursuit.victors-rally"])
    if stopped:
        fugitives_rally = minutes * tables["pursuit.stopped-rally"].value
        desk.note("Fugitives", f"they rally for {counted(fugitives_rally, 'minute')}", tables["pursuit.stopped-rally"])
    desk.summary = f"The fugitives lose {men(casualties)}, and the victors rally for {counted(rally, 'minute')}"
    return {
        "minutes": minutes,
        "casualties": casualties,
        "rally_minutes": rally,
        "fugitives_rally_minutes": fugitives_rally,
    }


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    pursuers, fugitives = named_parties(case, desk.tables)
    ground, arm = case.world.ground, main_arm(fugitives)
    here, there = (middle([one.unit for one in party]) for party in (pursuers, fugitives))
    flight_mm = mm_of(desk.tables["march.cavalry.trot"].value, ground)
    ahead = there.but(facing_deg=here.bearing_deg(there)).shifted(flight_mm)
    barred = ground.terrain.along(there.xy, ahead.xy, ("water", "marsh", "wall")) if arm == "cavalry" else []
    if barred:
        desk.note("Obstacle", f"{barred[0].kind} within a minute's flight", INVENTED, "with")
    return {
        "pursuers": main_arm(pursuers),
        "fugitives": arm,
        "companies": sum(one.companies for one in pursuers),
        "minutes": pursuers[0].turn_minutes,
        "with": ["obstacle"] if barred else [],
    }


def _effects(case: Case, args: Pursuit, result: Result, desk: Desk) -> list[WorldEvent]:
    pursuers, fugitives = named_parties(case, desk.tables)
    events, minutes = ruled(case.world, case.targets, "pursuit", case.units), result["minutes"]
    if not minutes:
        return events
    events += share_out(result["casualties"], fugitives, desk)
    for one in pursuers:
        events += put_out(one.after(events), minutes + result["rally_minutes"], 0)
    flight = minutes + (result["fugitives_rally_minutes"] or 0)
    for one in fugitives:
        events += put_out(one.after(events), flight, flight)
    news = [(one, f"pursued, with {toll(one, one.after(events))}") for one in fugitives]
    return [*events, *tell(pursuers, "pursuing, and must then rally"), *told(news)]


PURSUIT = Procedure("pursuit", "Pursuit", Pursuit, pursuit, _fill, _effects, "both")
