"""Table I: whether troops can advance, hold or retire as they have been ordered."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from companion.errors import BadInput
from companion.game.proposing.stacks import moved_together
from companion.game.ruling.arguments import MORE, Many, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import INVENTED, Result, number
from companion.game.truth.events import WorldEvent
from companion.game.values import Json
from companion.rules.free.marches.routes import halts
from companion.rules.totten.book import ARTICLE, case_of_the_book, spaced, unknown_case
from companion.rules.totten.chances.deciding import Thrown, decide, options
from companion.rules.totten.chances.odds import Ratio, Side, for_side, in_small_terms, side_of
from companion.rules.totten.forces.casualties import Changes, tell
from companion.rules.totten.forces.record import Attempt
from companion.rules.totten.forces.survey import cover_of, gap_yards, is_entrenched
from companion.rules.totten.forces.troops import Troops, strongest, troops_of, with_men

Situation = Literal[
    "skirmishers-on-battery",
    "advance-under-light-fire",
    "advance-under-heavy-fire",
    "advance-on-entrenched",
    "cavalry-on-formed-infantry",
    "hold-in-the-open",
    "hold-in-cover",
    "retire-in-order",
    "retire-when-pressed",
    "unlimber-under-fire",
]
Percent = Annotated[Number, Field(ge=0, le=100)]
CASE_4: Situation = "skirmishers-on-battery"
A_FIFTH = 20


class Possibility(Thrown):
    case: Situation = Field(title="The most like case")
    side: Side = Field("blue", title="Side that tries")
    numbers: Ratio = Field("1:1", title="Numbers, theirs to the enemy's", description="A ratio, such as 3:2")
    lost: Percent = Field(0, title="Strength lost, per cent")
    ratios: Many[Ratio] = Field((), title="Further ratios, Blue to Red", json_schema_extra=MORE)
    number: int | None = Field(
        None, ge=1, le=999, title="Case in the book", description="Its odds replace these.", json_schema_extra=MORE
    )


def possibility(args: Possibility, desk: Desk) -> Result:
    ratios = [_case(args, desk), args.numbers]
    if args.numbers != "1:1":
        desk.note(
            "Table I", f"their numbers multiply it by {args.numbers}", ARTICLE if args.case == CASE_4 else INVENTED
        )
    if fifths := int(args.lost // A_FIFTH):
        each = desk.tables["attempt.each-fifth-lost"]
        desk.note("Losses", f"{number(args.lost)}% lost: {each.value} for each fifth", each)
        ratios += [each.value] * fifths
    result = decide([*(for_side(args.side, one) for one in ratios), *args.ratios], args, desk)
    succeeds = result["winner"] == args.side
    desk.summary = f"The order {'can' if succeeds else 'cannot'} be carried out: {spaced(args.case)}"
    desk.outcome = "They succeed" if succeeds else "They fail"
    return result | {"succeeds": succeeds}


def _case(args: Possibility, desk: Desk) -> str:
    if args.number is not None and (found := case_of_the_book(desk.tables, "i", args.number)):
        desk.note("Table I", f"case {args.number}, {found[0]['name']}: {found[0]['odds']}", found[1])
        return str(found[0]["odds"])
    if args.number not in (None, 4):
        raise unknown_case("i", args.number or 0)
    case = args.case if args.number is None else CASE_4
    figure = desk.tables[f"possibility.{case}"]
    desk.note("Table I", f"{spaced(case)}: {figure.value}", figure)
    return str(figure.value)


def likeliest(troops: Troops, enemy: Troops | None, advancing: bool) -> Situation:
    if troops.arm == "artillery" and troops.record.limbered and not advancing:
        return "unlimber-under-fire"
    if not advancing:
        return "hold-in-cover" if cover_of(troops, enemy) else "hold-in-the-open"
    if enemy and is_entrenched(enemy):
        return "advance-on-entrenched"
    if enemy and troops.mounted and enemy.arm == "infantry" and not enemy.skirmishing:
        return "cavalry-on-formed-infantry"
    if enemy and troops.skirmishing and enemy.arm == "artillery" and not cover_of(enemy, troops):
        return CASE_4
    heavy = troops.percent_lost >= 100 * troops.tables["report.heavy-losses"].value
    return "advance-under-heavy-fire" if heavy else "advance-under-light-fire"


def retirement(troops: Troops, enemy: Troops) -> Situation:
    pressed = gap_yards([troops], [enemy]) <= troops.tables["attempt.near-yards"].value
    return "retire-when-pressed" if pressed else "retire-in-order"


def _enemies(case: Case, desk: Desk) -> list[Troops]:
    return [one for one in troops_of(case.targets, case.world, desk.tables) if one.fights]


def _fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    troops, enemies = with_men(case.units, case.world, desk.tables, "unit"), _enemies(case, desk)
    first, men = strongest(troops), sum(one.left for one in troops)
    found = options(case, given, desk) | {"side": side_of(first.side)}
    found["case"] = likeliest(first, strongest(enemies) if enemies else None, advancing=first.arm != "artillery")
    desk.note("Case", f"most like: {spaced(found['case'])}", INVENTED, "case")
    found["lost"] = percent_lost(troops)
    of_case_4 = given.get("case", found["case"]) == CASE_4
    against = int(desk.tables["attempt.men-of-case-4"].value) if of_case_4 else sum(one.left for one in enemies)
    if against:
        rounding = desk.tables["melee.largest-term-of-numbers"]
        found["numbers"] = in_small_terms(men, against, int(rounding.value))
        whom = "the table's" if of_case_4 else "the enemy's"
        desk.note("Numbers", f"{men} men to {whom} {against}, or {found['numbers']}", rounding, "numbers")
    if not first.may_attack:
        desk.hindrance(f"{first.name} is not yet fit to attack", desk.tables["melee.no-attack-minutes"])
    return found


def percent_lost(troops: Sequence[Troops]) -> float:
    """Rounded down, so that no row is reached early."""
    lost, men = sum(one.record.lost for one in troops), sum(one.record.men for one in troops)
    return min(10_000 * lost // men / 100, 100)


def _effects(case: Case, args: Possibility, result: Result, desk: Desk) -> list[WorldEvent]:
    troops, changes = with_men(case.units, case.world, desk.tables, "unit"), Changes(case.world, desk.tables)
    if troops[0].side != args.side:
        raise BadInput(f"{troops[0].name} is not {args.side.title()}'s. Leave out `side`, or name other troops.")
    changes.add(
        *(one.noted(attempt=Attempt(turn=case.world.clock.turn, succeeded=result["succeeds"])) for one in troops)
    )
    order = next((word for word in ("hold", "retire", "unlimber") if args.case.startswith(word)), "advance")
    if result["succeeds"]:
        changes.add(*(one.noted(limbered=None) for one in troops if order == "unlimber"))
        return [*changes.events, *tell(troops, f"able to {order}, as ordered")]
    if order == "advance":
        desk.note("Failure", "they halt where the turn found them", INVENTED)
        changes.add(*halts(case.world, (one.unit for one in troops), desk))
        back = {one.id: case.world.start_of(one.unit) for one in troops if one.moved_by_hand}
        changes.add(*moved_together(changes.world, back))
    elif order != "unlimber":
        state = "shaken" if order == "hold" else "disordered"
        desk.note("Failure", f"they go back {state}", INVENTED)
        changes.shake(troops, state)
        changes.drive_back(troops, _enemies(case, desk), "falls back", desk)
    return [*changes.events, *tell(troops, f"unable to {order} as ordered")]


POSSIBILITY = Procedure("possibility", "Doubtful order", Possibility, possibility, _fill, _effects, "both")
