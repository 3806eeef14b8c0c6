"""Tables J and K: any question between two sides, put to the dice at its odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pydantic import Field

from companion.game.ruling.arguments import MORE, Arguments, Many
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result
from companion.game.values import Json
from companion.rules.totten.book import ARTICLE, as_quoted, counted, exact
from companion.rules.totten.chances.odds import ENEMY, Ratio, Side, as_odds, compound

K_AT_FIVE = "table-k-at-five"
"""Option of a scenario: the article's other reading, in which 5:1 itself belongs to Table K."""
FAVOURED, BLANK = "F", "-"


class Thrown(Arguments):
    k_at_five: bool = Field(False, title="5:1 is thrown on Table K", json_schema_extra=MORE)


class Odds(Thrown):
    ratios: Many[Ratio] = Field(
        title="Ratios, Blue to Red", description="One for each circumstance, such as 3:2,1:4", min_length=1
    )


def odds(args: Odds, desk: Desk) -> Result:
    result = decide(args.ratios, args, desk)
    desk.summary = f"{result['winner'].title()} wins, at {result['blue']}:{result['red']} Blue to Red"
    desk.outcome = f"{result['winner'].title()} wins"
    return result


def compounded(ratios: Sequence[str], desk: Desk) -> dict[Side, int]:
    terms = compound(ratios)
    desk.note("Odds", f"{' × '.join(ratios)} = {as_odds(terms)}, Blue to Red", ARTICLE)
    return terms


def decide(ratios: Sequence[str], args: Thrown, desk: Desk) -> Result:
    terms = compounded(ratios, desk)
    stronger: Side = "red" if terms["red"] > terms["blue"] else "blue"
    ratio = Fraction(terms[stronger], terms[ENEMY[stronger]])
    highest = max(exact(row["odds"]) for row in desk.tables["odds.table-j"].value)
    on_k = ratio > highest or (ratio == highest and args.k_at_five)
    table, won = (_table_k if on_k else _table_j)(ratio, stronger, desk)
    winner = stronger if won else ENEMY[stronger]
    favoured = None if ratio == 1 else stronger
    return {"blue": terms["blue"], "red": terms["red"], "favoured": favoured, **table, "winner": winner}


def _row(rows: Sequence[dict[str, Json]], ratio: Fraction, desk: Desk) -> dict[str, Json]:
    """The nearest that favours the weaker side."""
    rows = sorted(rows, key=lambda row: exact(row["odds"]))
    row = next((row for row in reversed(rows) if exact(row["odds"]) <= ratio), rows[0])
    if exact(row["odds"]) != ratio:
        desk.note("Row", f"these odds have no row, so the weaker side has the benefit: {row['odds']}", ARTICLE)
    return row


def _table_j(ratio: Fraction, stronger: Side, desk: Desk) -> tuple[Result, bool]:
    figure = desk.tables["odds.table-j"]
    row = _row(figure.value, ratio, desk)
    wins = [str(face) for face, mark in enumerate(row["faces"], 1) if mark == FAVOURED]
    needs = f"{stronger.title()} wins on {', '.join(wins) or 'no face'}"
    desk.note("Table J", f"at {row['odds']}, {needs}", figure)
    prompt = f"Table J at {row['odds']}: {needs}"
    while row["faces"][(face := desk.die(prompt)) - 1] == BLANK:
        desk.note("Die", f"{face} is a blank, so throw again", figure)
        desk.blank()
        prompt = f"Table J at {row['odds']}, again after a blank: {needs}"
    won = row["faces"][face - 1] == FAVOURED
    by = as_quoted(figure, (row["odds"], face) == ("2:1", 4))
    desk.note("Die", f"{face} wins for {(stronger if won else ENEMY[stronger]).title()}", by)
    return {"table": "J", "row": row["odds"], "dice_count": 1, "seek": None}, won


def _table_k(ratio: Fraction, stronger: Side, desk: Desk) -> tuple[Result, bool]:
    figure = desk.tables["odds.table-k"]
    row = _row(figure.value, ratio, desk)
    count, seek, by = int(row["dice"]), int(row["total"]), as_quoted(figure, row["odds"] == "35:1")
    needs = f"{ENEMY[stronger].title()} wins only with {seek} on {counted(count, 'die', 'dice')}"
    desk.note("Table K", f"at {row['odds']}, {needs}", by)
    total = sum(desk.dice(count, f"Table K at {row['odds']}: {needs}", worth=lambda _, face: face))
    desk.note("Dice", f"{total} wins for {(ENEMY[stronger] if total == seek else stronger).title()}", by)
    return {"table": "K", "row": row["odds"], "dice_count": count, "seek": seek}, total != seek


def options(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    chosen = (name.replace("_", "-") for name, on in case.world.ground.options.items() if on is True)
    return {"k_at_five": True} if K_AT_FIVE in chosen else {}


ODDS = Procedure("odds", "Odds", Odds, odds, options, reads_the_game=True)
