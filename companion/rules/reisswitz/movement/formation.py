"""A change of formation."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import MORE, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz.figures import ARTICLE, EDITION_J, spaced
from companion.rules.reisswitz.record import Formation, Row
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.troops import troops_of

AS_BLOCKS = "as-the-blocks-show"
BLOCKS = {
    "line": "two blocks end to end, the long side leading",
    "open-column": "two blocks end to end, the short side leading",
    "double-column": "two blocks with their long sides together",
    "route": "a second pair of blocks on top of two end to end",
    "close-column": "a stack of four is two battalions",
    "mass": "three stacks of four are a brigade",
}
MEASURES = {
    "route": {"width": "route-width", "length": "route-length"},
    "double-column": {"interval": "company-interval"},
}


class Change(Arguments):
    formation: Formation | Literal["as-the-blocks-show"] = Field(title="New formation")
    troops: Row = Field("infantry", title="Troops", json_schema_extra=MORE)


def change(args: Change, desk: Desk) -> Result:
    tables, result = desk.tables, dict[str, Json].fromkeys(("width", "length", "interval"))
    if args.formation in BLOCKS:
        desk.note("Blocks", BLOCKS[args.formation], ARTICLE)
    elif args.formation == "square":
        desk.note("Square", "meets cavalry as a column does", EDITION_J)
    for key, name in MEASURES.get(args.formation, {}).items():
        figure = tables[f"formation.{name}"]
        result[key] = figure.value
        desk.note(key.capitalize(), f"{number(figure.value)} paces", figure)
    rate = tables.get(f"march.{args.troops}.reform") or tables[f"march.{args.troops}.march"]
    desk.summary = f"{spaced(args.formation).capitalize()}: within the move, at {number(rate.value)} paces"
    desk.note("Result", desk.summary, rate)
    return {"formation": args.formation, "rate": rate.value, **result}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops = troops_of(case.units, case.world, desk.tables)
    return {"troops": troops[0].record.troops} if troops else {}


def _effects(case: Case, args: Change, result: Result, desk: Desk) -> list[WorldEvent]:
    troops = [one for one in troops_of(case.units, case.world, desk.tables) if one.arm]
    formation = None if args.formation == AS_BLOCKS else args.formation
    return [
        *(one.noted(formation=formation, deployed_at=one.now) for one in troops),
        *tell(troops, "changing formation"),
    ]


FORMATION = Procedure("formation", "Change formation", Change, change, _fill, _effects, takes="unit")
