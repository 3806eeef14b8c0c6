"""Guns that the enemy has taken."""

from collections.abc import Mapping

from pydantic import Field

from companion.errors import Refused
from companion.game.proposing.stacks import moved
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz.casualties import lost_in_all
from companion.rules.reisswitz.figures import EDITION_J, counted
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.troops import Troops, troops_of


class Retaken(Arguments):
    held: Amount = Field(title="Whole moves that the enemy held them")


def retaken(args: Retaken, desk: Desk) -> Result:
    limit, out = desk.tables["battery.held-moves"], desk.tables["battery.out-moves"]
    for_good = args.held >= limit.value
    desk.summary = "Out for the game" if for_good else f"Out of action for {counted(out.value, 'move')}"
    desk.note("Result", f"held for {counted(args.held, 'move')}: {desk.summary.lower()}", limit if for_good else out)
    return {"out_for_the_game": for_good, "out_moves": None if for_good else out.value}


def pass_time(guns: Troops) -> list[WorldEvent]:
    if guns.record.taken_at is not None and _moves_held(guns) >= guns.tables["battery.held-moves"].value:
        return _lose(guns)
    if guns.record.silent_until is not None and guns.now >= guns.record.silent_until:
        return [guns.noted(silent_until=None), *tell([guns], "fit for action again")]
    return []


def _moves_held(guns: Troops) -> int:
    return 0 if guns.record.taken_at is None else max(guns.moves_ago(guns.record.taken_at) - 1, 0)


def _lose(guns: Troops) -> list[WorldEvent]:
    gone = [guns.noted(taken_at=None, silent_until=None), lost_in_all(guns, guns.full)]
    return [*gone, *moved(guns.world, guns.unit, None), *tell([guns], "the guns are lost for good")]


def _taken(case: Case, desk: Desk) -> list[Troops]:
    chosen = troops_of((*case.units, *case.targets), case.world, desk.tables)
    if guns := [one for one in chosen if one.record.taken_at is not None]:
        return guns
    raise Refused("None of these guns is in the enemy's hands. Choose a battery that he has taken.")


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    guns = _taken(case, desk)[0]
    desk.note("Held", f"{guns.name}, for {counted(_moves_held(guns), 'whole move')}", EDITION_J, argument="held")
    return {"held": _moves_held(guns)}


def _effects(case: Case, args: Retaken, result: Result, desk: Desk) -> list[WorldEvent]:
    taken = _taken(case, desk)
    if result["out_for_the_game"]:
        return [event for guns in taken for event in _lose(guns)]
    silenced = [guns.noted(taken_at=None, silent_until=guns.minute_in(result["out_moves"])) for guns in taken]
    return [*silenced, *tell(taken, "retaken, but out of action for a long while")]


RETAKE = Procedure("retake", "Guns retaken", Retaken, retaken, _fill, _effects, takes="unit")
