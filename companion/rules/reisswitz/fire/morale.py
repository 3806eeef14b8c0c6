"""Whether troops stand under canister."""

from collections.abc import Mapping
from fractions import Fraction

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.free.marches.routes import halts
from companion.rules.reisswitz.dice import throw
from companion.rules.reisswitz.figures import EDITION_J, amount, counted, exact, plain
from companion.rules.reisswitz.fire import bands
from companion.rules.reisswitz.fire.line_of_fire import LineOfFire
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.troops import Troops, combatants, with_stacks

DIE = "II"
BLOCKS_A_BATTALION = 2


class Morale(Arguments):
    battalions: Amount = Field(1, title="Battalions under fire", description="Two squadrons count as one.")
    half_batteries: Amount = Field(1, title="Half-batteries firing")
    good_canister: bool = Field(True, title="The fire is canister, with good effect")
    guns_under_canister: bool = Field(False, title="The guns are under canister themselves")


def morale(args: Morale, desk: Desk) -> Result:
    shaken, paces = desk.tables["morale.battalions"], desk.tables["morale.retire-paces"]
    exemptions = {
        "the fire is not good canister": not args.good_canister,
        "the guns are under canister themselves": args.guns_under_canister,
        "the guns are too few": exact(args.battalions) > exact(args.half_batteries) * amount(shaken),
    }
    if reason := next((reason for reason, holds in exemptions.items() if holds), None):
        desk.summary = f"No throw: {reason}"
        desk.note("Result", desk.summary, shaken)
        return {"throws": False, "retires": False, "paces": None}
    desk.note("Odds", f"Die {DIE}, {desk.tables[f'odds.{DIE}'].value} for the guns", shaken)
    retires = throw(DIE, "Morale", desk).white
    desk.summary = f"They retire {number(paces.value)} paces next move" if retires else "They stand"
    desk.note("Result", desk.summary, paces)
    return {"throws": True, "retires": retires, "paces": paces.value if retires else None}


def _parties(case: Case, desk: Desk) -> tuple[list[Troops], list[Troops]]:
    """The guns and the troops under their fire, whichever was chosen first."""
    chosen = combatants(with_stacks((*case.units, *case.targets), case.world, desk.tables))
    return [one for one in chosen if one.arm == "artillery"], [one for one in chosen if one.arm != "artillery"]


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    guns, troops = _parties(case, desk)
    filled: dict[str, Json] = {}
    if troops:
        filled["battalions"] = plain(sum((one.worth for one in troops), Fraction(0)) / BLOCKS_A_BATTALION)
        desk.note("Troops", counted(filled["battalions"], "battalion"), EDITION_J, argument="battalions")
    if guns:
        filled["half_batteries"] = plain(sum((one.worth for one in guns), Fraction(0)))
        filled["guns_under_canister"] = all(one.now in one.record.canister for one in guns)
        text = counted(filled["half_batteries"], "half-battery", "half-batteries")
        desk.note("Guns", text, EDITION_J, argument="half_batteries")
    if guns and troops:
        ruled = any(one.record.good_canister_at == one.now for one in troops)
        filled["good_canister"] = ruled or any(_has_good_canister(one, troops) for one in guns)
    return filled


def _has_good_canister(guns: Troops, troops: list[Troops]) -> bool:
    aim = LineOfFire(guns, troops)
    band = bands.band_at(guns.record.guns or "", aim.paces, guns.tables)
    return band in bands.CANISTER and aim.effect(band)[0] == "good"


def _effects(case: Case, args: Morale, result: Result, desk: Desk) -> list[WorldEvent]:
    troops = _parties(case, desk)[1] if result["retires"] else []
    events = [one.noted(retires_at=one.minute_in(1)) for one in troops]
    return [*events, *halts(case.world, [one.unit for one in troops], desk), *tell(troops, "giving way under canister")]


MORALE = Procedure("morale", "Morale under canister", Morale, morale, _fill, _effects, takes="both")
