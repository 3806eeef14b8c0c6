"""A flame on the face of the die breaches a fortification, or lights a building."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import AttributesSet, WorldEvent
from companion.rules.reisswitz.figures import REPLICA_DICE, amount, counted, plain
from companion.rules.reisswitz.fire.arguments import Structure
from companion.rules.reisswitz.position import BREACHES
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.troops import Troops, troops_of

NO_FLAMES: Result = {"flames": None, "breach_paces": None, "alight": None}


class Flames(Arguments):
    against: Structure = Field("fortification", title="Against")
    die: Literal["i", "ii", "iii", "v"] = Field("iii", title="Die")


def flames(thrown: Sequence[tuple[str, int]], against: Structure, desk: Desk) -> Result:
    """What these dice and faces do to the structure. It adds to the summary."""
    count = 0
    for die, face in thrown:
        faces = desk.tables[f"flames.{die}"]
        count += faces.value[face - 1]
        desk.note("Flame", f"Die {die}, face {face}: {'a flame' if faces.value[face - 1] else 'no flame'}", faces)
    width = desk.tables["flames.breach-paces"]
    result: Result
    if against == "building":
        result, text = {"alight": count > 0}, f"{counted(count, 'building')} alight"
    else:
        paces = plain(count * amount(width))
        result, text = {"breach_paces": paces}, f"a breach of {number(paces)} paces"
    if count:
        desk.note("Result", text, REPLICA_DICE if against == "building" else width)
        desk.summary = f"{desk.summary}; {text}" if desk.summary else text.capitalize()
    return NO_FLAMES | {"flames": count} | result


def damage(holders: list[Troops], result: Result) -> list[WorldEvent]:
    """What the flames do to the position that these troops hold."""
    holders = [one for one in holders if one.unit.place]
    if result["alight"]:
        return [*tell(holders, "the buildings here are on fire")]
    if not result["breach_paces"] or not holders:
        return []
    known = holders[0].world.attrs.get(BREACHES, [])
    new = [xy for one in holders if (xy := list(one.unit.position.xy)) not in known]
    return [AttributesSet(unit=None, attrs={BREACHES: known + new}), *tell(holders, "the defences here are breached")]


def _throw(args: Flames, desk: Desk) -> Result:
    die = args.die.upper()
    result = flames([(die, desk.die(f"Flames: Die {die}"))], args.against, desk)
    desk.summary = desk.summary or "No flame"
    return result


def _effects(case: Case, args: Flames, result: Result, desk: Desk) -> list[WorldEvent]:
    return damage(troops_of(case.targets or case.units, case.world, desk.tables), result)


FLAMES = Procedure("flames", "Breach or set alight", Flames, _throw, effects=_effects, takes="unit")
