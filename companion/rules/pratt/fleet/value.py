"""The formula for a ship's value."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from companion.errors import BadInput
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import Result, number
from companion.rules.pratt.fleet.particulars import Guns, Particulars, batteries, in_words, written

Edition = Annotated[
    Literal[1932, 1940], BeforeValidator(lambda given: int(given) if given in ("1932", "1940") else given)
]
Armour = Literal["thicker", "belt", "deck"]


class Valuation(Particulars):
    lost: Guns = Field("", title="Guns knocked out", description="Written as the guns are, such as 3x6.")
    edition: Edition = Field(1932, title="Formula of")
    armour: Armour = Field("thicker", title="The article's “belt or deck”")


def worth(ship: Particulars, edition: int, armour: Armour, desk: Desk) -> tuple[float, float]:
    """The bracket and the value."""
    formula = desk.tables[f"value.{edition}"]
    each, guns = formula.value, batteries(ship.guns)
    terms = {"guns": sum(count * calibre**2 for calibre, count in guns.items()), "tubes": each["tube"] * ship.tubes}
    if edition == 1932:
        hull = {"thicker": max(ship.belt, ship.deck), "belt": ship.belt, "deck": ship.deck}[armour]
        if ship.belt and ship.deck:
            desk.note("Belt or deck", f"the {armour}, {number(hull)} inches", formula.but(mark="derived"))
        terms |= {"mines": each["mine"] * ship.mines, "armour": each["hull"] * hull**2}
        speed = ship.speed
    else:
        mine, pace = desk.tables["value.1940-mine"], desk.tables["value.1940-speed"]
        if ship.mines:
            desk.note("Mines", f"{number(mine.value)} each", mine)
        terms |= {"mines": mine.value * ship.mines, "armour": each["belt"] * ship.belt**2 + each["deck"] * ship.deck**2}
        speed = ship.speed * pace.value["times"] + pace.value["plus"]
        desk.note("Speed", f"{number(ship.speed)} knots count as {number(speed)}", pace)
    terms |= {"gun positions": each["turret"] * ship.turret**2, "aircraft": each["aircraft"] * ship.aircraft}
    bracket = round(sum(terms.values()), 9)
    total = round(speed * bracket + ship.tons, 6)
    added = " + ".join(f"{name} {number(points)}" for name, points in terms.items() if points) or "nothing"
    desk.note("Bracket", f"{added} = {number(bracket)}", formula)
    desk.note("Value", f"{number(speed)} × {number(bracket)} + {number(ship.tons)} tons = {number(total)}", formula)
    return bracket, total


def value(args: Valuation, desk: Desk) -> Result:
    guns, lost = batteries(args.guns), batteries(args.lost)
    if any(count > guns.get(calibre, 0) for calibre, count in lost.items()):
        raise BadInput(f"She cannot lose {in_words(lost)}: her guns are {in_words(guns)}. Mend `lost` or `guns`.")
    bracket, whole = worth(args, args.edition, args.armour, desk)
    left = whole
    if lost:
        desk.note("Valued again", f"without {in_words(lost)}", desk.tables["value.1932"])
        rest = written({calibre: count - lost.get(calibre, 0) for calibre, count in guns.items()})
        bracket, left = worth(args.but(guns=rest), args.edition, args.armour, desk)
    desk.summary = f"She is worth {left:,.0f}" + (f", and has lost {whole - left:,.0f}." if lost else ".")
    return {"bracket": bracket, "value": left, "lost_value": round(whole - left, 6)}


VALUE = Procedure("value", "A ship's value", Valuation, value)
