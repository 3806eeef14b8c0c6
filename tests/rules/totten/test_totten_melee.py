import pytest

from companion import api
from companion.errors import BadInput, Refused
from companion.rules.totten.chances.odds import in_small_terms
from tests.tabletop import Tabletop, unit


def melee(ratios, dice, **more):
    return api.rule("totten", "melee", {"ratios": ratios, **more}, dice=dice)


def field(*more):
    return Tabletop([unit("r1", "red", 100, 100), unit("b1", "blue", 110, 100), *more], rules="totten")


def attack(table, attackers="r1", defenders="b1", dice=None, **args):
    table.do("umpire", type="rule", procedure="melee", unit=attackers, target=defenders, args=args, dice=dice)


def result(table):
    return table.view("umpire")["rulings"][-1]["result"]


@pytest.mark.parametrize(
    ("ratios", "throws"),
    [
        ("1:2", (1, 2)),
        ("2:1,3:1,1:3,3:4", (3, 2)),
        ("8:1,1:16", (1, 2)),
        ("1.5:1", (3, 2)),
        ("1/2:2/3", (3, 4)),
        ("9:4", (5, 4)),
    ],
)
def test_a_side_may_throw_as_often_as_its_term_of_the_compounded_odds(ratios, throws):
    ruled = melee(ratios, [1, 1])["result"]
    assert (ruled["blue_throws"], ruled["red_throws"]) == throws


@pytest.mark.parametrize(
    ("ratios", "dice", "winner", "excess"),
    [
        ("1:2", [2, 5], "red", 3),
        ("1:5", [6, 1], "blue", 5),
        ("3:2", [4, 4], None, 0),
        ("59:10", [4, 4], None, 0),
        ("6:1", [4, 4], "blue", 1),
        ("1:13", [4, 2], None, 0),
        ("100:1", [6, 1], "blue", 10),
    ],
)
def test_the_higher_die_wins_with_one_added_for_each_full_six_to_one(ratios, dice, winner, excess):
    ruled = melee(ratios, dice)["result"]
    assert (ruled["winner"], ruled["excess"]) == (winner, excess)


@pytest.mark.parametrize(
    ("dice", "more", "lost"),
    [
        ([2, 5], {}, (6 * 2, 1 * 5)),
        ([3, 3], {"minutes": 2}, (3 * 2 * 2, 3 * 5 * 2)),
        ([6, 1], {"minutes": 10}, (0, 200)),
    ],
)
def test_losses_go_by_the_enemys_die_and_numbers_and_never_pass_the_men_engaged(dice, more, lost):
    ruled = melee("1:1", dice, blue_men=500, red_men=200, **more)["result"]
    assert (ruled["blue_lost"], ruled["red_lost"]) == lost


def test_what_is_invented_is_marked_so_in_the_working():
    marks = {line["label"]: line["mark"] for line in melee("12:1", [3, 3], blue_men=1, red_men=1)["working"]}
    invented = {"Blue's throws", "Great odds", "Table T", "Blue's losses", "Red's losses"}
    assert {label for label, mark in marks.items() if mark == "reconstructed"} == invented


@pytest.mark.parametrize("ratios", ["", "3", "0:1", "1:0", "1/0:1", "-1:2", "3:2:1", "a:b"])
def test_a_malformed_ratio_is_bad_input(ratios):
    with pytest.raises(BadInput, match="ratios"):
        melee(ratios, [1, 1])


@pytest.mark.parametrize(
    ("blue", "red", "ratio"),
    [(500, 500, "1:1"), (499, 500, "1:1"), (500, 96, "5:1"), (400, 900, "1:2"), (500, 400, "5:4"), (1, 500, "1:500")],
)
def test_the_ratio_of_numbers_is_rounded_toward_the_weaker_side(blue, red, ratio):
    assert in_small_terms(blue, red, most=5) == ratio


@pytest.mark.parametrize(("attacker", "defender"), [("red", "blue"), ("blue", "red")])
def test_each_side_is_asked_in_turn_and_the_enemy_learns_nothing_of_it(attacker, defender):
    table = field()
    attack(table, f"{attacker[0]}1", f"{defender[0]}1", ratios="4:3")
    for side, enemy, (first, kept) in ((attacker, defender, (6, 2)), (defender, attacker, (1, 5))):
        unknowing = table.raw_view(enemy)
        table.do("umpire", type="roll", values=[first])
        assert f"is a {first}." in table.view(side)["question"]["prompt"]
        with pytest.raises(Refused):
            table.do(enemy, type="answer", choice="keep")
        table.do(side, type="answer", choice="throw again")
        table.do("umpire", type="roll", values=[kept])
        assert table.raw_view(enemy) == unknowing
        table.do(side, type="answer", choice="keep")
    assert (result(table)["winner"], result(table)["excess"]) == (defender, 3)


def test_the_last_throw_stands_with_no_question():
    table = field()
    attack(table, ratios="1:2", dice=[6, 1, 3])
    table.do("umpire", type="answer", choice="throw again")
    assert (result(table)["winner"], result(table)["excess"]) == ("blue", 2)


def test_the_umpire_can_enter_just_the_kept_throws():
    table = field()
    attack(table, ratios="1:2", in_turn=False, dice=[2, 5])
    assert (result(table)["winner"], result(table)["excess"]) == ("red", 3)


def test_the_map_gives_the_numbers_and_the_losses_are_shared_by_strength():
    table = field(unit("r2", "red", 100, 120, men=300, lost=50))
    attack(table, ["r1", "r2"], in_turn=False, dice=[5, 2])
    assert table.view("umpire")["rulings"][-1]["args"]["ratios"] == ["2:3"]
    lost = {one["id"]: one["lost"] for one in table.view("umpire")["units"]}
    assert lost == {"r1": 20, "r2": 50 + 10, "b1": 8}


def test_each_side_is_told_of_its_own_troops_in_words():
    table = field()
    attack(table, ratios="1:1", minutes=2, dice=[3, 5])
    assert [one["text"] for one in table.view("red")["reports"]] == [
        "Name of r1: beaten hand to hand, with heavy losses. "
        "The force retires in disorder, and cannot attack for 10 minutes."
    ]
    own = table.view("blue")["units"][0]
    assert (own["condition"], own["attrs"]) == ("shaken, light losses, not fit to attack, tired", {})
    assert b"Name of r1" not in table.raw_view("blue")


@pytest.mark.parametrize(
    ("attackers", "defenders", "reason"),
    [("r1", "r2", "between Blue and Red"), ("r1", None, "between Blue and Red"), ("r2", "b1", "Red has no men")],
)
def test_a_fight_needs_men_of_both_sides(attackers, defenders, reason):
    with pytest.raises(Refused, match=reason):
        attack(field(unit("r2", "red", 100, 120, piece="commander")), attackers, defenders)
