"""Table L: whether troops under fire keep to their task."""

from collections.abc import Mapping

from pydantic import Field

from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.free.marches.routes import halts
from companion.rules.totten.book import spaced
from companion.rules.totten.chances.deciding import Thrown, decide, options
from companion.rules.totten.chances.odds import Side, for_side, side_of
from companion.rules.totten.chances.possibility import Percent, percent_lost
from companion.rules.totten.forces.casualties import Changes, tell
from companion.rules.totten.forces.morale import one_worse
from companion.rules.totten.forces.troops import with_men


class Duration(Thrown):
    lost: Percent = Field(title="Strength lost, per cent")
    side: Side = Field("blue", title="Side under fire")


def odds_of_keeping_on(percent: float, tables: Tables) -> str | None:
    """None if they have lost too few to waver."""
    reached = [row for row in tables["duration.under-fire"].value if row["percent"] <= percent]
    return str(max(reached, key=lambda row: row["percent"])["odds"]) if reached else None


def duration(args: Duration, desk: Desk) -> Result:
    odds = odds_of_keeping_on(args.lost, desk.tables)
    text = f"{odds} that they keep to their task" if odds else "too few for a throw"
    desk.note("Table L", f"{number(args.lost)}% lost: {text}", desk.tables["duration.under-fire"])
    keeps_on = odds is None or decide([for_side(args.side, odds)], args, desk)["winner"] == args.side
    desk.summary = "They keep to their task" if keeps_on else "They give up their task"
    return {"odds": odds, "keeps_on": keeps_on}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops = with_men(case.units, case.world, desk.tables, "unit")
    lost = percent_lost(troops)
    desk.note("Losses", f"{number(lost)}% of their full strength", INVENTED.but(source="the troops' record"), "lost")
    return options(case, given, desk) | {"lost": lost, "side": side_of(troops[0].side)}


def _effects(case: Case, args: Duration, result: Result, desk: Desk) -> list[WorldEvent]:
    troops, changes = with_men(case.units, case.world, desk.tables, "unit"), Changes(case.world, desk.tables)
    changes.add(*(one.noted(tested_turn=case.world.clock.turn) for one in troops))
    if result["keeps_on"]:
        return changes.events
    for one in troops:
        state = one_worse(one.record.morale)
        desk.note("Morale", f"{one.name} stops, and is {spaced(state)}", INVENTED)
        changes.add(one.noted(morale=state, rested=None, task=None))
    changes.add(*halts(case.world, (one.unit for one in troops), desk))
    return [*changes.events, *tell(troops, "brought to a stand by the enemy's fire")]


DURATION = Procedure("duration", "Keeping on under fire", Duration, duration, _fill, _effects, "unit")
