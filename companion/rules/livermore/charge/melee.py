"""The losses of a hand-to-hand fight."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.livermore.charge.fights import fight_of, ruled
from companion.rules.livermore.charge.fill import arm_in_a_fight, named_parties
from companion.rules.livermore.forces.casualties import share_out
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.forces.words import counted, men, told, toll
from companion.rules.livermore.options import Options, chosen
from companion.rules.livermore.sources import ARTICLE


class Melee(Arguments):
    victors: Positive = Field(1, title="Victorious companies")
    beaten: Positive = Field(1, title="Beaten companies or batteries")
    minutes: Amount = Field(1, title="Minutes of melee")
    victors_arm: Literal["infantry", "cavalry"] = Field("infantry", title="The victors are")
    beaten_arm: Literal["infantry", "cavalry", "artillery"] = Field(
        "infantry", title="The beaten are", description="Artillery only if the battery has no support"
    )
    options: Options = ()


def melee(args: Melee, desk: Desk) -> Result:
    tables, divisor, share = desk.tables, desk.tables["melee.divisor"], desk.tables["melee.victors"]
    minutes = max(args.minutes, tables["melee.least-minutes"].value)
    rate = sum(desk.dice(2, "Throw both dice for the losses", ordered=True)) / divisor.value
    desk.note("Rate", f"{men(rate)} a company a minute, for {counted(minutes, 'minute')}", divisor)
    beaten = args.beaten * _loss_of_the_beaten(args, rate * minutes, minutes, desk)
    victors = args.victors * min(rate * minutes * share.value, tables["company.men"].value)
    desk.note("Victors", f"× {number(share.value)}: {men(victors)}", share)
    desk.summary = f"The beaten lose {men(beaten)}, and the victors {number(victors)}"
    desk.amount = beaten, "men of the beaten"
    return {"rate": rate, "minutes": minutes, "beaten_loss": beaten, "victors_loss": victors}


def _loss_of_the_beaten(args: Melee, usual: float, minutes: float, desk: Desk) -> float:
    tables, all_men, loss = desk.tables, desk.tables["company.men"].value, usual
    if args.beaten_arm == "artillery":
        battery = tables["melee.battery"]
        loss = battery.value["first"] + battery.value["later"] * max(minutes - 1, 0)
        desk.note("Beaten", f"an unsupported battery loses {men(loss)}", battery)
    elif args.beaten_arm == "cavalry" and "cavalry-loses-half" in args.options:
        loss = all_men * tables["melee.cavalry-as-printed"].value
        desk.note("Beaten", f"cavalry loses {men(loss)} a company", tables["melee.cavalry-as-printed"])
    elif (args.victors_arm, args.beaten_arm) == ("cavalry", "infantry"):
        loss *= tables["melee.ridden-down"].value
        desk.note("Beaten", f"infantry under the sabre loses {men(loss)} a company", tables["melee.ridden-down"])
    return float(min(loss, all_men))


def main_arm(party: Sequence[Troops]) -> str:
    return arm_in_a_fight(max(party, key=lambda one: (one.arm != "artillery", one.men)))


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    victors, beaten = named_parties(case, desk.tables)
    filled: dict[str, Json] = {
        "victors": sum(one.companies for one in victors),
        "beaten": sum(one.companies for one in beaten),
        "victors_arm": main_arm(victors),
        "beaten_arm": "artillery" if all(one.arm == "artillery" for one in beaten) else main_arm(beaten),
        "options": chosen(case.world.ground),
    }
    if fight := fight_of(case.world, case.targets, "melee", case.units):
        filled["minutes"] = fight.minutes
        desk.note("Minutes", f"{number(fight.minutes)}, by the dice of the charge", ARTICLE, "minutes")
    return filled


def _effects(case: Case, args: Melee, result: Result, desk: Desk) -> list[WorldEvent]:
    events, news = ruled(case.world, case.targets, "melee", case.units), []
    for party, key in zip(named_parties(case, desk.tables), ("victors_loss", "beaten_loss"), strict=True):
        events += share_out(result[key], [one.after(events) for one in party], desk)
        news += [(one, f"{toll(one, one.after(events))} in the melee") for one in party]
    return [*events, *told(news)]


MELEE = Procedure("melee", "Melee losses", Melee, melee, _fill, _effects, "both")
