"""What the map and the pieces say of a fire."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from companion.errors import Refused
from companion.game.field.relief import slope_deg
from companion.game.field.sight import in_dead_ground
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, number
from companion.game.values import Json
from companion.rules import free
from companion.rules.totten.book import exact, spaced
from companion.rules.totten.fire.cells import limits_yards
from companion.rules.totten.forces.morale import state_of
from companion.rules.totten.forces.strength import efficiency
from companion.rules.totten.forces.survey import (
    PACES_A_YARD,
    cover_of,
    gap_yards,
    is_night,
    off_the_front_deg,
    range_yards,
)
from companion.rules.totten.forces.troops import Troops, strongest, troops_of, turn_minutes, with_men


def weapon_of(troops: Troops) -> str:
    return troops.record.weapon if troops.arm == "artillery" else "infantry"


def targets_of(case: Case, tables: Tables) -> list[Troops]:
    """Guns and other troops suffer so differently that one ruling is on those of the strongest's sort."""
    targets = with_men(case.targets, case.world, tables, "target")
    guns = strongest(targets).arm == "artillery"
    return [one for one in targets if (one.arm == "artillery") == guns]


def fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    found: dict[str, Json] = {"minutes": turn_minutes(case.world, desk.tables), "with": []}
    firers = with_men(case.units, case.world, desk.tables, "unit") if case.units else []
    targets = targets_of(case, desk.tables) if case.targets else []
    firer, target = (strongest(party) if party else None for party in (firers, targets))
    if firer:
        found |= _strength(firers, given, desk)
        found["with"] += _of_the_firer(firer)
        for one in firers:
            if reason := hindrance(one):
                desk.hindrance(f"{one.name} {reason}", INVENTED)
    if target:
        found["with"] += _of_the_target(target, firer)
    if firer and target:
        found["range"] = _range(firers, targets, found["weapon"], desk)
        found["with"] += _between(firer, target)
        contact = desk.tables["map.contact-mm"]
        if gap_yards(firers, targets) <= case.world.ground.yards(contact.value):
            desk.hindrance("they touch, so this is close combat and not distant fire", contact)
        if all(reasons := [_unseen(firer, one) for one in targets]):
            desk.hindrance(str(reasons[0]), INVENTED)
    if found["with"]:
        desk.note("Circumstances", ", ".join(map(spaced, found["with"])), INVENTED.but(caveat="from the map"), "with")
    return found


def hindrance(troops: Troops) -> str | None:
    record = troops.record
    if record.fight:
        return "is fighting hand to hand"
    if troops.arm == "artillery" and (record.limbered or troops.moving):
        return "is limbered"
    if troops.arm == "artillery" and not (_serving(troops) and efficiency(record.men, record.lost, troops.tables)[0]):
        return "has no gun that it can serve"
    if troops.shaken_by and not exact(troops.tables[f"multiplier.{state_of(record.morale)}"].value):
        return f"is {spaced(record.morale)}"
    return "has spent its ammunition" if record.ammunition == "spent" else None


def _unseen(firer: Troops, target: Troops) -> str | None:
    ground = firer.world.ground
    if ground.terrain.cover_crossed(firer.unit.position.xy, target.unit.position.xy).between_mm:
        return "a wood or village lies in the line of fire"
    if in_dead_ground(ground, firer.unit, target.unit, free.Rules(firer.tables).sight):
        return "a crest lies in the line of fire"
    return None


def reach_yards(troops: Troops) -> float:
    """0 for troops that would not fire unless they were told to."""
    if not troops.fights or troops.mounted or troops.arm == "train" or troops.record.task or hindrance(troops):
        return 0
    return max(limits_yards(weapon_of(troops), troops.tables), default=0)


def reach(case: Case, given: Mapping[str, Json], tables: Tables) -> dict[str, float]:
    troops = troops_of(case.units, case.world, tables)
    return {one.id: yards * PACES_A_YARD for one in troops if (yards := reach_yards(one))}


def _serving(battery: Troops) -> float:
    return max(battery.guns - battery.record.guns_abandoned, 0)


def _strength(firers: Sequence[Troops], given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    weapon, *others = dict.fromkeys(map(weapon_of, firers))
    if others:
        raise Refused("Those troops fire by different tables. Rule on each weapon by itself, or on the whole field.")
    if weapon == "infantry" or given.get("weapon") == "infantry":
        return {"weapon": weapon, "men": sum(one.left for one in firers)}
    guns = sum(map(_serving, firers))
    served = sum(_serving(one) * efficiency(one.record.men, one.record.lost, desk.tables)[0] for one in firers)
    return {"weapon": weapon, "guns": guns, "efficiency": served / guns if guns else 0}


def _range(firers: Sequence[Troops], targets: Sequence[Troops], weapon: str, desk: Desk) -> float:
    yards = round(fmean(min(range_yards(one, target) for target in targets) for one in firers), 1)
    text = f"{number(yards)} yards, from the middle of the front" + (", on average" if len(firers) > 1 else "")
    doubt = firers[0].world.ground.yards(desk.tables["map.contact-mm"].value)
    if edge := next((limit for limit in limits_yards(weapon, desk.tables) if abs(limit - yards) <= doubt), None):
        text += f"; this is close to the row's end at {number(edge)}, so check it"
    desk.note("Range", text, INVENTED.but(caveat="from the map"), "range")
    return yards


def _of_the_firer(firer: Troops) -> Iterator[str]:
    record, on_foot = firer.record, firer.arm != "artillery" and not firer.mounted
    holding = {
        "recruits": record.quality == "recruits",
        "carbines": firer.arm == "cavalry",
        "mounted": firer.mounted,
        "two-ranks": on_foot and not firer.skirmishing,
        "heavy-skirmish": on_foot and firer.formation == "heavy-skirmish",
        "rest": on_foot and not firer.moving and cover_of(firer, None) in ("entrenched", "wall"),
        "moving": firer.moving,
        "night": is_night(firer),
        state_of(record.morale): firer.shaken_by,
    }
    return (name for name, holds in holding.items() if holds)


def _of_the_target(target: Troops, firer: Troops | None) -> Iterator[str]:
    record, guns, cover = target.record, target.arm == "artillery", cover_of(target, firer)
    holding = {
        "cannoneers": guns,
        "unlimbering": guns and record.limbered and not target.moving,
        "target-cavalry": target.mounted,
        "target-column": not guns and target.formation in ("column", "square"),
        "target-skirmishers": not guns and target.skirmishing,
        f"target-{record.posture}": record.posture != "standing" and not (guns or target.mounted or target.moving),
        "target-moving": target.moving,
        f"target-{cover}": cover,
        "soft-ground": target.world.ground.terrain.at(target.unit.position.xy, ("marsh",)),
    }
    return (name for name, holds in holding.items() if holds)


def _between(firer: Troops, target: Troops) -> Iterator[str]:
    tables, ground, here = firer.tables, firer.world.ground, firer.unit.position
    oblique_deg, enfilade_deg = tables["fire.oblique-degrees"].value
    aslant_deg = 90 - abs(90 - off_the_front_deg(target, firer))
    if aslant_deg >= oblique_deg and target.formation not in ("column", "square"):
        yield "enfilade" if aslant_deg >= enfilade_deg else "oblique"
    slopes = [slope_deg(ground, here.xy, target.unit.position.xy)]
    if firer.arm == "artillery":
        half_mm = firer.unit.size_mm[1] / 2
        slopes.append(slope_deg(ground, here.shifted(-half_mm).xy, here.shifted(half_mm).xy))
    if abs(steepest := max(slopes, key=abs)) >= tables["slope.hinders-fire"].value:
        yield "uphill" if steepest > 0 else "downhill"
