"""Tables M to Q: the grade of a fire, and the men that it hits in a minute."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, number
from companion.rules.totten.book import ARTICLE, as_quoted, exact, written
from companion.rules.totten.fire.arguments import Column, Fire, Grade

LETTERS = {"infantry": "M", "gatling": "N", "12-pounder": "O", "3-inch": "P", "hotchkiss": "Q"}
COLUMNS: tuple[Column, ...] = ("left", "middle", "right")
QUOTED_CELLS: set[tuple[object, ...]] = {("infantry", 500, "ineffectual", 13), ("12-pounder", 1500, "heavy", 46)}
QUOTED_THROW = [5, 3, 1]


@dataclass(frozen=True)
class Quality:
    grade: Grade
    effect: str | None = None
    column: Column | None = None


def quality(args: Fire, desk: Desk) -> Quality:
    if args.grade:
        desk.note("Grade", f"{args.grade} fire, as the referee picks", ARTICLE)
        return Quality(args.grade)
    worth = partial(_reading, desk.tables) if args.read == "as-thrown" else None
    faces = desk.dice(3, "Three dice, for the effect, the grade and the column", worth=worth)
    if args.read != "as-thrown":
        faces = sorted(faces, reverse=args.read == "highest-first")
    effect = desk.tables["fire.dice.effect"].value[faces[0] - 1]
    grades = desk.tables[f"fire.dice.{effect}"]
    grade, column = grades.value[faces[1] - 1], desk.tables["fire.dice.column"].value[faces[2] - 1]
    text = f"{faces[0]} is {effect} effect, {faces[1]} {grade} fire, and {faces[2]} the {column} column"
    desk.note("Dice", text, as_quoted(grades, faces == QUOTED_THROW and (grade, column) == ("heavy", "right")))
    return Quality(grade, effect, column)


def _reading(tables: Tables, die: int, face: int) -> int:
    """A digit for each die, the same for faces that read alike. The chances then try 18 throws, not 216."""
    names = (("effect",), ("good", "bad"), ("column",))[die]
    readings = list(zip(*(tables[f"fire.dice.{name}"].value for name in names), strict=True))
    return readings.index(readings[face - 1]) * (1, 10, 100)[die]


def limits_yards(weapon: str, tables: Tables) -> list[float]:
    """The far end of each row, the nearest first."""
    true = tables[f"book.table-{LETTERS[weapon].lower()}"].value
    return sorted([row["yards"] for row in true] or [yards for yards, _ in tables[f"fire.ordinary.{weapon}"].value])


def cell(args: Fire, fire: Quality, desk: Desk) -> Fraction:
    if args.base is not None:
        desk.note("Cell", f"{number(args.base)} men a minute, as read from the book", BY_THE_UMPIRE)
        return exact(args.base)
    tables, label, column = desk.tables, f"Table {LETTERS[args.weapon]}", fire.column or "middle"
    true, ordinary = tables[f"book.table-{LETTERS[args.weapon].lower()}"], tables[f"fire.ordinary.{args.weapon}"]
    limits = limits_yards(args.weapon, tables)
    far = next((limit for limit in limits if (args.range or 0) <= limit), None)
    if far is None:
        text = f"{number(args.range or 0)} yards is beyond {number(max(limits, default=0))}: no effect"
        desk.note(label, text, true if true.value else ordinary)
        return Fraction(0)
    where = f"{fire.grade} fire up to {number(far)} yards, {column} column"
    if true.value:
        men = exact(next(row for row in true.value if row["yards"] == far)[fire.grade][COLUMNS.index(column)])
        desk.note(label, f"{where}: {written(men)} men a minute", true)
        return men
    grades, columns = tables["fire.grades"], tables["fire.columns"]
    parts = dict(ordinary.value)[far], grades.value[fire.grade], columns.value[column]
    men = exact(parts[0]) * exact(parts[1]) * exact(parts[2])
    quoted = column == "middle" and (args.weapon, far, fire.grade, men) in QUOTED_CELLS
    by = next((one for one in (ordinary, grades, columns) if not one.source_key), ordinary)
    desk.note(label, f"{where}: {number(float(men))} men a minute", as_quoted(by, quoted))
    return men
