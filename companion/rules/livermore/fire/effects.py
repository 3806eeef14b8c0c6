"""What fire does to those who give it and those who take it."""

from collections.abc import Mapping, Sequence

from companion.game.field.units import EXPOSED_UNTIL
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Made, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.game.truth.events import AttributesSet, Sent, WorldEvent
from companion.game.truth.world import World
from companion.game.values import Json
from companion.rules.livermore.apparatus import spending
from companion.rules.livermore.fire.arguments import Fire, rate_of
from companion.rules.livermore.fire.fill import fill, firers_of, preparation, targets_of
from companion.rules.livermore.fire.line import is_marching_line
from companion.rules.livermore.fire.rule import fire
from companion.rules.livermore.fire.scales import SMALL_ARMS, limit_yards
from companion.rules.livermore.forces import position
from companion.rules.livermore.forces.casualties import share_out
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, combatants
from companion.rules.livermore.forces.words import losses, tell, told, toll
from companion.rules.livermore.sources import DERIVED


def effects(case: Case, args: Fire, result: Result, desk: Desk) -> list[WorldEvent]:
    firers, targets = firers_of(case, desk.tables), targets_of(case, desk.tables)
    fired, events = result["hole"] is not None, list[WorldEvent]()
    for firer in firers:
        events += _after_firing(firer, targets, args, fired, desk)
    if not fired:
        return events
    by = {"fired_on_by": firers[0].id} if firers else {}
    for target in targets:
        events += recorded(target.after(events), under_fire_in_turn=case.world.clock.turn, **by)
    events += share_out(result["casualties"], [one.after(events) for one in targets], desk)
    housed = [one for one in targets if one.unit.place and position.stands_in(one, "village")]
    if housed and args.weapon not in SMALL_ARMS:
        events.append(_battering(housed[0], args.units * args.minutes, desk))
    return events


def _after_firing(firer: Troops, targets: Sequence[Troops], args: Fire, fired: bool, desk: Desk) -> list[WorldEvent]:
    attrs: dict[str, Json] = {"fired_in_turn": firer.world.clock.turn}
    if not (firer.is_out or is_marching_line(firer)) and (delay := preparation(firer, args.conditions)):
        attrs |= {"limbered": None} if delay == "limber" else {"dismounted": True}
    if fired:
        used = args.minutes * spending(rate_of(args.conditions), desk.tables)
        spent = min(round(firer.record.spent + used, 6), firer.full_load)
        text = f"{firer.name} has {number(firer.full_load - spent)} minutes of common fire left"
        desk.note("Ammunition", text, DERIVED)
        # Through the start of the next turn, since the umpire advances the clock before he releases.
        attrs |= {"spent": spent, EXPOSED_UNTIL: firer.now + firer.turn_minutes}
        attrs |= {"ranged_on": targets[0].id} if targets and firer.arm == "artillery" else {}
    return recorded(firer, **attrs)


def _battering(holders: Troops, battery_minutes: float, desk: Desk) -> WorldEvent:
    held, stands = list(position.houses_held(holders)), position.endurance(holders)
    total = position.battered(holders) + battery_minutes
    state = "have fallen" if total >= stands.value else f"have taken {number(total)} of {number(stands.value)} minutes"
    desk.note("Houses", f"those that {holders.name} holds {state}", stands)
    others = [one for one in holders.world.attrs.get(position.HOUSES, ()) if one not in held]
    return AttributesSet(unit=None, attrs={position.HOUSES: [*others, [*holders.unit.position.xy, total]]})


def reports(made: Sequence[Made[Fire]], after: World, tables: Tables) -> list[Sent]:
    """Troops that several fired on are reported once. A firefight that goes on is news only when the losses grow."""
    fired = [one for one in made if one.result["hole"] is not None]
    struck: dict[str, tuple[Troops, set[str]]] = {}
    for one in fired:
        for target in targets_of(one.case, tables):
            _, kinds = struck.setdefault(target.id, (target, set()))
            kinds.add("rifle" if one.args.weapon in ("rifle", "carbine") else "artillery")
    news, last_turn = [], after.clock.turn - 1
    for unit_id, (target, kinds) in struck.items():
        left = Troops(after.unit(unit_id), after, tables)
        before, now = target.record.lost, left.record.lost
        under = f"under {' and '.join(sorted(kinds))} fire"
        if target.record.under_fire_in_turn != last_turn or not left.unit.place:
            news.append((target, f"{under}, with {toll(target, left)}"))
        elif losses(now, target) != losses(before, target):
            news.append((target, f"still {under}, with {losses(now, target)} in all"))
    firers = (firer for one in fired for firer in firers_of(one.case, tables))
    return [*tell((one for one in firers if one.record.fired_in_turn != last_turn), "firing on the enemy"), *told(news)]


def reach(case: Case, given: Mapping[str, Json], tables: Tables) -> dict[str, float]:
    """Horsemen fire only if an arrow says so."""
    able = (one for one in combatants(case.units, case.world, tables) if one.can_fight and one.ammunition)
    willing = (one for one in able if one.record.arrow or not one.is_mounted)
    return {one.id: limit_yards(one.weapon, None, tables) * position.PACES_A_YARD for one in willing}


ALIKE = ("weapon", "shot", "with", "minutes")
FIRE = Procedure("fire", "Fire", Fire, fire, fill, effects, "both", reports, reach, ALIKE)
