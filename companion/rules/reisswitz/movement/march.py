"""The march table: paces a move by troops, gait, ground and slope."""

from fractions import Fraction
from math import ceil
from typing import Annotated, Literal

from pydantic import Field, field_validator

from companion.game.field.relief import MOST_STRETCHES
from companion.game.ruling.arguments import HIDDEN, MORE, Amount, Arguments, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import BY_THE_UMPIRE, INVENTED, Provenance, Result, number
from companion.rules.reisswitz.figures import ARTICLE, DERIVED, amount, counted, exact, plain, spaced, written
from companion.rules.reisswitz.muster import ROWS, spelt
from companion.rules.reisswitz.options import Options
from companion.rules.reisswitz.record import Gait, Row
from companion.rules.reisswitz.troops import MOUNTED

Going = Literal["open", "light-wood", "dense-wood", "swamp", "water"]

FOOT = frozenset({"infantry", "skirmishers", "foot-patrol"})
IN_DENSE_WOOD = frozenset({"officer", "skirmishers", "foot-patrol", "mounted-patrol"})
BETWEEN_BURSTS: dict[Gait, Gait] = {"run": "action", "gallop": "trot"}
_NO_TIME = dict.fromkeys(("moves", "minutes", "exact_moves"))


class March(Arguments):
    troops: Row = Field(title="Troops")
    gait: Gait = Field("march", title="Gait")
    paces: Amount | None = Field(None, title="Paces to cover")
    ground: Going = Field("open", title="Ground")
    slope: Number = Field(0, title="Slope in degrees, up positive")
    slopes: Annotated[tuple[Number, ...], Field(max_length=MOST_STRETCHES)] = Field(
        (), title="The slope of each equal stretch, if they differ", json_schema_extra=HIDDEN
    )
    defile: bool = Field(False, title="Through a defile", description="A narrow road, a bridge or a gate.")
    rate: Amount | None = Field(None, title="The umpire's own rate, in paces a move", json_schema_extra=MORE)
    options: Options = ()

    @field_validator("troops", mode="before")
    @classmethod
    def _by_any_name(cls, name: object) -> object:
        return ROWS.get(spelt(name), name) if isinstance(name, str) else name


def march(args: March, desk: Desk) -> Result:
    gait = "march" if args.defile else args.gait
    if args.defile:
        desk.note("Defile", "passed at a walk, in column, which lengthens on a long march", ARTICLE)
    rate = rate_of(args, gait, desk)
    if not rate:
        desk.summary = "Not possible"
        return {"possible": False, "rate": 0, "burst": None, **_NO_TIME}
    result: Result = {"possible": True, "rate": plain(rate), "burst": None, **_NO_TIME}
    desk.summary = f"{counted(rate, 'pace')} a move"
    fast, cycle, slow = 1, 1, rate
    if gait in BETWEEN_BURSTS and args.rate is None:
        fast, cycle = burst_of(args.troops, desk.tables)
        result["burst"] = f"{fast}/{cycle}"
        desk.summary += f", {counted(fast, 'move')} in {cycle}"
        desk.note("Burst", f"{counted(fast, 'move')} in {cycle}", desk.tables[f"burst.{args.troops}"])
        desk.note("Burst", f"between bursts, at `{BETWEEN_BURSTS[gait]}`", INVENTED)
        slow = rate_of(args, BETWEEN_BURSTS[gait], desk)
    if args.paces is None:
        return result
    exact_moves = _moves(exact(args.paces) * _eased(args, gait, rate, desk), fast, rate, cycle - fast, slow)
    moves = ceil(exact_moves)
    minutes = moves * amount(desk.tables["turn.minutes"])
    time = f"{counted(args.paces, 'pace')} in {counted(moves, 'move')}, {counted(minutes, 'minute')}"
    desk.note("Result", time, DERIVED)
    desk.summary += f": {time}"
    return result | {"moves": moves, "minutes": plain(minutes), "exact_moves": plain(exact_moves)}


def _eased(args: March, gait: Gait, rate: Fraction, desk: Desk) -> Fraction:
    """The share of the time that is needed, if some stretches are easier than the slope that gave the rate."""
    rates = {one: max(rate_of(args.but(slope=one), gait, Desk(desk.tables)), rate) for one in set(args.slopes)}
    if not (easier := sum(rates[one] > rate for one in args.slopes)):
        return Fraction(1)
    paces = round((args.paces or 0) * easier / len(args.slopes))
    desk.note("Slope", f"{counted(paces, 'pace')} of the way are easier, and are timed at their own rate", INVENTED)
    desk.summary += " at the steepest"
    return sum((rate / rates[one] for one in args.slopes), Fraction(0)) / len(args.slopes)


def burst_of(troops: str, tables: Tables) -> tuple[int, int]:
    """So many moves in so many."""
    fast, cycle = map(int, tables[f"burst.{troops}"].value)
    return fast, max(fast, cycle)


def rate_of(args: March, gait: Gait, desk: Desk) -> Fraction:
    """Paces a move, or 0 if it cannot be done."""
    if args.rate is not None:
        desk.note("Rate", f"{counted(args.rate, 'pace')} a move, whatever the ground", BY_THE_UMPIRE)
        return exact(args.rate)
    slow_patrol = (args.troops, gait) == ("foot-patrol", "march") and "slow-patrols" in args.options
    cell = desk.tables.get(f"march.{args.troops}.{'slow' if slow_patrol else gait}")
    if cell is None:
        desk.note("Rate", f"the table has no `{gait}` for {spaced(args.troops)}", ARTICLE)
        return Fraction(0)
    desk.note("Rate", f"{spaced(args.troops)} at `{gait}`: {counted(cell.value, 'pace')} a move", cell)
    if args.ground in ("swamp", "water") or (args.ground == "dense-wood" and args.troops not in IN_DENSE_WOOD):
        desk.note("Ground", f"{spaced(args.ground)} stops {spaced(args.troops)}", ARTICLE)
        return Fraction(0)
    rate = amount(cell)
    if args.slope:
        share, by = _slope(args, gait, desk.tables)
        desk.note("Slope", f"{number(args.slope)}°: " + (f"× {written(share)}" if share else "too steep"), by)
        rate *= share
    if most := _wood(args, gait, desk.tables):
        desk.note("Ground", f"{spaced(args.ground)}: at most {counted(most.value, 'pace')}", most)
        rate = min(rate, amount(most))
    return rate


def _slope(args: March, gait: Gait, tables: Tables) -> tuple[Fraction, Provenance]:
    degrees, (level, *rows) = abs(args.slope), tables["slope.degrees"].value
    in_the_book = (args.troops, gait) == ("infantry", "march") and (args.slope > 0 or degrees < level)
    shares = tables[f"slope.{'infantry' if in_the_book else 'others'}"]
    if degrees < level:
        return Fraction(1), shares
    if args.slope < 0 and args.troops in FOOT and degrees <= tables["slope.downhill"].value:
        return Fraction(1), tables["slope.downhill"]
    for row, (steepest, share) in enumerate(zip(rows, shares.value, strict=True)):
        if degrees <= steepest:
            between_rows = row > 0 and degrees < steepest
            return exact(share), INVENTED if between_rows and shares.mark != INVENTED.mark else shares
    cliff = tables["slope.cliff"]
    return amount(cliff) if args.troops == "skirmishers" else Fraction(0), cliff


def _wood(args: March, gait: Gait, tables: Tables) -> Figure | None:
    if args.ground != "light-wood":
        return tables["wood.dense"] if args.ground == "dense-wood" else None
    if (args.troops, gait) == ("infantry", "march"):
        return tables["wood.light.infantry"]
    return tables["wood.light." + ("foot" if args.troops in FOOT else "horse" if args.troops in MOUNTED else "wheels")]


def _moves(paces: Fraction, fast_moves: int, fast: Fraction, slow_moves: int, slow: Fraction) -> Fraction:
    """Moves to cover the paces, beginning with a burst."""
    cycles, rest = divmod(paces, fast_moves * fast + slow_moves * slow)
    in_burst = min(rest, fast_moves * fast)
    return cycles * (fast_moves + slow_moves) + in_burst / fast + (rest - in_burst) / slow
