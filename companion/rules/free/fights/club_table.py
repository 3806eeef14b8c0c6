"""A club's own tables: kept in the game, and ruled by like any table of a rule book."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from pydantic import Field, StringConstraints

from companion.errors import BadInput, CompanionError, Refused
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Verdict
from companion.game.ruling.arguments import HIDDEN, Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.pairing import range_paces
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import HOUSE_RULE, Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Provenance, Result, number
from companion.game.seats import Right
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import METRES_A_PACE, World
from companion.game.values import Json, hint, parse
from companion.rules.free.fights.consequences import Consequences, result_of
from companion.rules.free.fights.ledger import ONLOOKERS, Ledger
from companion.rules.free.fights.outcome import PACES, Distance, in_words, read_outcomes
from companion.rules.free.fights.sheet import Column, Sheet, read_sheet

KEPT = "club_tables"
"""Attribute of the game: each table by its name."""
PASTED = "pasted"
"""Beside a kept table: its text, for him to edit."""
MOST_TABLES = 20
LONGEST_TEXT = 50_000
BY_THE_CLUB = Provenance.model_validate(HOUSE_RULE)
_FOR_GUNS = re.compile(r"\b(?:guns?|artillery|cannon|batter(?:y|ies))\b", re.IGNORECASE)

Pasted = Annotated[str, Field(max_length=LONGEST_TEXT)]


class KeepTable(Command):
    """Keeps a table, in place of any of that name. With no text it drops the table."""

    type, right = "club-table", Right.JUDGE
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)] | None = None
    text: Pasted | None = None


def keep_table(world: World, command: KeepTable) -> Verdict:
    kept = dict(world.attrs.get(KEPT, {}))
    if command.text is None:
        name = _find(command.name or "", list(kept), "table")
        del kept[name]
        return Verdict(f"dropping of the table {name}", [AttributesSet(unit=None, attrs={KEPT: kept or None})])
    sheet = _worded_in(world.ground.distance, read_sheet(command.text))
    name = (
        command.name or sheet.title or next(f"Table {n}" for n in range(1, MOST_TABLES + 2) if f"Table {n}" not in kept)
    )
    name = next((one for one in kept if one.casefold() == name.casefold()), name)
    kept[name] = sheet.but(title=name).plain() | {PASTED: command.text}
    if len(kept) > MOST_TABLES:
        raise Refused(f"A game keeps at most {MOST_TABLES} tables. Drop one first.")
    return Verdict(f"table {name}", [AttributesSet(unit=None, attrs={KEPT: kept})])


def _worded_in(distance: Distance, sheet: Sheet) -> Sheet:
    def column(one: Column) -> Column:
        return one.but(cells=tuple(cell.but(does=in_words(read_outcomes(cell.does), distance)) for cell in one.cells))

    return sheet.but(columns=tuple(map(column, sheet.columns)))


class LookUp(Arguments):
    table: str | None = Field(None, title="Table", max_length=100)
    column: str | None = Field(None, title="Column", max_length=200)
    modifier: int = Field(0, ge=-100, le=100, title="Add to the throw")
    range: Amount | None = Field(None, title="Range in paces", description="It chooses among columns that are ranges.")
    text: Pasted | None = Field(None, title="A table that the game does not keep", json_schema_extra=HIDDEN)
    sheet: Sheet | None = Field(None, title="The kept table's column", json_schema_extra=HIDDEN)


def look_up(args: LookUp, desk: Desk, distance: Distance = PACES) -> Result:
    sheet = args.sheet if args.text is None else read_sheet(args.text)
    if sheet is None or not sheet.throws or any(len(one.cells) != len(sheet.throws) for one in sheet.columns):
        raise BadInput("There is no table to rule by. Paste one under Tables, or give its `text`.")
    column, dice = _column(sheet, args, distance), sheet.dice
    desk.note("Table", f"{sheet.title or 'The club'}: {column.name}, {dice.name}", BY_THE_CLUB)
    faces = desk.dice(dice.count, f"{sheet.title or column.name}: {dice.name}", dice.sides, worth=lambda _, face: face)
    total = sum(faces) + args.modifier
    if args.modifier:
        desk.note("Modifier", f"{sum(faces)} {args.modifier:+} = {total}", BY_THE_UMPIRE)
    # A modifier may carry the throw off either end.
    cell = column.cells[max(sum(low <= total for low, _ in sheet.throws) - 1, 0)]
    desk.summary = cell.text or "No effect"
    outcomes = read_outcomes(cell.does)
    does = in_words(outcomes, distance) or "nothing to record"
    desk.note("Result", f"{total} reads {cell.text!r}: {does}", BY_THE_CLUB)
    return {"column": column.name, "throw": total, "text": cell.text, **result_of(outcomes)}


def _column(sheet: Sheet, args: LookUp, distance: Distance = PACES) -> Column:
    by_name = {one.name: one for one in sheet.columns}
    if args.column is not None:
        return by_name[_find(args.column, list(by_name), "column")]
    if args.range is not None and (reach := _reach_of(sheet)):
        if args.range > reach:
            given, most = (_length(one, distance) for one in (args.range, reach))
            raise Refused(f"{given} {distance[0]} is beyond the table's {most}. Choose a column.")
        return min(
            (one for one in sheet.columns if one.paces and one.paces >= args.range), key=lambda one: one.paces or 0
        )
    if len(by_name) != 1:
        raise BadInput(f"Choose a column: {', '.join(by_name)}.")
    return sheet.columns[0]


def _length(paces: float, distance: Distance) -> str:
    return number(round(paces * METRES_A_PACE / distance[1], 1))


def _find(name: str, names: Sequence[str], what: str) -> str:
    found = next((one for one in names if one.casefold() == name.strip().casefold()), None)
    if found is None:
        raise BadInput(f"There is no {what} {name[:40]!r}; {hint(name, list(names))}")
    return found


def _sheet(kept: Mapping[str, Json]) -> Sheet:
    return Sheet.model_validate({key: value for key, value in kept.items() if key != PASTED})


def _reach_of(sheet: Sheet) -> float:
    return max((one.paces or 0 for one in sheet.columns), default=0)


def _name_for(unit: Unit | None, kept: Mapping[str, Json], given: str | None) -> str:
    """Unless one is named: a table with ranges, and for guns one that has them in its name."""
    guns = unit is not None and unit.kind == "artillery"

    def suits(name: str) -> tuple[bool, bool]:
        return any(one["paces"] for one in kept[name]["columns"]), bool(_FOR_GUNS.search(name)) == guns

    return max(kept, key=suits) if given is None else _find(given, list(kept), "table")


def _fill(ledger: type[Ledger], case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    args, kept = parse(LookUp, dict(given), "The ruling `table`"), case.world.attrs.get(KEPT, {})
    filled: dict[str, Json] = {}
    sheet = None if args.text is None else read_sheet(args.text)
    if kept and not sheet:
        filled["table"] = _name_for(next(iter(case.units), None), kept, args.table)
        sheet = _sheet(kept[filled["table"]])
    if sheet and _reach_of(sheet) and case.units and case.targets:
        filled["range"] = range_paces(case.world.ground, case.units, case.targets)
        distance = case.world.ground.distance
        far = f"{_length(filled['range'], distance)} {distance[0]}"
        desk.note("Range", f"{far}, from the middle of the front", BY_THE_CLUB, "range")
        if beaten := [one for one in case.units if ledger(case.world, desk.tables).is_beaten(one)]:
            desk.hindrance(f"{beaten[0].name} is beaten, and has not rallied", BY_THE_UMPIRE)
    if sheet and "table" in filled:
        # The ruling keeps the one column that it uses, so that it stands although the table is replaced.
        with suppress(CompanionError):  # The ruling itself says what is wrong, so that its form can still be shown.
            column = _column(sheet, args.but(range=filled.get("range") if args.range is None else args.range))
            filled["column"], sheet = column.name, sheet.but(columns=(column,))
        filled["sheet"] = sheet.plain()
    return filled


def _reach(case: Case, given: Mapping[str, Json], tables: Tables) -> dict[str, float]:
    kept, named = case.world.attrs.get(KEPT, {}), parse(LookUp, dict(given), "The ruling `table`").table
    reaches = {name: _reach_of(_sheet(one)) for name, one in kept.items()}
    armed = (one for one in case.units if kept and one.has_eyes and one.kind not in (*ONLOOKERS, "cavalry"))
    return {one.id: paces for one in armed if (paces := reaches[_name_for(one, kept, named)])}


def procedure(ledger: type[Ledger], distance: Distance = PACES) -> Procedure[LookUp]:
    then = Consequences(ledger)
    return Procedure(
        *(
            "table",
            "Club table",
            LookUp,
            partial(look_up, distance=distance),
            partial(_fill, ledger),
            then.effects,
            "both",
        ),
        reports=then.reports,
        reach=_reach,
        alike=("table", "column"),
        reads_the_game=True,
    )
