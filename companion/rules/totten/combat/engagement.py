"""A hand-to-hand fight on the map: who is in it, and at what odds."""

from collections.abc import Mapping, Sequence

from shapely import STRtree

from companion.errors import Refused
from companion.game.field.relief import slope_deg
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, number
from companion.game.values import Json
from companion.rules.totten.book import spaced
from companion.rules.totten.chances.deciding import options
from companion.rules.totten.chances.odds import ENEMY, SIDES, Side, in_small_terms, side_of
from companion.rules.totten.combat.success import advantages
from companion.rules.totten.forces.record import Fight
from companion.rules.totten.forces.survey import gap_yards, shape
from companion.rules.totten.forces.troops import Troops, troops_of
from companion.rules.totten.movement.slope import can_charge

Engaged = dict[Side, list[Troops]]


def engaged(case: Case, tables: Tables) -> Engaged:
    """Each side's units that have men to fight with."""
    parties = [{unit.side for unit in party} for party in (case.units, case.targets)]
    if parties not in ([{"blue"}, {"red"}], [{"red"}, {"blue"}]):
        raise Refused("A fight is between Blue and Red. Name one side's troops as the unit and the other's as target.")
    everyone = troops_of((*case.units, *case.targets), case.world, tables)
    sides = {side: [one for one in everyone if one.side == side and one.left] for side in SIDES}
    if empty := [side for side, troops in sides.items() if not troops]:
        raise Refused(f"{empty[0].title()} has no men in this fight. Name troops that have some.")
    return sides


def ids_of(sides: Engaged) -> tuple[str, ...]:
    return tuple(sorted(one.id for troops in sides.values() for one in troops))


def under_way(sides: Engaged) -> Fight | None:
    """The fight that some of each side are in already."""
    fights = [[one.record.fight for one in troops if one.record.fight] for troops in sides.values()]
    return max((fight for fight in fights[0] if fight in fights[1]), key=lambda fight: fight.turn, default=None)


def contacts(troops: Sequence[Troops]) -> list[Engaged]:
    """Each knot of enemies whose blocks touch."""
    able = [one for one in troops if one.fights and one.side in SIDES]
    if not able:
        return []
    shapes = [shape(one) for one in able]
    pairs = STRtree(shapes).query(shapes, "dwithin", able[0].tables["map.contact-mm"].value)
    knots: list[set[int]] = []
    for pair in ({int(n), int(other)} for n, other in pairs.T if able[n].side != able[other].side):
        knots = [*(knot for knot in knots if not knot & pair), pair.union(*(knot for knot in knots if knot & pair))]
    return [
        {side: [able[n] for n in sorted(knot) if able[n].side == side] for side in SIDES}
        for knot in sorted(knots, key=min)
    ]


def likely_attacker(sides: Engaged) -> Side:
    if (fight := under_way(sides)) and fight.engaged == ids_of(sides):
        return side_of(fight.attacker)
    newcomers = {side: [one for one in troops if not one.record.fight] for side, troops in sides.items()}

    def impetus(side: Side) -> tuple[int, ...]:
        """Routes are followed as a turn closes, so a move by hand is the later one."""
        troops = newcomers[side]
        by_hand, at_all = (one for one in troops if one.moved_by_hand), (one for one in troops if one.moving)
        return sum(one.left for one in by_hand), sum(one.left for one in at_all), len(troops)

    return max(SIDES, key=impetus)


def chances(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    """The umpire's own `ratios` replace all that the map would give."""
    sides, found = engaged(case, desk.tables), options(case, given, desk)
    attacker, fight = side_of(case.units[0].side), under_way(sides)
    if fight and fight.engaged == ids_of(sides):
        desk.note("Odds", f"the same troops fight on at {fight.odds}", INVENTED, "ratios")
        return found | {"ratios": [fight.odds]}
    men = {side: sum(one.left for one in troops) for side, troops in sides.items()}
    # In lowest terms 500 against 96 is 125:24, which would give both sides the most throws.
    rounding = desk.tables["melee.largest-term-of-numbers"]
    numbers = in_small_terms(men["blue"], men["red"], int(rounding.value))
    desk.note("Numbers", f"Blue's {men['blue']} men against Red's {men['red']}, or {numbers}", rounding, "ratios")
    found["ratios"] = [numbers]
    if "ratios" in given or not all(one.unit.place for troops in sides.values() for one in troops):
        return found
    _remark(sides[attacker], sides[ENEMY[attacker]], desk)
    for side in SIDES:
        found[f"{side}_with"] = named = advantages(sides[side], sides[ENEMY[side]], side == attacker)
        if named:
            by = INVENTED.but(caveat="from the map")
            desk.note(f"For {side.title()}", ", ".join(map(spaced, named)), by, f"{side}_with")
    return found | ({"phases": [fight.odds]} if fight else {})


def _remark(attackers: Sequence[Troops], defenders: Sequence[Troops], desk: Desk) -> None:
    ground, contact = attackers[0].world.ground, desk.tables["map.contact-mm"]
    if (yards := gap_yards(attackers, defenders)) > ground.yards(contact.value):
        desk.hindrance(f"they are still {number(round(yards))} yards apart", contact)
    for one in attackers:
        if not one.may_attack:
            desk.hindrance(f"{one.name} is not yet fit to attack", desk.tables["melee.no-attack-minutes"])
        degrees = slope_deg(ground, one.unit.position.xy, defenders[0].unit.position.xy)
        if one.mounted and not can_charge(degrees, desk.tables):
            limit = desk.tables["slope.charge-up" if degrees > 0 else "slope.charge-down"]
            desk.hindrance(f"{one.name} cannot charge on a slope of {number(abs(degrees))}°", limit)
