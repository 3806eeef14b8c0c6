"""How fast beaten troops go, and whether their pursuers catch them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments, Many
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz.aftermath.recovery import state_of, worse
from companion.rules.reisswitz.figures import ARTICLE, EDITION_E, amount, counted, exact, plain, spaced
from companion.rules.reisswitz.record import Fate
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.survey import gap_paces, nearest
from companion.rules.reisswitz.troops import Troops, troops_of

Fugitives = Literal["infantry", "skirmishers", "light-cavalry", "heavy-cavalry"]
FOOT = ("infantry", "skirmishers")
LONGEST_PURSUIT_MOVES = 100


def presses_on(troops: Troops) -> bool:
    """Whether winning infantry is on the move again without its move's halt."""
    won_at = troops.record.won_at
    just_won = troops.arm == "infantry" and won_at is not None and troops.moves_ago(won_at) == 1
    return just_won and troops.unit.id in troops.world.began


def drop_a_grade(troops: Troops, reason: str, desk: Desk) -> list[WorldEvent]:
    fate = worse(troops.record.beaten or "repulsed")
    if fate == troops.record.beaten:
        return []
    desk.note("Retreat", f"{troops.name} is {reason}, and now {spaced(fate)}", EDITION_E)
    return [troops.noted(beaten=fate), *tell([troops], "the retreat is turning into a rout")]


def retreat_rate(troops: Fugitives, moves: float, flees: bool, tables: Tables) -> Figure:
    """Paces in the move that follows so many whole moves of retreat."""
    fast = moves < tables["retreat.fast-moves"].value
    if troops not in FOOT:
        return tables[f"march.{troops}.{'gallop' if fast else 'trot'}"]
    return tables[
        "retreat." + ("flight" if flees else "skirmishers" if troops == "skirmishers" and fast else "infantry")
    ]


class Retreat(Arguments):
    troops: Fugitives = Field("infantry", title="Troops")
    fate: Fate = Field("repulsed", title="They were")
    moves: Amount = Field(0, title="Whole moves since")
    conditions: Many[Literal["flight", "caught", "canister"]] = Field(
        (), alias="with", title="Circumstances", description="Each costs infantry a grade. Flight doubles its pace."
    )


def retreat(args: Retreat, desk: Desk) -> Result:
    rate = retreat_rate(args.troops, args.moves, "flight" in args.conditions, desk.tables)
    desk.note("Rate", f"{spaced(args.troops)} retires {number(rate.value)} paces in this move", rate)
    fate = args.fate
    for condition in dict.fromkeys(args.conditions) if args.troops in FOOT else ():
        fate = worse(fate)
        desk.note("Grade", f"{condition}: {spaced(fate)}", EDITION_E)
    desk.summary = f"Retires {number(rate.value)} paces, {spaced(fate)}"
    return {"rate": rate.value, "fate": fate}


class Pursuit(Arguments):
    pursuers: Literal["light-cavalry", "heavy-cavalry", "infantry"] = Field(title="Pursuers")
    fugitives: Fugitives = Field("infantry", title="Fugitives")
    fate: Fate = Field("repulsed", title="They were")
    lead: Amount = Field(0, title="Their lead in paces")
    moves: Amount = Field(0, title="Whole moves since the fight")
    flight: bool = Field(False, title="Infantry flees, at the cost of a grade")


def pursuit(args: Pursuit, desk: Desk) -> Result:
    lead, caught_in = exact(args.lead), None
    for move in range(int(args.moves), min(int(desk.tables["pursuit.moves"].value), LONGEST_PURSUIT_MOVES)):
        stride, figure = _stride(args.pursuers, move, desk.tables)
        rate = retreat_rate(args.fugitives, move, args.flight, desk.tables)
        lead = max(lead + amount(rate) - stride, Fraction(0))
        text = f"fugitives {number(rate.value)}, pursuers {number(float(stride))}: a lead of {counted(lead, 'pace')}"
        desk.note(f"Move {move + 1}", text, figure)
        if stride and not lead:
            caught_in = move + 1
            break
    fate = args.fate
    for _ in range(args.flight + bool(caught_in) if args.fugitives in FOOT else 0):
        fate = worse(fate)
    desk.summary = f"Caught in move {caught_in} after the fight" if caught_in else "They get away"
    desk.summary += f", {spaced(fate)}"
    desk.note("Result", desk.summary, EDITION_E)
    return {"caught": caught_in is not None, "move": caught_in, "lead": plain(lead), "fate": fate}


def _stride(pursuers: str, move: int, tables: Tables) -> tuple[Fraction, Figure]:
    """The pursuers' paces in the move that follows so many whole moves. Infantry too halts for the first."""
    if pursuers == "infantry":
        figure = tables["march.infantry.action"]
        return amount(figure) if move else Fraction(0), figure
    figure = tables[f"pursuit.{pursuers}"]
    return exact(figure.value[min(move, len(figure.value) - 1)]), figure


def _fugitives(case: Case, tables: Tables) -> list[Troops]:
    troops = troops_of(case.targets or case.units, case.world, tables)
    able = [one for one in troops if one.arm in ("infantry", "cavalry")]
    return [one for one in able if one.record.beaten] or able


def _fill_retreat(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    fugitives = _fugitives(case, desk.tables)
    return {"troops": fugitives[0].record.troops} | state_of(fugitives, desk) if fugitives else {}


def _fill_pursuit(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    pursuers = [one for one in troops_of(case.units, case.world, desk.tables) if one.formed]
    fugitives = _fugitives(case, desk.tables)
    if not pursuers or not fugitives or not case.targets:
        return {}
    pursuer = nearest(fugitives[0], pursuers)
    lead = gap_paces(pursuer, fugitives[0])
    desk.note("Pursuers", f"{pursuer.name}: {spaced(pursuer.record.troops or '')}", ARTICLE, argument="pursuers")
    desk.note("Lead", f"{number(lead)} paces", INVENTED, argument="lead")
    filled = {"pursuers": pursuer.record.troops, "fugitives": fugitives[0].record.troops, "lead": lead}
    return filled | state_of(fugitives, desk)


def _effects(case: Case, args: Retreat | Pursuit, result: Result, desk: Desk) -> list[WorldEvent]:
    fugitives = _fugitives(case, desk.tables)
    events: list[WorldEvent] = [
        one.noted(beaten=result["fate"], beaten_at=one.record.beaten_at if one.record.beaten else one.now)
        for one in fugitives
    ]
    return [*events, *tell(fugitives, "falling back" if result["fate"] == "repulsed" else "in flight")]


RETREAT = Procedure("retreat", "Retreat", Retreat, retreat, _fill_retreat, _effects, takes="unit")
PURSUIT = Procedure("pursuit", "Pursuit", Pursuit, pursuit, _fill_pursuit, _effects, takes="both")
