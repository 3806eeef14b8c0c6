"""The arguments of fire as the map gives them, and Table II's word on whether it is possible."""

from collections.abc import Mapping, Sequence

from companion.errors import Refused
from companion.game.field.units import UNDER
from companion.game.proposing.stacks import stacked_under
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, number
from companion.game.values import Json, parse
from companion.rules.livermore import options
from companion.rules.livermore.apparatus import spending
from companion.rules.livermore.fire.arguments import Aim, rate_of
from companion.rules.livermore.fire.line import LineOfFire, arrow_in_force, is_marching_line
from companion.rules.livermore.fire.scales import shot_of
from companion.rules.livermore.forces.record import Shot
from companion.rules.livermore.forces.troops import Troops, combatants, load_of
from companion.rules.livermore.forces.words import counted
from companion.rules.livermore.sources import ARTICLE

ALL_SCORES = 5


def firers_of(case: Case, tables: Tables) -> list[Troops]:
    """Of a body, those that can fight and are not in the depth of a column."""
    troops = combatants(case.units, case.world, tables)
    return [one for one in troops if one.can_fight and UNDER not in one.unit.attrs] or troops


def targets_of(case: Case, tables: Tables) -> list[Troops]:
    """Those named, or else those that the firers' arrows point at."""
    aimed = (one.other(one.record.arrow.target) for one in firers_of(case, tables) if one.record.arrow)
    named = case.targets or [one.unit for one in aimed if one]
    whole = {one.id: one for top in named for one in (top, *stacked_under(case.world, top))}
    return combatants(whole.values(), case.world, tables)


def fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    firers, targets = firers_of(case, desk.tables), targets_of(case, desk.tables)
    if (case.units and not firers) or (case.targets and not targets):
        raise Refused("Fire is ruled between infantry, cavalry and guns. Choose such troops, or make a free ruling.")
    if len({one.weapon for one in firers}) > 1 and "weapon" not in given:
        raise Refused("These troops have different weapons. Rule the fire of each kind by itself.")
    filled: dict[str, Json] = {"options": options.chosen(case.world.ground)}
    if targets:
        filled["target_scores"] = _mean(targets, [one.scores for one in map(_as_it_began, targets)])
    if not firers:
        return filled
    filled |= _strength(firers, desk)
    named = {key: given[key] for key in ("range", "weapon", "shot", "with") if given.get(key) is not None}
    aim = parse(Aim, {"weapon": firers[0].weapon} | named, "The ruling `fire`")
    if targets:
        filled |= _aim(firers, targets, aim, desk)
    conditions = aim.conditions if "with" in named else tuple(filled.get("with", ()))
    return filled | {"minutes": _minutes(firers, conditions, desk)}


def preparation(firer: Troops, conditions: Sequence[str]) -> str | None:
    """The delay that comes before its first shot."""
    if firer.arm == "artillery" and firer.record.limbered:
        return "limber"
    return "dismount" if firer.is_mounted and "mounted" not in conditions else None


def changes_target(guns: Troops, target: Troops) -> bool:
    """The blocks of one body are one target."""
    last = guns.world.units.get(guns.record.ranged_on or "")
    return (
        guns.arm == "artillery" and last is not None and (last.parent or last.id) != (target.unit.parent or target.id)
    )


def _as_it_began(troops: Troops) -> Troops:
    """All the fire of a turn is worked out before its results are applied."""
    record = troops.record
    attrs = troops.unit.attrs | {"lost": max(record.lost - record.lost_this_turn, 0)}
    return Troops(troops.unit.but(attrs=attrs), troops.world, troops.tables)


def _mean(troops: Sequence[Troops], figures: Sequence[float]) -> float:
    weighted = sum(one.companies * figure for one, figure in zip(troops, figures, strict=True))
    return round(weighted / sum(one.companies for one in troops), 3)


def _strength(firers: Sequence[Troops], desk: Desk) -> dict[str, Json]:
    first, units = firers[0], sum(one.companies for one in firers)
    began = [_as_it_began(one) for one in firers]
    scores = _mean(firers, [min(one.scores, ALL_SCORES) if one.efficiency else ALL_SCORES for one in began])
    what = (
        counted(units, "battery", "batteries") if first.arm == "artillery" else counted(units, "company", "companies")
    )
    desk.note("Firer", f"{what} with the {first.weapon}", desk.tables["company.men"], "units")
    if scores:
        desk.note("Scores", f"{number(scores)}, as the turn began", desk.tables["loss.cost-a-score"], "scores")
    fatigue = _mean(firers, [one.record.fatigue for one in firers])
    return {"weapon": first.weapon, "units": units, "scores": scores, "fatigue": fatigue}


def _aim(firers: Sequence[Troops], targets: Sequence[Troops], aim: Aim, desk: Desk) -> dict[str, Json]:
    lines = [min((LineOfFire(firer, one) for one in targets), key=lambda one: one.yards) for firer in firers]
    line, yards = min(lines, key=lambda one: one.yards), round(_mean(firers, [one.yards for one in lines]))
    mean = " on average" * (len(lines) > 1)
    text = f"{yards:,} yards{mean} to {line.target.name}, {line.angle_deg:.0f}° off its front"
    desk.note("Range", text, INVENTED, "range")
    arrow = arrow_in_force(line.firer)
    ordered: Shot | None = arrow.shot if arrow else None
    shot = shot_of(aim.weapon, aim.shot or ordered, yards if aim.range is None else aim.range, desk.tables)
    found = dict(line.conditions(aim.weapon, shot))
    for name, reason in found.items():
        desk.note(name.replace("-", " ").capitalize(), reason, desk.tables[f"condition.{name}"], "with")
    if not line.is_seen and found.keys().isdisjoint({"indirect", "target-sheltered"}):
        desk.hindrance("the target is out of its sight", INVENTED)
    if changes_target(line.firer, line.target):
        desk.hindrance("the guns have changed target, and must find the range first", ARTICLE)
    return {"range": yards, "with": list(found)} | ({"shot": shot} if shot else {})


def _minutes(firers: Sequence[Troops], conditions: tuple[str, ...], desk: Desk) -> float:
    minutes = _mean(firers, [_time_of(one, conditions, desk) for one in firers])
    desk.note("Minutes", number(minutes), ARTICLE, "minutes")
    return minutes


def _time_of(firer: Troops, conditions: tuple[str, ...], desk: Desk) -> float:
    """The turn, less what Table II takes from it."""
    tables, record, arrow = desk.tables, firer.record, arrow_in_force(firer)
    if firer.is_out or is_marching_line(firer):
        why = "is out of action" if firer.is_out else "is marching, and only skirmishers and horsemen fire on the move"
        desk.hindrance(f"{firer.name} {why}", ARTICLE)
        return 0
    if record.fired_in_turn == firer.world.clock.turn:
        desk.hindrance(f"{firer.name} has fired in this turn", ARTICLE)
    minutes = firer.turn_minutes
    if busy := firer.minutes_until(record.busy_until):
        desk.note("Delay", f"{firer.name} is not ready for {counted(busy, 'minute')}", INVENTED, "minutes")
        minutes -= busy
    if delay := preparation(firer, conditions):
        needs, doing = tables[f"delay.{delay}"], "unlimber" if delay == "limber" else delay
        desk.note("Delay", f"{firer.name} needs {counted(needs.value, 'minute')} to {doing}", needs, "minutes")
        minutes -= needs.value
    if (lasts := firer.ammunition / spending(rate_of(conditions), tables)) < minutes:
        text = f"{firer.name} has ammunition for {counted(lasts, 'minute')}"
        desk.note("Ammunition", text, load_of(firer.weapon, tables), "minutes")
    return max(min(minutes, lasts, arrow.minutes if arrow else minutes), 0)
