"""How long beaten troops take to recover, and how many desert if they fight too soon."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Literal, get_args

from pydantic import Field

from companion.game.ruling.arguments import MORE, Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.casualties import suffer
from companion.rules.reisswitz.figures import ARTICLE, EDITION_J, amount, counted, exact, plain, spaced, written
from companion.rules.reisswitz.options import Options
from companion.rules.reisswitz.record import Fate
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.troops import Troops, troops_of

Act = Literal["rests", "attacked", "attacks"]
FATES: tuple[Fate, ...] = get_args(Fate)


def worse(fate: Fate) -> Fate:
    return FATES[min(FATES.index(fate) + 1, len(FATES) - 1)]


def defend_after(fate: Fate, tables: Tables) -> Fraction:
    return amount(tables[f"recovery.{fate}.rally"])


def attack_after(fate: Fate, rules: Collection[str], tables: Tables) -> Fraction:
    return max(_periods(fate, rules, tables)[-1], defend_after(fate, tables))


def note_recovery(fate: Fate, rules: Collection[str], desk: Desk) -> Result:
    defend, attack = defend_after(fate, desk.tables), attack_after(fate, rules, desk.tables)
    by = EDITION_J.but(mark="derived") if "quick-recovery" in rules else desk.tables[f"recovery.{fate}.unfit"]
    desk.note("Recovery", f"fit to defend after {counted(defend, 'move')}", desk.tables[f"recovery.{fate}.rally"])
    desk.note("Recovery", f"fit to attack after {counted(attack, 'move')}", by)
    return {"defend_after": plain(defend), "attack_after": plain(attack)}


def desertion(fate: Fate, moves: float, act: Act, rules: Collection[str], tables: Tables) -> tuple[Fraction, Figure]:
    """The share that deserts when so many whole moves have passed, and the figure that says so."""
    if act == "attacks":
        shares = tables[f"recovery.{fate}.attacking"]
        periods = zip(_periods(fate, rules, tables), shares.value, strict=True)
        return next((exact(share) for end, share in periods if moves < end), Fraction(0)), shares
    share = tables[f"recovery.{fate}.attacked"]
    return amount(share) if act == "attacked" and moves < defend_after(fate, tables) else Fraction(0), share


def _periods(fate: Fate, rules: Collection[str], tables: Tables) -> tuple[Fraction, Fraction]:
    """The moves at which the two periods of desertion end."""
    start = Fraction(0) if "quick-recovery" in rules else defend_after(fate, tables)
    first, second = map(exact, tables[f"recovery.{fate}.unfit"].value)
    return start + first, start + first + second


def moves_since_beaten(troops: Troops) -> int:
    """Whole moves. Close combat ends a move, so the move of the fight does not count."""
    return max(troops.moves_ago(troops.record.beaten_at) - 1, 0)


def is_rallying(troops: Troops) -> bool:
    fate = troops.record.beaten
    return fate is not None and moves_since_beaten(troops) < defend_after(fate, troops.tables)


def beaten(troops: Troops, fate: Fate) -> WorldEvent:
    """A second beating never improves troops that are still running from the first."""
    if troops.record.beaten and is_rallying(troops):
        fate = max(fate, troops.record.beaten, key=FATES.index)
    return troops.noted(beaten=fate, beaten_at=troops.now, task=None, won_at=None)


def deserters(troops: Troops, act: Act, desk: Desk) -> Fraction:
    if troops.record.beaten is None:
        return Fraction(0)
    rules = options.chosen(troops.world.ground)
    share, figure = desertion(troops.record.beaten, moves_since_beaten(troops), act, rules, desk.tables)
    if share:
        desk.note("Desertion", f"{troops.name} has not recovered: {written(share)} of it deserts", figure)
    return share * troops.left


def recover(before: Troops, now: Troops) -> list[WorldEvent]:
    """What the passing of time does for beaten troops."""
    fate = now.record.beaten
    if fate is None or now.unit.place is None:
        return []
    if moves_since_beaten(now) >= attack_after(fate, options.chosen(now.world.ground), now.tables):
        return [now.noted(beaten=None, beaten_at=None), *tell([now], "in good order again, and fit to attack")]
    return [*tell([now], "rallied, and fit to defend")] if is_rallying(before) and not is_rallying(now) else []


class Recovery(Arguments):
    fate: Fate = Field(title="The troops were")
    moves: Amount = Field(0, title="Whole moves since")
    act: Act = Field("rests", title="Now the unit", description="Close combat counts its own deserters.")
    men: Amount | None = Field(None, title="Its men", json_schema_extra=MORE)
    options: Options = ()


def recovery(args: Recovery, desk: Desk) -> Result:
    result = note_recovery(args.fate, args.options, desk)
    share, figure = desertion(args.fate, args.moves, args.act, args.options, desk.tables)
    may_defend, may_attack = args.moves >= result["defend_after"], args.moves >= result["attack_after"]
    state = "Fit to attack" if may_attack else "Fit to defend" if may_defend else "Not yet rallied"
    desk.summary = f"{state}; {written(share)} deserts" if share else state
    desk.note("Result", desk.summary, figure if share else desk.tables[f"recovery.{args.fate}.rally"])
    men = None if args.men is None else plain(share * exact(args.men))
    return result | {"may_defend": may_defend, "may_attack": may_attack, "desertion": plain(share), "deserters": men}


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops = troops_of(case.units, case.world, desk.tables)
    filled = {
        "options": options.chosen(case.world.ground),
        "men": plain(sum((one.left for one in troops), Fraction(0))),
    }
    return filled | state_of(troops, desk)


def state_of(troops: list[Troops], desk: Desk) -> dict[str, Json]:
    """The `fate` and `moves` of the first that are beaten."""
    for one in troops:
        if one.record.beaten:
            desk.note("State", f"{one.name} was {spaced(one.record.beaten)}", ARTICLE, argument="fate")
            desk.note("State", f"{counted(moves_since_beaten(one), 'whole move')} since", ARTICLE, argument="moves")
            return {"fate": one.record.beaten, "moves": moves_since_beaten(one)}
    return {}


def _effects(case: Case, args: Recovery, result: Result, desk: Desk) -> list[WorldEvent]:
    troops = troops_of(case.units, case.world, desk.tables) if result["desertion"] else []
    troops = [one for one in troops if one.record.beaten] or troops
    events = [event for one in troops for event in suffer(one, exact(result["desertion"]) * one.left, desk)]
    return [*events, *tell(troops, "men are deserting")]


RECOVERY = Procedure("recovery", "Recovery and desertion", Recovery, recovery, _fill, _effects, takes="unit")
