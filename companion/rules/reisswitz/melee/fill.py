"""The arguments of close combat, as the map gives them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from companion.errors import Refused
from companion.game.field.relief import has_heights, slope_deg
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case
from companion.game.ruling.working import INVENTED, number
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.aftermath.recovery import is_rallying
from companion.rules.reisswitz.aftermath.retreat import presses_on
from companion.rules.reisswitz.figures import ARTICLE, DERIVED, EDITION_J, counted, plain, spaced
from companion.rules.reisswitz.melee.arguments import PARTIES
from companion.rules.reisswitz.melee.force import Force, forces
from companion.rules.reisswitz.movement.arrangement import formation_of
from companion.rules.reisswitz.position import breached, protections
from companion.rules.reisswitz.survey import gap_paces, in_contact, in_paces, nearest, offset_mm, shape
from companion.rules.reisswitz.troops import Troops

UNITS = {
    "infantry": ("battalion", "battalions"),
    "cavalry": ("squadron", "squadrons"),
    "artillery": ("battery", "batteries"),
}
Finding = tuple[str, str]
"""A circumstance, and the reason for it."""


def fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    attack, defence = forces(case, desk.tables)
    filled: dict[str, Json] = {"options": options.chosen(case.world.ground)}
    for party, force in zip(PARTIES, (attack, defence), strict=True):
        if force.all:
            filled |= _strength(party, force, desk) | ({} if given.get("arms") else {f"{party}_arm": force.arm})
    if not attack.all or not defence.all:
        return filled
    if {one.unit.id for one in attack.all} & {one.unit.id for one in defence.all}:
        raise Refused("The same troops cannot both attack and defend. Choose another target.")
    leader = min(attack.fighters, key=lambda one: gap_paces(one, nearest(one, defence.fighters)))
    struck = nearest(leader, defence.fighters)
    for remark in _remarks(attack, leader, struck):
        desk.hindrance(remark, INVENTED)
    if has_heights(case.world.ground):
        filled["slope"] = _slope_deg(struck, leader, desk)
    return filled | {
        "defender_side": struck.unit.side,
        "defender_name": struck.name,
        "formation": _formation(struck, desk),
        "defences": _defences(struck, leader, desk),
        "flanking": plain(_flanking(attack, defence, desk)),
        "with": _named(_for_attacker(attack, defence, leader, struck), "with", desk),
        "defender_with": _named(_for_defender(defence, attack), "defender_with", desk),
        "second_line": _second_line(attack, "second_line", desk),
        "defender_second_line": _second_line(defence, "defender_second_line", desk),
    }


def _strength(party: str, force: Force, desk: Desk) -> dict[str, Json]:
    whole = all(one.formed and one.arm == force.arm and one.worth == one.blocks for one in force.fighters)
    text = f"{counted(force.strength(), *UNITS[force.arm])}: {', '.join(one.name for one in force.fighters)}"
    desk.note(party.capitalize(), text, ARTICLE if whole else INVENTED, argument=party)
    return {party: plain(force.strength())}


def _remarks(attack: Force, leader: Troops, struck: Troops) -> Iterator[str]:
    if not in_contact(leader, struck):
        yield f"the attacker is still {number(gap_paces(leader, struck))} paces off"
    if leader.unit.side == struck.unit.side:
        yield "both are of the same side"
    yield from (f"{one.name} has not rallied, and should not attack" for one in attack.fighters if is_rallying(one))


def _formation(struck: Troops, desk: Desk) -> str:
    formation = formation_of(struck)
    if struck.arm == "infantry":
        desk.note("Formation", f"{struck.name} is in {spaced(formation)}", ARTICLE, argument="formation")
    return formation if formation in ("line", "square", "mass") else "column"


def _defences(struck: Troops, leader: Troops, desk: Desk) -> str:
    found = protections(struck, leader.start.xy)
    if not found:
        return "none"
    if found[0].defences == "fortified" and breached(struck):
        desk.note("Defences", f"{spaced(found[0].kind)}, breached: solid, as a defile", DERIVED, argument="defences")
        return "solid"
    desk.note("Defences", f"{spaced(found[0].kind)}: {found[0].defences}", ARTICLE, argument="defences")
    return found[0].defences


def _slope_deg(struck: Troops, leader: Troops, desk: Desk) -> float:
    """Over the last of the way from where the attacker began the move."""
    ground, last, end = struck.world.ground, desk.tables["defences.approach-paces"], struck.unit.position
    last_mm = min(end.distance_mm(leader.start), ground.mm(last.value))
    slope = slope_deg(ground, end.but(facing_deg=end.bearing_deg(leader.start)).shifted(last_mm).xy, end.xy)
    text = f"{number(abs(slope))}° {'down' if slope < 0 else 'up'} to {struck.name}"
    desk.note("Slope", f"{text}, over the last {number(round(ground.paces(last_mm)))} paces", last, argument="slope")
    return slope


def _flanking(attack: Force, defence: Force, desk: Desk) -> Fraction:
    """The strength that stands behind the line of the defender's front, and began near enough."""
    flankers = []
    for one in attack.fighters:
        foe = nearest(one, defence.fighters)
        if not foe.formed or offset_mm(foe.unit.position, one.unit.position.xy)[0] >= foe.unit.size_mm[1] / 2:
            continue
        reach, paces = desk.tables[f"circumstance.flank-paces.{_pace(one)}"], _began_paces(one, foe)
        verdict = "counts double" if paces <= reach.value else "too far to count double"
        text = f"{one.name} is in flank or rear, from {number(paces)} paces: {verdict}"
        desk.note("Flank", text, reach, argument="flanking")
        flankers += [one] if paces <= reach.value else []
    return attack.strength(flankers)


def _for_attacker(attack: Force, defence: Force, leader: Troops, struck: Troops) -> Iterator[Finding]:
    tables, record = struck.tables, struck.record
    moves = tables["circumstance.canister-moves"].value
    if sum(struck.moves_ago(minute) <= moves for minute in record.canister) >= moves:
        yield "canister-first", f"{struck.name} has been under canister for {counted(moves, 'move')}"
    yield from _for_either(attack, defence)
    if record.deployed_at == struck.now:
        reach = tables[f"circumstance.deploying-paces.{_pace(leader)}"].value
        if _began_paces(leader, struck) <= reach:
            yield "enemy-deploying", f"{struck.name} is caught changing formation"
    if is_rallying(struck):
        yield "renewed", f"{struck.name} is beaten, and has not rallied"
    if (
        record.overrun_at is not None
        and struck.moves_ago(record.overrun_at) <= tables["circumstance.reserve-moves"].value
    ):
        yield "shaken-reserve", f"routed troops have just run through {struck.name}"
    if attack.arm == defence.arm == "infantry" and formation_of(struck) == "line":
        massed = attack.strength(one for one in attack.fighters if formation_of(one) != "line")
        if massed >= tables["circumstance.masses-battalions"].value:
            yield "masses", "battalion masses attack a line"
    if any(one.now in one.record.canister for one in attack.fighters):
        yield "under-canister", "the attacker advances under canister"
    if presses_on(leader):
        yield "pressing-on", f"{leader.name} has not halted since it won"


def _for_defender(defence: Force, attack: Force) -> Iterator[Finding]:
    if defence.arm != "artillery":
        yield from _for_either(defence, attack)
    elif support := next((one for one in _near(defence) if one.formed), None):
        yield "supported", f"{support.name} supports the guns"


def _for_either(force: Force, enemy: Force) -> Iterator[Finding]:
    guns = (one for one in (*force.all, *_near(force)) if one.arm == "artillery" and not one.out_of_action)
    if battery := next(guns, None):
        yield "battery-in-support", f"{battery.name} is in support"
    if force.arm == enemy.arm == "cavalry" and _is_heavy(force) and not _is_heavy(enemy):
        yield "heavier", "heavy cavalry meets light"
    if blown := next((one for one in force.fighters if one.blown), None):
        yield "blown", f"{blown.name} has trotted for {counted(blown.record.trot_minutes, 'minute')}"


def _near(force: Force) -> list[Troops]:
    reach = force.all[0].tables["circumstance.support-paces"].value
    return [other for other in force.others() if gap_paces(other, nearest(other, force.fighters)) <= reach]


def _is_heavy(force: Force) -> bool:
    return 2 * force.strength(one for one in force.fighters if one.record.troops == "heavy-cavalry") > force.strength()


def _named(findings: Iterator[Finding], argument: str, desk: Desk) -> list[str]:
    found = dict(findings)
    for name, reason in found.items():
        by = INVENTED if name in ("battery-in-support", "supported", "heavier") else EDITION_J
        desk.note(spaced(name).capitalize(), reason, by, argument)
    return list(found)


def _second_line(force: Force, argument: str, desk: Desk) -> float | None:
    if force.arm == "artillery":
        return None
    distance = desk.tables[f"circumstance.second-line.{force.arm}"]
    near, far = distance.value
    for paces, other in force.behind():
        if paces <= far and (paces >= near or force.arm == "cavalry"):
            desk.note("Second line", f"{other.name}, {number(paces)} paces behind", distance, argument)
            return paces
    return None


def _pace(troops: Troops) -> str:
    return "cavalry" if troops.arm == "cavalry" else "infantry"


def _began_paces(one: Troops, foe: Troops) -> float:
    return in_paces(one.world.ground, shape(one.unit, one.start).distance(shape(foe.unit)))
