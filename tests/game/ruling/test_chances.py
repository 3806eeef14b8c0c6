import json
from fractions import Fraction
from itertools import product

import pytest

from companion import rules
from companion.errors import Refused
from companion.game.commanding.commands import Rule
from companion.game.ruling.arguments import Arguments
from companion.game.ruling.chances import chances
from companion.game.ruling.desk import Question
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.reckoning import reckon, reckon_chances
from companion.game.ruling.rulings import chances_of
from tests.served import companion
from tests.tabletop import Tabletop, unit


def of(run, *given):
    return chances(Procedure("test", "Test", Arguments, lambda _, desk: run(desk)), Arguments(), {}, *given)


def spread(found, case=0):
    return {one["text"]: Fraction(one["chance"]) for one in found["cases"][case]["outcomes"]}


def until_no_blank(desk):
    while (face := desk.die("Throw")) > 4:
        desk.blank()
    desk.summary = "low" if face == 1 else "high"


def test_a_blank_counts_for_nothing_even_after_one_has_been_thrown():
    assert (
        spread(of(until_no_blank)) == spread(of(until_no_blank, [6])) == {"high": Fraction(3, 4), "low": Fraction(1, 4)}
    )


def test_many_dice_are_exact_if_only_their_sum_matters_and_otherwise_too_many():
    def total(worth):
        def run(desk):
            desk.amount = (points := sum(desk.dice(12, "Throw", worth=worth))), "points"
            desk.summary = str(points)

        return of(run)

    summed = total(lambda _, face: face)
    assert (spread(summed)["13"], summed["cases"][0]["mean"]["value"]) == (Fraction(12, 6**12), 42)
    assert list(spread(summed)) == [str(points) for points in range(12, 73)]
    assert (total(None)["exact"], total(None)["cases"]) == (False, [])


def test_a_throw_with_no_end_is_given_up():
    def run(desk):
        while desk.die("Throw") < 6:
            pass

    assert "too many" in of(run)["remark"]


def test_a_question_before_the_throw_gives_a_case_for_each_answer():
    def run(desk):
        desk.summary = "gone" if desk.choice("red", "Well?", ["Stand", "Go"]) == "Go" else str(desk.die("Throw") > 2)

    found = of(run)
    assert [case["answer"] for case in found["cases"]] == ["Stand", "Go"]
    assert (spread(found)["True"], spread(found, 1)) == (Fraction(2, 3), {"gone": 1})


@pytest.mark.parametrize(
    ("game", "procedure", "args", "dice"),
    [
        ("reisswitz", "fire", {"firer": "half-battalion", "range": 150, "units": 3}, 3),
        ("totten", "fire", {"range": 450, "men": 200}, 3),
        ("totten", "fire", {"range": 450, "read": "highest-first"}, 3),
        ("livermore", "fire", {"range": 450}, 1),
    ],
)
def test_the_mean_is_that_of_every_throw(game, procedure, args, dice):
    rule_set = rules.load(game)
    results = [reckon(rule_set, procedure, args, faces, None)["result"] for faces in product(range(1, 7), repeat=dice)]
    found = reckon_chances(rule_set, procedure, args)
    men = [one.get("casualties", one.get("men")) for one in results]
    assert found["cases"][0]["mean"]["value"] == pytest.approx(sum(men) / len(men))
    assert sum(spread(found).values()) == 1


def test_reisswitzs_close_combat_has_the_odds_of_its_die_despite_the_blanks():
    found = spread(reckon_chances(rules.load("reisswitz"), "melee", {"attacker": 1, "defender": 1, "shift": 1}))
    assert sum(chance for text, chance in found.items() if "defender" in text) == Fraction(3, 5)


def test_tottens_kept_dice_have_the_chances_of_throwing_in_turn():
    found = [reckon_chances(rules.load("totten"), "melee", {"ratios": "5:4", "in_turn": one}) for one in (True, False)]
    assert spread(found[0]) == spread(found[1]) and found[0]["remark"]


def test_the_computer_throws_a_kept_die_as_often_as_it_comes():
    question = Question(prompt="", dice=1, ways=((1, 0, 2, 0, 0, 3),))
    assert [question.thrown_by(lambda sides, n=n: n)[0] for n in range(1, 7)] == [1, 3, 3, 6, 6, 6]


def test_a_draft_and_the_pending_ruling_have_chances_that_follow_the_dice():
    table = Tabletop([unit("r", "red", 100, 100), unit("b", "blue", 130, 100)], rules="totten")
    with pytest.raises(Refused, match="No ruling is pending"):
        chances_of(table.game.rules, table.state, None)
    fire = {"procedure": "fire", "unit": "r", "target": "b"}
    drafted = chances_of(table.game.rules, table.state, Rule(**fire))
    field = chances_of(table.game.rules, table.state, Rule(procedure="fire", lines="all"))
    assert [line["cases"] for line in field["lines"]] == [drafted["cases"]] * 2
    table.do("umpire", type="rule", **fire)
    assert chances_of(table.game.rules, table.state, None) == drafted
    table.do("umpire", type="roll", values=[6, 6])
    assert list(spread(chances_of(table.game.rules, table.state, None)).values()) == [Fraction(1, 3)] * 3


def test_the_command_prints_them():
    printed = json.loads(companion("rule", "free", "free", "odds=2:1", "--chances", "--json").stdout)
    assert sorted(spread(printed["chances"]).values()) == [Fraction(1, 6), Fraction(1, 3), Fraction(1, 2)]
