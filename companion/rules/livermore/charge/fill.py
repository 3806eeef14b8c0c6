"""Table II C: who takes part in a charge, and on what terms."""

from collections.abc import Iterator, Mapping

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.relief import slope_deg
from companion.game.field.sight import seen_by
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import number
from companion.game.truth.events import Placed
from companion.game.values import Json, parse
from companion.rules.livermore import options
from companion.rules.livermore.charge.rule import Neighbours
from companion.rules.livermore.forces.position import EARTHWORKS, mm_of, off_the_front_deg, shelter, sight_of
from companion.rules.livermore.forces.troops import Troops, combatants, nearest_pair, on_the_field
from companion.rules.livermore.forces.words import names
from companion.rules.livermore.sources import ARTICLE

LEAST_STRENGTH = 1
"""Troops that are worth nothing still need a number on the board."""


def arm_in_a_fight(troops: Troops) -> str:
    return "cavalry" if troops.is_mounted else "infantry"


def joins_within(troops: Troops) -> Figure:
    as_printed = troops.is_mounted and "cavalry-joins-at-800" in options.chosen(troops.world.ground)
    return troops.tables[f"charge.joins.{'cavalry-as-printed' if as_printed else arm_in_a_fight(troops)}"]


def named_parties(case: Case, tables: Tables) -> tuple[list[Troops], list[Troops]]:
    these, those = (combatants(units, case.world, tables) for units in (case.units, case.targets))
    if not (these and those):
        raise Refused("A fight needs troops on both sides. Choose the one, and then the other as its target.")
    return these, those


def parties(case: Case, tables: Tables, alone: bool) -> tuple[list[Troops], list[Troops]]:
    """Those named, and then their friends who can reach the defenders' ground in half a minute."""
    attackers, defenders = named_parties(case, tables)
    named = {one.id for one in (*attackers, *defenders)}
    able = (one for one in on_the_field(case.world, tables) if one.can_fight and one.arm != "artillery")
    near = [
        one
        for one in able
        if not alone and one.id not in named and min(map(one.yards_to, defenders)) <= joins_within(one).value
    ]
    joining = [one for one in near if one.unit.side == attackers[0].unit.side]
    helping = [one for one in near if one.unit.side == defenders[0].unit.side and one not in joining]
    return attackers + joining, defenders + helping


def fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    alone = parse(Neighbours, {"alone": given.get("alone", False)}, "The ruling `charge`").alone
    attackers, defenders = parties(case, desk.tables, alone)
    attacker, defender = nearest_pair(*named_parties(case, desk.tables))
    filled: dict[str, Json] = {"arm": arm_in_a_fight(attacker)}
    for key, party in (("attacker", attackers), ("defender", defenders)):
        filled[key] = max(round(sum(one.strength for one in party), 1), LEAST_STRENGTH)
        text = f"{names(party)}: {number(filled[key])} men, at their efficiency"
        desk.note(f"{key.capitalize()}s", text, joins_within(party[-1]), key)
    if (yards := attacker.yards_to(defender)) > joins_within(attacker).value:
        desk.hindrance(f"{attacker.name} is still {yards:,.0f} yards off", joins_within(attacker))
    if attacker.is_out or attacker.arm == "artillery":
        desk.hindrance(f"{attacker.name} is in no state to charge", ARTICLE)
    found = dict(_conditions(attacker, defender))
    for name, reason in found.items():
        desk.note(name.replace("-", " ").capitalize(), reason, desk.tables[f"charge.with.{name}"], "with")
    lying = attacker.is_mounted and all(map(_stays_lying, defenders))
    if lying:
        desk.note("Lying", "the skirmishers are halted, and have not been told to rise", ARTICLE, "lying")
    return filled | {"with": list(found), "lying": lying}


def _stays_lying(troops: Troops) -> bool:
    steady = troops.can_resist and not troops.is_marching
    return troops.is_skirmishing and steady and troops.record.posture in (None, "lying")


def _conditions(attacker: Troops, defender: Troops) -> Iterator[tuple[str, str]]:
    tables, world = attacker.tables, attacker.world
    start, here, there = world.start_of(attacker.unit), attacker.unit.position, defender.unit.position
    if _surprises(attacker, defender):
        yield "surprise", "the attackers came near unseen"
    if (off_deg := off_the_front_deg(there, here)) >= tables["charge.flank-deg"].value:
        yield "rear" if off_deg >= tables["charge.rear-deg"].value else "flank", f"{off_deg:.0f}° off the front"
    if not defender.can_resist:
        yield "defender-disordered", "it has a check"
    if defender.is_skirmishing:
        yield "defender-skirmishing", "from the record"
    elif attacker.is_mounted and defender.arm == "infantry" and defender.can_resist:
        yield "cavalry-on-formed", "the infantry is in close order"
    needs = tables[f"charge.run-up-{'as-printed' if 'run-up-of-1000' in options.chosen(world.ground) else 'yards'}"]
    if attacker.is_mounted and (run := world.ground.yards(start.distance_mm(there))) < needs.value:
        yield "short-run", f"{run:.0f} yards in this turn"
    if (slope := slope_deg(world.ground, start.xy, there.xy)) >= tables["charge.slope-deg"].value:
        yield "uphill", f"{slope:.0f}°"
    around = shelter(defender, here.xy)
    if around & EARTHWORKS:
        yield "works", "the defenders hold a work"
    if hindering := sorted(around & {"wall", "stream", "abatis", "village"}):
        yield "obstacle", hindering[0]


def _surprises(attacker: Troops, defender: Troops) -> bool:
    """Whether the attackers were unseen as they passed the distance of surprise, or where they began if nearer."""
    world, there = attacker.world, defender.unit.position
    start = world.start_of(attacker.unit)
    within_mm = mm_of(attacker.tables[f"charge.surprise.{arm_in_a_fight(attacker)}"].value, world.ground)
    gap_mm = mm_of(_placed(attacker, start).yards_to(defender), world.ground)
    spot = start.but(facing_deg=start.bearing_deg(there)).shifted(max(gap_mm - within_mm, 0))
    return not seen_by(_placed(attacker, spot).world, defender.unit.side, sight_of(attacker.tables), {attacker.id})


def _placed(troops: Troops, place: Place) -> Troops:
    return troops.after([Placed(unit=troops.id, place=place)])
