"""Rulings that only read the apparatus: the peg, an index, a block's scores, a load, a house."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field, model_validator

from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Result, number
from companion.game.values import Json
from companion.rules.livermore.board import Factors, Hole, Peg, figure, printed, value_at
from companion.rules.livermore.forces.record import Rate, Weapon
from companion.rules.livermore.forces.strength import efficiency_of, scores_of
from companion.rules.livermore.forces.troops import combatants, load_of
from companion.rules.livermore.forces.words import counted, men


class Pegging(Arguments):
    start: Positive | None = Field(None, title="Number")
    hole: Hole | None = Field(None, title="Its hole")
    factors: Factors = ()

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if (self.start is None) == (self.hole is None):
            raise ValueError("give just one of `start` and `hole`")
        return self


def peg(args: Pegging, desk: Desk) -> Result:
    tables, hole = desk.tables, args.hole or 0
    if args.start is None:
        black = Peg(desk, hole, value_at(hole, tables), "Start", "as given", printed(hole, tables))
    else:
        black = Peg.at_number(desk, args.start, "Start", figure(args.start), tables["board.holes-a-tenfold"])
    start_hole, steps = black.hole, black.multiply_by_own(args.factors)
    value = black.read("Result")
    desk.summary = f"Hole {black.hole} reads {figure(value)}; exactly {figure(black.exact)}"
    return {
        "start_hole": start_hole,
        "steps": steps,
        "hole": black.hole,
        "value": value,
        "exact": black.exact,
        "moves": black.moves,
    }


class Index(Arguments):
    kind: Literal["sword", "long-sword", "arrow"] = Field(title="Index")
    scores: Amount = Field(title="Scores in view")
    rate: Rate = Field("common", title="Rate of fire")


def spending(rate: str, tables: Tables) -> float:
    """The minutes of common fire that one minute at this rate uses up."""
    return float(tables[f"rate.{rate}"].value / tables["rate.common"].value)


def index(args: Index, desk: Desk) -> Result:
    tables = desk.tables
    minutes = args.scores * tables["index.minutes"].value
    if args.kind == "arrow":
        rounds, minutes = minutes * tables["rate.common"].value, minutes / spending(args.rate, tables)
        desk.summary = f"{counted(rounds, 'round')}: {counted(minutes, 'minute')} of {args.rate} fire"
        desk.note("Arrow", desk.summary, tables["index.minutes"])
        return {"minutes": minutes, "yards": None, "rounds": rounds}
    yards = args.scores * tables[f"index.{args.kind}"].value
    desk.summary = f"{counted(yards, 'yard')} in {counted(minutes, 'minute')}"
    desk.note("Sword", desk.summary, tables[f"index.{args.kind}"])
    return {"minutes": minutes, "yards": yards, "rounds": None}


class Strength(Arguments):
    lost: Amount = Field(title="Men lost a company")


def strength(args: Strength, desk: Desk) -> Result:
    scores, efficiency = scores_of(args.lost, desk.tables), efficiency_of(args.lost, desk.tables)
    desk.summary = f"{counted(scores, 'score')}: worth {efficiency:.0%}"
    by = desk.tables["loss.cost-a-score" if efficiency else "loss.worthless"]
    desk.note("Efficiency", f"{men(args.lost)} lost a company. {desk.summary}", by)
    return {"scores": scores, "efficiency": efficiency}


def _loss(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops = combatants(case.units, case.world, desk.tables)
    return {"lost": sum(one.record.lost for one in troops) / sum(one.companies for one in troops)} if troops else {}


class Ammunition(Arguments):
    weapon: Weapon = Field(title="Weapon")
    minutes: Amount = Field(title="Minutes of fire")
    rate: Rate = Field("common", title="Rate of fire")


def ammunition(args: Ammunition, desk: Desk) -> Result:
    load, rounds = load_of(args.weapon, desk.tables), desk.tables[f"rate.{args.rate}"]
    spent = min(args.minutes * spending(args.rate, desk.tables), load.value)
    desk.note("Load", f"{counted(load.value, 'minute')} of common fire", load)
    desk.note("Rate", f"{counted(rounds.value, 'round')} a minute", rounds)
    lasts = load.value / spending(args.rate, desk.tables)
    if args.minutes > lasts:
        desk.note("Warning", f"the load is gone after {counted(lasts, 'minute')}", load)
    desk.summary = f"{number(spent)} spent and {number(load.value - spent)} left, in minutes of common fire"
    return {"spent": spent, "left": load.value - spent}


class Building(Arguments):
    house: Literal["wooden", "stone"] = Field("wooden", title="House")
    batteries: Positive = Field(1, title="Batteries firing")
    minutes: Amount = Field(title="Minutes of fire")


def building(args: Building, desk: Desk) -> Result:
    stands, suffered = desk.tables[f"building.{args.house}"], args.batteries * args.minutes
    left = max(stands.value - suffered, 0)
    desk.note("Fire", counted(suffered, "battery-minute"), BY_THE_UMPIRE)
    desk.note("House", f"a {args.house} one falls after {number(stands.value)}", stands)
    desk.summary = f"The house stands {counted(left, 'battery-minute')} more" if left else "The house falls"
    return {"falls": not left, "left": left}


PEG = Procedure("peg", "Computing Table", Pegging, peg)
INDEX = Procedure("index", "Read an index", Index, index)
STRENGTH = Procedure("strength", "Efficiency", Strength, strength, _loss, takes="unit")
AMMUNITION = Procedure("ammunition", "Ammunition", Ammunition, ammunition)
BUILDING = Procedure("building", "Guns on a house", Building, building)
