"""What fire does to those who give it and those who take it."""

from collections.abc import Mapping, Sequence

from companion.game.field.units import EXPOSED_UNTIL
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Made, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result
from companion.game.truth.events import Sent, WorldEvent
from companion.game.truth.world import World
from companion.game.values import Json
from companion.rules.reisswitz.aftermath.recovery import is_rallying
from companion.rules.reisswitz.aftermath.retreat import drop_a_grade
from companion.rules.reisswitz.casualties import remove_losses, shared, suffer
from companion.rules.reisswitz.figures import exact
from companion.rules.reisswitz.fire import bands
from companion.rules.reisswitz.fire.arguments import Fire
from companion.rules.reisswitz.fire.fill import fill, firers_of, targets_of
from companion.rules.reisswitz.fire.flames import damage
from companion.rules.reisswitz.fire.rule import Shot, fire
from companion.rules.reisswitz.reports import loss_in_words, tell, told
from companion.rules.reisswitz.troops import Troops, troops_of


def effects(case: Case, args: Fire, result: Result, desk: Desk) -> list[WorldEvent]:
    firers, targets = firers_of(case, desk.tables), targets_of(case, desk.tables)
    shots = [Shot(name, one, desk) for name, one in args.shots()]
    # Through the start of the next turn, since the umpire advances the clock before he releases.
    events: list[WorldEvent] = [one.noted(**{EXPOSED_UNTIL: one.minute_in(1)}) for one in firers]
    if _falls_short(args, result, desk.tables):
        return events
    for target, loss in shared(exact(result["points"]), args.target, targets):
        events += suffer(target, loss, desk) + _under_canister(target, shots, desk)
    return [*events, *damage(targets, result)]


def reports(made: Sequence[Made[Fire]], after: World, tables: Tables) -> list[Sent]:
    """Troops that several fired on are reported once, with all that they lost."""
    struck: dict[str, tuple[Troops, set[str]]] = {}
    for one in made:
        for target in () if _falls_short(one.args, one.result, tables) else targets_of(one.case, tables):
            _, kinds = struck.setdefault(target.unit.id, (target, set()))
            kinds.update("artillery" if shot.guns else "musket" for _, shot in one.args.shots())
    news = []
    for unit_id, (target, kinds) in struck.items():
        words = loss_in_words(Troops(after.unit(unit_id), after, tables).lost - target.lost, target.full, tables)
        news.append((target, f"under {' and '.join(sorted(kinds))} fire, with {words}"))
    firers = (firer for one in made for firer in firers_of(one.case, tables))
    return [*tell(firers, "firing on the enemy"), *told(news)]


def reach(case: Case, given: Mapping[str, Json], tables: Tables) -> dict[str, float]:
    armed = (one for one in troops_of(case.units, case.world, tables) if one.arm in ("infantry", "artillery"))
    able = (one for one in armed if one.worth and not one.out_of_action)
    return {one.unit.id: bands.limits(one.record.guns or "", tables).value[-1] for one in able}


def _falls_short(args: Fire, result: Result, tables: Tables) -> bool:
    return not result["points"] and all(bands.band_at(one.firer, one.range, tables) is None for _, one in args.shots())


def _under_canister(target: Troops, shots: list[Shot], desk: Desk) -> list[WorldEvent]:
    canister = [shot for shot in shots if shot.is_canister]
    if not canister:
        return []
    events: list[WorldEvent] = [target.noted(canister=sorted({*target.record.canister, target.now}))]
    if target.record.good_canister_at == target.now or all(shot.effect != "good" for shot in canister):
        return events
    if target.arm == "infantry" and is_rallying(target):
        events += drop_a_grade(target, "under good canister", desk)
    elif target.formed:
        desk.note(
            "Remark", f"{target.name} is under good canister: see to its morale", desk.tables["morale.battalions"]
        )
    return [*events, target.noted(good_canister_at=target.now)]


FIRE = Procedure("fire", "Fire", Fire, fire, fill, effects, "both", reports, reach, settlement=remove_losses)
