"""The map's scale, the blocks in the box, and the spread of the dice."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import BY_THE_UMPIRE, Result, number
from companion.game.truth.world import METRES_A_PACE
from companion.game.values import Json
from companion.rules.reisswitz.figures import DERIVED, amount, counted, exact, plain, spaced, written

MM_A_METRE = 1000
FACTS = {
    "half-battalion": {"men": "men.infantry", "frontage": "frontage.full", "depth": "frontage.depth"},
    "squadron": {"men": "men.cavalry"},
    "half-battery": {"guns": "guns.half-battery"},
    "platoon": {"men": "men.platoon"},
}


class Scale(Arguments):
    paces: Amount = Field(title="Paces")
    scale: Positive | None = Field(None, title="Scale, one to", description="Without it, the scale of 1824.")


def scale(args: Scale, desk: Desk) -> Result:
    usual = desk.tables["map.scale"]
    one_to = amount(usual) if args.scale is None else exact(args.scale)
    metres = exact(args.paces) * exact(METRES_A_PACE)
    mm = metres * MM_A_METRE / one_to
    desk.note("Scale", f"1:{number(float(one_to))}", usual if args.scale is None else BY_THE_UMPIRE)
    desk.summary = f"{counted(args.paces, 'pace')}: {number(float(metres))} m, {number(float(mm))} mm on the map"
    desk.note("Result", f"{desk.summary} (a pace is {METRES_A_PACE} m)", DERIVED)
    return {"metres": plain(metres), "mm": plain(mm)}


def _fill_scale(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    return {"scale": case.world.ground.scale}


class Box(Arguments):
    unit: Literal["half-battalion", "squadron", "half-battery", "platoon", "pioneers", "pontoon-train"] = Field(
        title="Block"
    )


def block(args: Box, desk: Desk) -> Result:
    result: Result = dict.fromkeys(("men", "guns", "frontage", "depth", "per_side"))
    for key, name in (FACTS.get(args.unit, {}) | {"per_side": f"box.{args.unit}"}).items():
        if figure := desk.tables.get(name):
            result[key] = figure.value
            desk.note(key.replace("_", " ").capitalize(), number(figure.value), figure)
    desk.summary = f"{spaced(args.unit).capitalize()}: " + ", ".join(
        f"{step.label.lower()} {step.text}" for step in desk.working
    )
    return result


class Spread(Arguments):
    effect: Literal["good", "bad"] = Field(title="Effect")
    best: Amount = Field(title="The best score, with good effect")


def spread(args: Spread, desk: Desk) -> Result:
    figure = desk.tables[f"spread.{args.effect}"]
    shares = sorted(map(exact, figure.value), reverse=True)
    scores = [share * exact(args.best) for share in shares]
    mean = sum(scores, Fraction(0)) / len(scores)
    desk.note("Shares", " ".join(map(written, shares)), figure)
    desk.summary = f"{' '.join(number(float(score)) for score in scores)}; mean {number(float(mean))}"
    desk.note("Result", desk.summary, figure)
    return {"scores": [plain(score) for score in scores], "mean": plain(mean)}


SCALE = Procedure("scale", "Paces on the map", Scale, scale, _fill_scale)
BLOCK = Procedure("block", "What a block stands for", Box, block)
SPREAD = Procedure("spread", "Spread of a die", Spread, spread)
