"""Table V: whether troops stand their losses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from pydantic import Field

from companion.errors import Refused
from companion.game.proposing.stacks import moved
from companion.game.ruling.arguments import MORE, Amount, Arguments, Many
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.free.marches.routes import halts
from companion.rules.livermore.board import Factors, Numeral, Peg, Pegged
from companion.rules.livermore.forces.casualties import NO_ORDERS, fall_back, put_out
from companion.rules.livermore.forces.position import off_the_front_deg, shelter
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.strength import scores_of
from companion.rules.livermore.forces.troops import Troops, combatants
from companion.rules.livermore.forces.words import counted, men, tell
from companion.rules.livermore.sources import ARTICLE

Condition = Literal["over-a-minute", "over-five-minutes", "in-cover", "recruits", "riflemen", "in-flank"]
LEAST_LOSS = 0.1
"""With less, the peg would stand before the first hole."""
SLOW_LOSS_MINUTES = 5


class Test(Arguments):
    lost: Amount = Field(title="Men lost a company")
    conditions: Many[Condition] = Field((), alias="with", title="Conditions")
    factors: Factors = ()
    pegged: Pegged = None
    numeral: Numeral = None


class Dispersal(Test):
    run_back: bool = Field(False, title="If dispersed, keep the block and run it back", json_schema_extra=MORE)


def dispersal(args: Test, desk: Desk) -> Result:
    tables, share = desk.tables, desk.tables["dispersal.share"]
    crisis = tables["dispersal.crisis"] if args.lost % tables["loss.men-a-score"].value else None
    start = max(args.lost, LEAST_LOSS) * share.value * (crisis.value if crisis else 1)
    peg = Peg.at_number(desk, start, "Loss", f"a tenth of {men(args.lost)} a company", crisis or share)
    peg.multiply_by_each("dispersal.with", args.conditions)
    peg.multiply_by_own(args.factors)
    peg.reset_by_hand(args.pegged)
    numeral, _ = peg.numeral(args.numeral)
    dice = desk.dice(2, f"Throw both dice: the troops hold on more than {numeral}", ordered=True)
    outcome = "permanent" if numeral > sum(dice) else "temporary" if numeral == sum(dice) else "holds"
    out = resist = None
    desk.summary = "Dispersed for the day" if outcome == "permanent" else "The troops hold"
    if outcome == "temporary":
        out, resist = (max(dice) * tables[f"dispersal.{what}-a-pip"].value for what in ("out", "resist"))
        desk.summary = f"Out of action for {counted(out, 'minute')}, and able to resist after {number(resist)}"
        desk.outcome = "Dispersed for a time"
    desk.note("Dice", f"{dice[0]} and {dice[1]} make {sum(dice)}. {desk.summary}", ARTICLE)
    return {
        "hole": peg.hole,
        "numeral": numeral,
        "outcome": outcome,
        "out_minutes": out,
        "resist_minutes": resist,
        "moves": peg.moves,
    }


def _tested(case: Case, desk: Desk) -> list[Troops]:
    if troops := [one for one in combatants(case.units, case.world, desk.tables) if one.unit.place]:
        return troops
    raise Refused("Only troops on the map can be tested. Choose some.")


def _loss(troops: Sequence[Troops]) -> float:
    return round(sum(one.record.lost for one in troops) / sum(one.companies for one in troops), 3)


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops, score = _tested(case, desk), desk.tables["loss.men-a-score"]
    lost, scores = _loss(troops), scores_of(_loss(troops), desk.tables)
    if scores and any(one.test_is_due for one in troops):
        lost = scores * score.value
        desk.note("Loss", f"the test at {men(lost)} a company", score, "lost")
    else:
        desk.note("Loss", f"a crisis between scores, at {men(lost)} a company", desk.tables["dispersal.crisis"], "lost")
    return {"lost": lost, "with": _noted(troops[0], desk)}


def _fill_reserves(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops, line = _tested(case, desk), combatants(case.targets, case.world, desk.tables)
    lost = max(_loss(one) for one in (troops, line) if one)
    desk.note("Loss", f"{men(lost)} a company: theirs, or the firing line's", desk.tables["dispersal.crisis"], "lost")
    return {"lost": lost, "with": _noted(troops[0], desk)}


def _noted(troops: Troops, desk: Desk) -> list[str]:
    found = dict(_conditions(troops))
    for name, reason in found.items():
        desk.note(name.replace("-", " ").capitalize(), reason, desk.tables[f"dispersal.with.{name}"], "with")
    return list(found)


def _conditions(troops: Troops) -> Iterator[tuple[str, str]]:
    record, place = troops.record, troops.unit.position
    if record.score_begun is not None and (took := troops.now + troops.turn_minutes - record.score_begun) > 1:
        yield f"over-{'five-minutes' if took > SLOW_LOSS_MINUTES else 'a-minute'}", f"in {counted(took, 'minute')}"
    if record.quality != "regulars":
        yield record.quality, "from the record"
    enemy = troops.other(record.fired_on_by)
    if shelter(troops, (enemy.unit.position if enemy else place).xy) - {"stream"}:
        yield "in-cover", "from the map"
    if enemy and off_the_front_deg(place, enemy.unit.position) >= troops.tables["charge.flank-deg"].value:
        yield "in-flank", f"the fire of {enemy.name}"


def _effects(case: Case, args: Dispersal, result: Result, desk: Desk) -> list[WorldEvent]:
    troops, outcome, events = _tested(case, desk), result["outcome"], list[WorldEvent]()
    for one in troops:
        tested = scores_of(one.lost_a_company, desk.tables)
        mark = None if outcome == "permanent" else one.now
        events += recorded(one, scores_tested=tested, score_begun=None, minute_mark=mark)
        if outcome == "temporary":
            events += recorded(one.after(events), extra_scores=one.record.extra_scores + 1)
            events += put_out(one.after(events), result["out_minutes"], result["resist_minutes"])
        elif outcome == "permanent":
            events += recorded(one.after(events), dispersed=True, work=None, **NO_ORDERS)
            gone = one.after(events)
            events += () if args.run_back else moved(gone.world, gone.unit, None)
    if outcome == "holds":
        return [*events, *tell(troops, "holding its ground")]
    if outcome == "temporary":
        desk.note("Markers", f"a score, a check of {max(desk.thrown)} spots, a minute mark and a sword", ARTICLE)
    enemies = [enemy.unit for one in troops if (enemy := one.other(one.record.fired_on_by))]
    events += fall_back(troops, enemies, events, desk, routed=outcome == "permanent")
    return [*events, *tell(troops, "dispersed for the day" if outcome == "permanent" else "driven back in disorder")]


def reserves(args: Test, desk: Desk) -> Result:
    result = dispersal(args, desk)
    comes_up = result["outcome"] == "holds"
    desk.summary = desk.outcome = "The reserves come up" if comes_up else "The reserves will not come up"
    return result | {"comes_up": comes_up}


def _hang_back(case: Case, args: Test, result: Result, desk: Desk) -> list[WorldEvent]:
    troops = _tested(case, desk)
    if result["comes_up"]:
        return [*tell(troops, "coming up to the firing line")]
    return [*halts(case.world, case.units, desk), *tell(troops, "will not come up to the firing line")]


DISPERSAL = Procedure("dispersal", "Dispersal", Dispersal, dispersal, _fill, _effects, "unit")
RESERVES = Procedure("reserves", "Reserves come up", Test, reserves, _fill_reserves, _hang_back, "both")
