"""What holds troops up: changes of formation, limbering, and rallying after a forest or a village."""

from typing import Literal, Self

from pydantic import Field, model_validator

from companion.errors import Refused
from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Result
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.free.marches.routes import HALTED_UNTIL
from companion.rules.livermore.forces.record import Formation, Posture
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, combatants
from companion.rules.livermore.forces.words import counted, tell
from companion.rules.livermore.movement.swimming import set_out
from companion.rules.livermore.sources import ARTICLE

Drill = Literal["dismount", "mount", "unlimber", "limber", "limbers-away", "limbers-up"]
DRILLS: dict[Drill, tuple[str, str | None, dict[str, Json]]] = {
    "dismount": ("cavalry", "dismount", {"dismounted": True}),
    "mount": ("cavalry", "dismount", {"dismounted": None}),
    "unlimber": ("artillery", "limber", {"limbered": None}),
    "limber": ("artillery", "limber", {"limbered": True, "limbers_away": None}),
    "limbers-away": ("artillery", None, {"limbers_away": True}),
    "limbers-up": ("artillery", None, {"limbers_away": None}),
}
"""The arm that does each, its delay, and what it changes."""


def delayed(troops: Troops, minutes: float, **attrs: Json) -> list[WorldEvent]:
    """One delay follows another."""
    record = troops.record
    busy = troops.minutes_until(record.busy_until) + minutes
    halted = troops.minutes_until(troops.unit.attrs.get(HALTED_UNTIL)) + minutes
    times = {"busy_until": troops.now + busy, HALTED_UNTIL: troops.now + halted} if minutes else {}
    return recorded(troops, **times, **attrs)


def after_a_forest(minutes_in_it: float, tables: Tables) -> float:
    """The article goes by the forest's density and extent, for which the time spent in it stands."""
    limits = tables["delay.forest"].value
    return float(min(max(minutes_in_it, limits["least"]), limits["most"]))


def _troops(case: Case, desk: Desk) -> list[Troops]:
    if troops := combatants(case.units, case.world, desk.tables):
        return troops
    raise Refused("That is for infantry, cavalry or guns. Choose some.")


class Change(Arguments):
    formation: Formation | None = Field(None, title="Formation")
    posture: Posture | None = Field(None, title="Posture at the halt")
    drill: Drill | None = Field(None, title="Horses and guns")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.formation or self.posture or self.drill):
            raise ValueError("give `formation`, `posture` or `drill`")
        return self


def change(args: Change, desk: Desk) -> Result:
    minutes = 0.0
    for name, delay in ((args.formation, "formation"), (args.drill, args.drill and DRILLS[args.drill][1])):
        if name and delay:
            needs = desk.tables[f"delay.{delay}"]
            desk.note(name.replace("-", " ").capitalize(), counted(needs.value, "minute"), needs)
            minutes += needs.value
    desk.summary = f"The change takes {counted(minutes, 'minute') if minutes else 'no time'}"
    desk.note("Result", desk.summary, ARTICLE)
    return {"minutes": minutes}


def _changed(case: Case, args: Change, result: Result, desk: Desk) -> list[WorldEvent]:
    troops, attrs = _troops(case, desk), args.model_dump(exclude_none=True, exclude={"drill"})
    if args.drill:
        arm, _, changes = DRILLS[args.drill]
        troops, attrs = [one for one in troops if one.arm == arm], attrs | changes
        if not troops:
            raise Refused(f"That drill is for {arm}. Choose such troops.")
    return [event for one in troops for event in delayed(one, result["minutes"], **attrs)]


class Delay(Arguments):
    cause: Literal["forest", "village", "swimming"] = Field(title="Rally or wait after")
    minutes: Amount = Field(0, le=1440, title="Minutes in the forest, or scores of the sword for a river")


def delay(args: Delay, desk: Desk) -> Result:
    by = desk.tables.get(f"delay.{args.cause}")
    minutes = (
        args.minutes
        if by is None
        else after_a_forest(args.minutes, desk.tables)
        if args.cause == "forest"
        else by.value
    )
    desk.summary = f"Held up for {counted(minutes, 'minute')}"
    desk.note(args.cause.capitalize(), desk.summary, by or BY_THE_UMPIRE)
    return {"minutes": minutes}


def _held_up(case: Case, args: Delay, result: Result, desk: Desk) -> list[WorldEvent]:
    troops = _troops(case, desk)
    doing = "making ready to swim" if args.cause == "swimming" else f"rallying after the {args.cause}"
    events = [event for one in troops for event in delayed(one, result["minutes"])]
    if args.cause == "swimming":
        events += set_out([one.after(events) for one in troops], desk)
    return [*events, *tell(troops, doing)]


FORMATION = Procedure("formation", "Formation", Change, change, effects=_changed, takes="unit")
DELAY = Procedure("delay", "Delay", Delay, delay, effects=_held_up, takes="unit")
