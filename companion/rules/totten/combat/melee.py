"""Table T: who wins a hand-to-hand fight, by how much, and at what cost."""

import math
from collections.abc import Mapping

from pydantic import Field

from companion.game.ruling.arguments import MORE, Amount, Positive
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, number
from companion.rules.totten.book import exact, nearest
from companion.rules.totten.chances.deciding import compounded
from companion.rules.totten.chances.odds import ENEMY, SIDES, Side, as_odds, compound, in_small_terms, storable
from companion.rules.totten.combat.success import Chances, all_ratios
from companion.rules.totten.combat.throws import kept_throws, throws_in_turn

ENEMIES_COUNTED_BY = 100


class Melee(Chances):
    in_turn: bool = Field(
        False,
        title="The sides throw in turn",
        description="Each is asked whether to keep its throw. Otherwise give the throw that Blue kept, then Red's.",
    )
    attacker: Side = Field("blue", title="Attacker", description="It throws first.")
    ends: bool = Field(True, title="It can end in this turn", description="If not, the dice give only the losses.")
    rounded: bool = Field(False, title="Round the odds to small terms", json_schema_extra=MORE)
    minutes: Positive = Field(1, title="Minutes of fighting", json_schema_extra=MORE)
    blue_men: Amount | None = Field(None, title="Blue's men engaged", json_schema_extra=MORE)
    red_men: Amount | None = Field(None, title="Red's men engaged", json_schema_extra=MORE)


def melee(args: Melee, desk: Desk) -> Result:
    terms = _terms(args, desk)
    allowed = {side: _allowance(side, terms[side], desk) for side in SIDES}
    if args.in_turn:
        kept = throws_in_turn({side: allowed[side] for side in (args.attacker, ENEMY[args.attacker])}, desk)
    else:
        kept = kept_throws(allowed, desk)
    winner, excess = None, None
    if args.ends:
        winner, excess = _victory({side: kept[side] + _bonus(side, terms, desk) for side in SIDES}, desk)
    else:
        desk.summary = "The fight goes on next turn."
    return {
        "odds": as_odds(terms),
        "blue_throws": allowed["blue"],
        "red_throws": allowed["red"],
        "winner": winner,
        "excess": excess,
        **{f"{side}_lost": _losses(side, kept[ENEMY[side]], winner, args, desk) for side in SIDES},
    }


def consequence(side: str, winner: str, excess: int, tables: Tables) -> Mapping[str, str]:
    """A side's cell of Table T: the `morale` that it is left in, and what it `does`."""
    column: list[dict[str, str]] = tables["melee.victor" if side == winner else "melee.beaten"].value
    return column[min(excess, len(column)) - 1]


def _terms(args: Melee, desk: Desk) -> dict[Side, int]:
    """In lowest terms 16:9 would give both sides the most throws, and the stronger no advantage."""
    terms, rule = compounded(all_ratios(args, desk), desk), desk.tables["melee.largest-term-of-numbers"]
    if args.rounded and (small := in_small_terms(terms["blue"], terms["red"], int(rule.value))) != as_odds(terms):
        desk.note("Odds", f"taken as {small}, with the benefit to the weaker side", rule)
        return compound([storable(small)])
    return terms


def _allowance(side: Side, term: int, desk: Desk) -> int:
    each, most = desk.tables["melee.throws-a-term"], desk.tables["melee.most-throws"]
    earned = term * int(each.value)
    throws = min(earned, int(most.value))
    text = f"{throws}, the most that any side has" if earned > throws else str(throws)
    desk.note(f"{side.title()}'s throws", text, most if earned > throws else each)
    return throws


def _bonus(side: Side, terms: Mapping[Side, int], desk: Desk) -> int:
    rule = desk.tables["melee.bonus"]
    step = int(rule.value["for-each-odds"])
    bonus = min(terms[side] // (terms[ENEMY[side]] * step), int(rule.value["most"]))
    if bonus:
        desk.note("Great odds", f"{side.title()} adds {bonus}, at one for each full {step}:1", rule)
    return bonus


def _victory(scores: Mapping[Side, int], desk: Desk) -> tuple[Side | None, int]:
    rule, excess = desk.tables["melee.least-excess"], abs(scores["blue"] - scores["red"])
    desk.note("Excess", f"Blue {scores['blue']} against Red {scores['red']}: {excess}", rule)
    if excess < rule.value:
        desk.summary = "A tie: the fight goes on next turn."
        desk.note("Table T", "the fight goes on next turn", desk.tables["melee.beaten"])
        return None, excess
    winner = max(SIDES, key=scores.__getitem__)
    for side, column in ((ENEMY[winner], "melee.beaten"), (winner, "melee.victor")):
        does = consequence(side, winner, excess, desk.tables)["does"]
        desk.note("Table T", f"{side.title()} {does}", desk.tables[column])
    beaten = consequence(ENEMY[winner], winner, excess, desk.tables)["does"]
    desk.summary = f"{winner.title()} wins by {excess}. {ENEMY[winner].title()} {beaten}."
    grades = len(desk.tables["melee.beaten"].value)
    desk.outcome = f"{winner.title()} wins by {min(excess, grades)}{' or more' * (excess >= grades)}"
    return winner, excess


def _losses(side: Side, enemy_face: int, winner: Side | None, args: Melee, desk: Desk) -> int | None:
    own, enemies = (args.blue_men, args.red_men) if side == "blue" else (args.red_men, args.blue_men)
    if own is None or enemies is None:
        return None
    rule, true = desk.tables["melee.losses"], desk.tables["book.table-t"]
    shift = 0 if winner is None else -rule.value["fewer-if-victor"] if side == winner else rule.value["more-if-beaten"]
    rate = max(0, enemy_face + shift)
    for row in true.value if winner else ():
        if (row["attacker"], row["victor"]) == (side == args.attacker, side == winner):
            rule, rate = true, row["men"][enemy_face - 1]
    lost = nearest(exact(rate) * exact(enemies) * exact(args.minutes) / ENEMIES_COUNTED_BY)
    working = f"{number(rate)} for each hundred of {number(enemies)} enemies × {number(args.minutes)} min = {lost}"
    desk.note(f"{side.title()}'s losses", working + (f", of only {number(own)}" if lost > own else ""), rule)
    return min(lost, math.floor(own))
