"""Which positions are light, solid and fortified defences."""

from typing import Literal, get_args

from pydantic import Field

from companion.game.ruling.arguments import Arguments, Many, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.rules.reisswitz.figures import ARTICLE, counted, spaced
from companion.rules.reisswitz.position import STRENGTHS, Defences

Light = Literal["wood", "hedge", "village", "ditched-road", "small-bridge", "ford"]
Solid = Literal["solid-village", "deep-hedge", "town-wall", "hasty-trench", "wet-ditch", "defile", "long-bridge"]
Fortified = Literal["strengthened-village", "defensive-wall", "trench", "barricade"]
CLASSES: dict[str, Defences] = {
    position: strength
    for strength, positions in zip(STRENGTHS[1:], (Light, Solid, Fortified), strict=True)
    for position in get_args(positions)
}


def of_slope(degrees: float, tables: Tables) -> Defences:
    light, solid, fortified = tables["defences.degrees"].value
    return (
        "fortified" if degrees > fortified else "solid" if degrees > solid else "light" if degrees >= light else "none"
    )


def stronger(one: Defences, other: Defences) -> Defences:
    return max(one, other, key=STRENGTHS.index)


class Position(Arguments):
    position: Many[Light | Solid | Fortified] = Field((), title="The defender holds")
    slope: Number = Field(0, title="Slope in degrees, up to the defender")


def defences(args: Position, desk: Desk) -> Result:
    strength = of_slope(args.slope, desk.tables)
    desk.note("Slope", f"{number(args.slope)}°: {strength}", desk.tables["defences.degrees"])
    for position in args.position:
        desk.note("Position", f"{spaced(position)}: {CLASSES[position]}", ARTICLE)
        strength = stronger(strength, CLASSES[position])
    if strength == "none":
        desk.summary = "No defences"
        return {"defences": strength, "steps": 0}
    steps = desk.tables[f"steps.against.{strength}"]
    desk.summary = f"{strength.capitalize()} defences: {counted(int(steps.value), 'step')} to the defender"
    desk.note("Result", desk.summary, steps)
    return {"defences": strength, "steps": int(steps.value)}


DEFENCES = Procedure("defences", "Strength of defences", Position, defences)
