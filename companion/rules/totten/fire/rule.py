"""Fire: the cell times the multipliers, in exact fractions, and rounded once at the end."""

import math
from collections.abc import Sequence
from fractions import Fraction

from companion.errors import BadInput
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import BY_THE_UMPIRE, INVENTED, Result, number
from companion.rules.totten.apparatus import sound
from companion.rules.totten.book import ARTICLE, as_quoted, counted, exact, nearest, plain, written
from companion.rules.totten.fire.arguments import Fire
from companion.rules.totten.fire.cells import cell, quality
from companion.rules.totten.fire.multipliers import Multiplier, multipliers
from companion.rules.totten.forces.casualties import killed_of

LARGEST_MULTIPLIER = 10**30
NOTHING: Result = dict.fromkeys(("grade", "effect", "column", "base", "multiplier", "exact", "horses"))


def fire(args: Fire, desk: Desk) -> Result:
    if args.casualties is not None:
        desk.note("Decree", f"{number(args.casualties)}, in place of the tables and dice", BY_THE_UMPIRE)
        return NOTHING | _casualties(nearest(exact(args.casualties)), None, hits_horses(args), desk)
    steps = multipliers(args, desk.tables)
    for one in steps:
        desk.note(one.head, f"{one.name} × {written(one.times)}", one.by)
    times = math.prod((one.times for one in steps), start=Fraction(1))
    if times > LARGEST_MULTIPLIER:
        raise BadInput("Those multipliers come to more than any field could hold. Give fewer, or smaller ones.")
    graded = quality(args, desk)
    base = cell(args, graded, desk)
    product = base * times
    text = f"{number(float(base))} × {written(times)} = {number(float(product))}, or {nearest(product)}"
    desk.note("Product", text, INVENTED if product.denominator == 2 else ARTICLE)
    if product and steps:
        sound(float(base), [float(one.times) for one in steps], desk)
    return {
        "grade": graded.grade,
        "effect": graded.effect,
        "column": graded.column,
        "base": plain(base),
        "multiplier": plain(times),
        "exact": plain(product),
        **_casualties(nearest(product), _horses(base, steps, desk), hits_horses(args), desk),
    }


def hits_horses(args: Fire) -> bool:
    return "horses" in args.conditions or 7 in args.cases


def _horses(base: Fraction, steps: Sequence[Multiplier], desk: Desk) -> int | None:
    """A battery's are worked out apart from its men, with their own case in place of the cannoneers'."""
    names = [one.name for one in steps]
    if "cannoneers" not in names or "horses" in names:
        return None
    figure = desk.tables["multiplier.horses"]
    times = math.prod(exact(figure.value) if one.name == "cannoneers" else one.times for one in steps)
    horses = nearest(base * times)
    text = f"with {figure.value} for the cannoneers' case, {number(float(base))} × {written(Fraction(times))}: {horses}"
    desk.note("Horses", text, figure)
    return horses


def _casualties(hit: int, horses: int | None, of_horses: bool, desk: Desk) -> Result:
    killed = killed_of(hit, desk.tables)
    desk.note(
        "Casualties",
        f"{killed} killed and {hit - killed} wounded",
        as_quoted(desk.tables["fire.killed"], hit in (7, 8)),
    )
    who = counted(hit, "horse") if of_horses else counted(hit, "man", "men")
    desk.outcome = who + (f" and {counted(horses, 'horse')}" if horses else "")
    desk.summary = f"{desk.outcome} hit" if hit or horses else "No loss"
    desk.amount = hit, "horses" if of_horses else "men"
    return {"casualties": hit, "killed": killed, "wounded": hit - killed, "horses": horses}
