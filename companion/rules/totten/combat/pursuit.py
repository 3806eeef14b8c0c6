"""The fruits of a victory by three or more, if the victor pursues."""

from collections.abc import Mapping

from pydantic import Field

from companion.game.proposing.stacks import moved
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.totten.book import counted, exact, nearest
from companion.rules.totten.forces.casualties import Changes, shares, tell, whole
from companion.rules.totten.forces.troops import troops_of, with_men

LEAST_EXCESS = 3


class Pursuit(Arguments):
    excess: int = Field(ge=LEAST_EXCESS, le=100, title="Excess by which they were beaten")
    men: Amount = Field(title="Men who run")


def row_for(excess: int, tables: Tables) -> dict[str, Json]:
    rows: list[dict[str, Json]] = tables["melee.pursuit"].value
    return rows[min(max(excess - LEAST_EXCESS, 0), len(rows) - 1)]


def pursuit(args: Pursuit, desk: Desk) -> Result:
    row, figure = row_for(args.excess, desk.tables), desk.tables["melee.pursuit"]
    taken = nearest(exact(args.men) * exact(row["taken"]))
    fate = "surrendered" if exact(row["taken"]) == 1 else row["rest"]
    desk.summary = f"All {taken} surrender" if fate == "surrendered" else f"{taken} are taken, and the rest {fate}"
    desk.note("Table T", f"at an excess of {args.excess}, {row['taken']} of {number(args.men)} are taken", figure)
    re_forms = f", and re-forms for {number(row['re-forms'])}" if row["re-forms"] else ""
    desk.note("Victor", f"pursues for up to {counted(row['minutes'], 'minute')}{re_forms}", figure)
    return {"captured": taken, "fate": fate, "minutes": row["minutes"], "re_form_minutes": row["re-forms"]}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    running = with_men(case.targets, case.world, desk.tables, "target")
    flights = [one.record.flight for one in running if one.record.flight]
    if len(flights) < len(running):
        desk.hindrance("not all of them are running from a fight", desk.tables["melee.pursuit"])
    excess = max([LEAST_EXCESS, *(one.excess for one in flights)])
    return {"men": sum(one.left for one in running), "excess": excess}


def _effects(case: Case, args: Pursuit, result: Result, desk: Desk) -> list[WorldEvent]:
    running, changes = with_men(case.targets, case.world, desk.tables, "target"), Changes(case.world, desk.tables)
    strengths = [one.left for one in running]
    for one, taken in zip(running, shares(min(result["captured"], sum(strengths)), strengths), strict=True):
        captured, lost = whole(one.record.captured + taken), whole(one.record.lost + taken)
        changes.add(one.noted(captured=captured, lost=lost, flight=None, morale="routed", rested=None))
        if result["fate"] == "routed":
            changes.remove_if_spent(one, desk)
        elif one.unit.place:
            changes.add(*moved(changes.world, changes.now(one).unit, None))
    victors = [one for one in troops_of(case.units, case.world, desk.tables) if one.fights]
    if result["re_form_minutes"]:
        until = case.world.clock.minute + result["minutes"] + result["re_form_minutes"]
        changes.add(*(one.noted(no_attack_until=until) for one in victors))
    fate = "has surrendered" if result["fate"] == "surrendered" else f"pursued and {result['fate']}, with men taken"
    return [*changes.events, *tell(running, fate), *tell(victors, "in pursuit, and taking prisoners")]


PURSUIT = Procedure("pursuit", "Pursuit", Pursuit, pursuit, _fill, _effects, "both")
