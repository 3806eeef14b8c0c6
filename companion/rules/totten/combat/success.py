"""Table S: the chances of success hand to hand, and what the map says of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from companion.game.field.relief import slope_deg
from companion.game.field.sight import seen_by
from companion.game.ruling.arguments import MORE, Many
from companion.game.ruling.desk import Desk
from companion.game.values import Json
from companion.rules import free
from companion.rules.totten.book import ARTICLE, case_of_the_book, spaced, unknown_case
from companion.rules.totten.chances.deciding import Thrown
from companion.rules.totten.chances.odds import SIDES, Ratio, for_side
from companion.rules.totten.forces.morale import rank
from companion.rules.totten.forces.survey import cover_of, gap_yards, off_the_front_deg
from companion.rules.totten.forces.troops import Troops, strongest, troops_of

# fmt: off
Advantage = Literal[
    "fresh", "against-shaken", "against-badly-shaken", "re-attack", "veterans", "flank", "rear",
    "surprises-column", "surprises-line", "surprises-skirmishers", "surprises-cavalry",
    "defends-against-infantry", "column-against-cavalry", "line-against-cavalry", "square-against-cavalry",
    "cavalry-against-skirmishers", "against-unsupported-guns",
    "higher-ground", "steep-ground", "very-steep-ground", "cover", "works",
]
HEADS: Json = {"heads": {
    "Condition": ["fresh", "against-shaken", "against-badly-shaken", "re-attack", "veterans"],
    "Direction": ["flank", "rear"],
    "Surprise": ["surprises-column", "surprises-line", "surprises-skirmishers", "surprises-cavalry"],
    "Arms": [
        "defends-against-infantry", "column-against-cavalry", "line-against-cavalry", "square-against-cavalry",
        "cavalry-against-skirmishers", "against-unsupported-guns",
    ],
    "Ground": ["higher-ground", "steep-ground", "very-steep-ground", "cover", "works"],
}}
# fmt: on
Numbers = Many[Annotated[int, Field(ge=1, le=999)]]


class Chances(Thrown):
    ratios: Many[Ratio] = Field(
        title="Ratios, Blue to Red", description="One for each circumstance, such as 3:2,1:4", min_length=1
    )
    blue_with: Many[Advantage] = Field((), title="In Blue's favour", json_schema_extra=HEADS)
    red_with: Many[Advantage] = Field((), title="In Red's favour", json_schema_extra=HEADS)
    further: Many[Ratio] = Field((), title="Further ratios, Blue to Red", json_schema_extra=MORE)
    phases: Many[Ratio] = Field((), title="Odds of earlier phases", json_schema_extra=MORE)
    blue_cases: Numbers = Field((), title="Cases in the book for Blue", json_schema_extra=MORE)
    red_cases: Numbers = Field((), title="Cases in the book for Red", json_schema_extra=MORE)


def all_ratios(args: Chances, desk: Desk) -> list[str]:
    ratios = [*args.ratios]
    for side, named, cases in zip(
        SIDES, (args.blue_with, args.red_with), (args.blue_cases, args.red_cases), strict=True
    ):
        for name in dict.fromkeys(named):
            figure = desk.tables[f"success.{name}"]
            desk.note("Table S", f"{spaced(name)}: {figure.value} for {side.title()}", figure)
            ratios.append(for_side(side, figure.value))
        for case in dict.fromkeys(cases):
            if not (found := case_of_the_book(desk.tables, "s", case)):
                raise unknown_case("s", case)
            desk.note("Table S", f"case {case}, {found[0]['name']}: {found[0]['odds']} for {side.title()}", found[1])
            ratios.append(for_side(side, found[0]["odds"]))
    if args.phases:
        desk.note("Phases", f"the earlier stood at {' and '.join(args.phases)}, Blue to Red", ARTICLE)
    return [*ratios, *args.further, *args.phases]


def advantages(own: Sequence[Troops], enemies: Sequence[Troops], attacking: bool) -> list[str]:
    """The strongest piece of each side stands for it, but any piece can take the enemy in flank."""
    one, enemy = strongest(own), strongest(enemies)
    found = [*_condition(one, enemy), *_arms(one, enemies, attacking), *_ground(one, enemy, attacking)]
    return [*found, *_onset(own, enemy)] if attacking else found


def _condition(one: Troops, enemy: Troops) -> Iterator[str]:
    if one.shaken_by <= 0 < enemy.shaken_by:
        yield "against-badly-shaken" if enemy.shaken_by >= rank("badly-shaken") else "against-shaken"
    elif one.shaken_by <= 0 and one.record.fatigue == "fresh" != enemy.record.fatigue:
        yield "fresh"
    if one.record.quality == "veterans":
        yield "veterans"


def _arms(one: Troops, enemies: Sequence[Troops], attacking: bool) -> Iterator[str]:
    enemy = strongest(enemies)
    if all(other.arm == "artillery" for other in enemies):
        yield from () if _supported(enemies) or one.arm == "artillery" else ("against-unsupported-guns",)
    elif one.mounted and not enemy.mounted and enemy.skirmishing:
        yield "cavalry-against-skirmishers"
    elif one.arm == "infantry" and enemy.mounted and not one.skirmishing:
        yield f"{one.formation}-against-cavalry"
    elif one.arm == enemy.arm == "infantry" and not attacking:
        yield "defends-against-infantry"


def _supported(guns: Sequence[Troops]) -> bool:
    world, tables = guns[0].world, guns[0].tables
    friends = troops_of((unit for unit in world.on_map() if unit.side == guns[0].side), world, tables)
    able = [one for one in friends if one.fights and one.arm in ("infantry", "cavalry") and one.may_attack]
    return bool(able) and gap_yards(guns, able) <= tables["fight.support-yards"].value


def _ground(one: Troops, enemy: Troops, attacking: bool) -> Iterator[str]:
    rise_deg = slope_deg(one.world.ground, enemy.unit.position.xy, one.unit.position.xy)
    if steepness := sum(rise_deg >= limit for limit in one.tables["fight.ground-degrees"].value):
        yield ("higher-ground", "steep-ground", "very-steep-ground")[steepness - 1]
    if not attacking and (cover := cover_of(one, enemy)):
        yield "works" if cover == "entrenched" else "cover"


def _onset(attackers: Sequence[Troops], enemy: Troops) -> Iterator[str]:
    tables, fought_at = enemy.tables, enemy.record.fought_at
    flank_deg, rear_deg = tables["fight.flank-degrees"].value
    round_deg = max(off_the_front_deg(enemy, one) for one in attackers)
    if round_deg >= flank_deg and enemy.formation != "square":
        yield "rear" if round_deg >= rear_deg else "flank"
    if fought_at is not None and enemy.world.clock.minute - fought_at <= tables["fight.re-attack-minutes"].value:
        yield "re-attack"
    if enemy.arm != "artillery" and enemy.formation != "square" and _came_unseen(attackers, enemy):
        yield "surprises-" + ("cavalry" if enemy.mounted else "skirmishers" if enemy.skirmishing else enemy.formation)


def _came_unseen(attackers: Sequence[Troops], enemy: Troops) -> bool:
    """None of them could be seen where the turn found it."""
    world, tables = enemy.world, enemy.tables
    if not all(one.moved_by_hand for one in attackers):
        return False
    before = {one.id: one.unit.but(place=world.start_of(one.unit)) for one in attackers}
    return not seen_by(replace(world, units={**world.units, **before}), enemy.side, free.Rules(tables).sight, before)
