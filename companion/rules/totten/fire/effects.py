"""What fire does to those who give it and those who take it."""

import math
from collections.abc import Sequence

from companion.game.field.units import EXPOSED_UNTIL
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Made, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import World
from companion.rules.totten.fire.arguments import Fire
from companion.rules.totten.fire.fill import fill, reach, targets_of
from companion.rules.totten.fire.rule import fire, hits_horses
from companion.rules.totten.forces.casualties import Changes, shares, tell, whole
from companion.rules.totten.forces.looks import losses_in_words
from companion.rules.totten.forces.troops import Troops, troops_of, turn_minutes


def effects(case: Case, args: Fire, result: Result, desk: Desk) -> list[WorldEvent]:
    world, changes = case.world, Changes(case.world, desk.tables)
    # Through the start of the next turn, since the umpire advances the clock before he releases.
    exposed = {EXPOSED_UNTIL: world.clock.minute + turn_minutes(world, desk.tables)}
    for one in troops_of(case.units, world, desk.tables):
        if one.fights:
            fired = whole(one.record.minutes_fired + args.minutes)
            changes.add(one.noted(fired_turn=world.clock.turn, minutes_fired=fired, **exposed))
    # An earlier line of the whole field may have left nobody to hit.
    if result["base"] == 0 or not any(one.fights for one in troops_of(case.targets, world, desk.tables)):
        return changes.events
    targets = targets_of(case, desk.tables)
    near = not args.by_guns and args.range is not None and args.range <= desk.tables["attempt.near-yards"].value
    for one in targets:
        rifles = {"rifles_near_turn": world.clock.turn} if near and one.arm == "artillery" else {}
        changes.add(one.noted(fired_on_turn=world.clock.turn, **rifles))
    men, horses = (0, result["casualties"]) if hits_horses(args) else (result["casualties"], result["horses"] or 0)
    changes.suffer(targets, men, desk)
    batteries = [one for one in targets if one.arm == "artillery"]
    left = [max(math.floor(one.horses - one.record.horses_lost), 0) for one in batteries]
    for one, lost in zip(batteries, shares(min(horses, sum(left)), left), strict=True):
        changes.add(one.noted(horses_lost=whole(one.record.horses_lost + lost)))
    return changes.events


def reports(made: Sequence[Made[Fire]], after: World, tables: Tables) -> list[WorldEvent]:
    """Troops that several fired on are reported once. Fire that goes on and hits nobody is no news."""
    struck: dict[str, tuple[Troops, set[str]]] = {}
    for one in made:
        for target in targets_of(one.case, tables) if one.case.targets and one.result["base"] != 0 else ():
            struck.setdefault(target.id, (target, set()))[1].add("artillery" if one.args.by_guns else "rifle")
    news: dict[str, list[Troops]] = {}
    for target, kinds in struck.values():
        now = Troops(after.units[target.id], after, tables)
        if target.under_fire and now.left == target.left:
            continue
        losses = losses_in_words(target.left - now.left, target.record.men, tables)
        gone = ", and no longer fit to fight" if target.unit.place and not now.unit.place else ""
        news.setdefault(f"under {' and '.join(sorted(kinds))} fire, with {losses}{gone}", []).append(target)
    firers = {unit.id: Troops(unit, one.case.world, tables) for one in made for unit in one.case.units}
    opening = [one for one in firers.values() if (one.fights and one.record.fired_turn is None) or _paused(one)]
    return [*tell(opening, "opening fire"), *(report for text, troops in news.items() for report in tell(troops, text))]


def _paused(firer: Troops) -> bool:
    return firer.record.fired_turn is not None and firer.record.fired_turn < firer.world.clock.turn - 1


FIRE = Procedure("fire", "Fire", Fire, fire, fill, effects, "both", reports, reach, alike=("weapon", "with"))
