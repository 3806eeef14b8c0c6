"""Prisoners: taken, guarded and freed."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from pydantic import Field

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruling.arguments import HIDDEN, MORE, Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import Placed, WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz.casualties import exchange, later, lost_in_all, suffer
from companion.rules.reisswitz.figures import (
    ARTICLE,
    EDITION_J,
    amount,
    counted,
    exact,
    plain,
    spaced,
    written,
)
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.survey import gap_paces, in_contact, nearest
from companion.rules.reisswitz.troops import Troops, combatants, troops_of, with_stacks


class Capture(Arguments):
    cause: Literal["surrounded", "front-and-rear", "defile", "obstacle"] = Field("surrounded", title="They are caught")
    moves: Amount = Field(1, title="Moves at the obstacle")
    men: Amount = Field(0, title="Men of the beaten troops")
    guns: Amount = Field(0, title="Their guns", json_schema_extra=MORE)
    taken: Amount = Field(0, title="Men already taken from them", json_schema_extra=MORE)
    escort: Amount | None = Field(None, title="Men to guard them", json_schema_extra=MORE)


def capture(args: Capture, desk: Desk) -> Result:
    guard, prisoners = desk.tables["prisoners.guard"], exact(args.men)
    if args.cause == "obstacle":
        share = desk.tables["prisoners.obstacle"]
        prisoners = min((prisoners + exact(args.taken)) * amount(share) * exact(args.moves), prisoners)
        desk.note("Obstacle", f"{written(amount(share))} of them in each of {counted(args.moves, 'move')}", share)
    else:
        desk.note("Cause", f"{spaced(args.cause)}: all are taken", ARTICLE)
    if args.escort is not None and prisoners * amount(guard) > exact(args.escort):
        prisoners = exact(args.escort) / amount(guard)
        desk.note("Guard", f"{counted(args.escort, 'man', 'men')} can hold only {number(float(prisoners))}", INVENTED)
    desk.summary = f"{counted(prisoners, 'prisoner')}, who need a guard of {number(float(prisoners * amount(guard)))}"
    desk.note("Result", desk.summary, guard)
    if args.guns:
        desk.note("Result", f"{counted(args.guns, 'gun')} lost at once", EDITION_J)
        desk.summary += f"; {counted(args.guns, 'gun')}"
    return {"prisoners": plain(prisoners), "guard": plain(prisoners * amount(guard)), "guns": args.guns or None}


def _parties(case: Case, desk: Desk) -> tuple[list[Troops], list[Troops], list[Troops]]:
    """The captors, and the men and the guns that they have caught."""
    captors = [one for one in combatants(troops_of(case.units, case.world, desk.tables)) if one.arm != "artillery"]
    caught = with_stacks(case.targets, case.world, desk.tables)
    if not captors or not caught:
        raise Refused("Choose the captors, who must not be guns, and then the beaten troops as their target.")
    return captors, [one for one in caught if one.arm != "artillery"], [one for one in caught if one.arm == "artillery"]


def _left(troops: list[Troops]) -> Fraction:
    return sum((one.left for one in troops), Fraction(0))


def _fill_capture(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    captors, men, guns = _parties(case, desk)
    held = [unit.attrs.get("prisoners", {}) for unit in case.world.units.values()]
    taken = sum((exact(prisoners.get(one.unit.id, 0)) for prisoners in held for one in men), Fraction(0))
    desk.note("Caught", counted(_left(men), "man", "men"), ARTICLE, argument="men")
    for one in men:
        if one.arm and one.record.beaten is None:
            desk.note("Remark", f"{one.name} has not been beaten", ARTICLE)
    return {
        "men": plain(_left(men)),
        "guns": plain(_left(guns)),
        "taken": plain(taken),
        "escort": plain(_left(captors)),
    }


def _take(case: Case, args: Capture, result: Result, desk: Desk) -> list[WorldEvent]:
    captors, men, guns = _parties(case, desk)
    events: list[WorldEvent] = []
    guard, held = captors[0], dict(captors[0].record.prisoners or {})
    for group, count in ((men, result["prisoners"]), (guns, result["guns"] or 0)):
        share = min(exact(count) / _left(group), Fraction(1)) if _left(group) else Fraction(0)
        losers = [one for one in group if share * one.left]
        events += [event for one in losers for event in suffer(one, share * one.left, desk)]
        events += tell(losers, "taken by the enemy" if share == 1 else "many have been taken by the enemy")
        if group is men:
            held |= {one.unit.id: plain(exact(held.get(one.unit.id, 0)) + share * one.left) for one in losers}
    return [*events, guard.noted(prisoners=held or None), *tell([guard] if events else [], "has made a capture")]


class Rescue(Arguments):
    men: Amount = Field(0, title="Prisoners", json_schema_extra=HIDDEN)


def rescue(args: Rescue, desk: Desk) -> Result:
    desk.summary = f"{counted(args.men, 'prisoner')} freed"
    desk.note("Result", f"{desk.summary} by friends who meet them", ARTICLE)
    return {"freed": args.men}


def _guards(case: Case, desk: Desk) -> list[Troops]:
    guards = [one for one in troops_of(case.targets, case.world, desk.tables) if one.record.prisoners]
    if not guards or not troops_of(case.units, case.world, desk.tables):
        raise Refused("Choose the rescuers, and as their target troops that are guarding prisoners.")
    return guards


def _fill_rescue(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    guards = _guards(case, desk)
    for guard in (one for one in guards if one.unit.place):
        rescuer = nearest(guard, troops_of(case.units, case.world, desk.tables))
        if not in_contact(guard, rescuer):
            desk.note("Remark", f"{rescuer.name} is still {number(gap_paces(guard, rescuer))} paces off", INVENTED)
    return {"men": sum(men for guard in guards for men in (guard.record.prisoners or {}).values())}


def _free(case: Case, args: Rescue, result: Result, desk: Desk) -> list[WorldEvent]:
    events: list[WorldEvent] = []
    for guard in _guards(case, desk):
        for unit_id, men in (guard.record.prisoners or {}).items():
            if unit := case.world.units.get(unit_id):  # The umpire may have disbanded it.
                events += _return(later(guard.other(unit), events), exact(men), case.units[0])
        events += [guard.noted(prisoners=None), *tell([guard], "the prisoners have been lost")]
    return events


def _return(troops: Troops, men: Fraction, rescuer: Unit) -> list[WorldEvent]:
    """A unit that was off the map, and is fit again, forms behind its rescuers."""
    events: list[WorldEvent] = [lost_in_all(troops, max(troops.lost - men, Fraction(0)))]
    whole = later(troops, events)
    if whole.piece != "removed":
        events += exchange(whole)
        if troops.unit.place is None:
            behind_mm = rescuer.size_mm[1] + troops.unit.size_mm[1]
            events.append(Placed(unit=troops.unit.id, place=rescuer.position.shifted(-behind_mm)))
    return [*events, *tell([troops], "the men who were taken are free")]


PRISONERS = Procedure("prisoners", "Take prisoners", Capture, capture, _fill_capture, _take, takes="both")
RESCUE = Procedure("rescue", "Free prisoners", Rescue, rescue, _fill_rescue, _free, takes="both")
