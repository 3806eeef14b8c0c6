import pytest

from companion import rules
from companion.errors import BadInput
from companion.game.ruling.reckoning import reckon_chances
from tests.rules.livermore.field import RULES, result, ruling

WORKED = {
    "range": 500,
    "units": 4,
    "with_": "target-column,target-standing,two-ranks,standing,rapid,target-moving,unopposed",
}


def test_the_worked_example_goes_hole_for_hole_beside_plain_arithmetic():
    fire = result("fire", [6], **WORKED)
    assert [move["value"] for move in fire["moves"]] == [0.45, 1.8, 27, 110, 80, 62, 100, 70, 90, 160]
    assert (round(fire["factored_exact"], 1), round(fire["exact"])) == (86.7, 154)


def test_the_umpires_own_peg_replaces_the_working_and_the_die_goes_on_from_it():
    fire = result("fire", [3], **WORKED, pegged=70)
    assert (fire["factored_hole"], fire["hole"], fire["casualties"]) == (70, 72, 40)


@pytest.mark.parametrize(
    ("args", "hole"),
    [
        ({"range": 2900}, -27),
        ({"range": 540}, 32),
        ({"range": 100}, 43),
        ({"range": 900, "weapon": "3-inch", "shot": "shell"}, 38),
        ({"range": 900, "weapon": "3-inch", "shot": "solid"}, 34),
        ({"range": 1200, "weapon": "3.5-inch"}, 40),
        ({"range": 400, "weapon": "revolving"}, 52),
        ({"range": 1000, "weapon": "12-pounder"}, 36),
        ({"range": 700, "weapon": "mitrailleuse"}, 28),
        ({"base": 1.2}, 42),
        ({"range": 3001}, None),
        ({"range": 4501, "weapon": "3-inch"}, None),
        ({"range": 721, "weapon": "12-pounder", "shot": "canister"}, None),
    ],
)
def test_the_scales(args, hole):
    assert result("fire", [1], **args)["start_hole"] == hole


def test_the_mitrailleuse_depends_more_on_chance():
    assert [result("fire", [pips], range=500, weapon="mitrailleuse")["hole"] for pips in (1, 6)] == [28, 38]


@pytest.mark.parametrize(("factors", "value"), [("0.001", 0), ("100000", 9000), ("0.001,1000", 1)])
def test_the_peg_may_leave_the_board_and_is_warned_of_if_it_ends_there(factors, value):
    made = ruling("peg", start=1, factors=factors)
    assert made["result"]["value"] == value
    assert ("Warning" in [line["label"] for line in made["working"]]) == (value != 1)


def test_only_the_stated_points_of_a_scale_pass_for_history():
    marks = [ruling("fire", [1], range=yards)["working"][0]["mark"] for yards in (500, 900, 600, 300)]
    assert marks == ["sourced", "sourced", "reconstructed", "reconstructed"]


def test_the_owner_of_the_book_can_enter_the_true_numerals():
    true = {"value": list(range(20, 31)), "mark": "sourced", "source": "Livermore 1882, Plate IV"}
    made = ruling("dispersal", [6, 6], rules.load("livermore", {"board": {"numerals": true}}), lost=5)
    assert made["result"]["numeral"] == 12
    assert [line["source"] for line in made["working"] if line["label"] == "Numeral"] == [true["source"]]


@pytest.mark.parametrize(("odds", "needs"), [(2, 7), (3, 5), (4, 3), (5, 2), (1, 10), (0.25, 13)])
def test_what_a_charge_needs(odds, needs):
    assert result("charge", [1, 1], attacker=odds, defender=1)["needs"] == needs


def test_the_throw_is_waived_only_at_four_to_one():
    assert result("charge", attacker=1, defender=4, waive="yes")["winner"] == "defender"
    assert result("charge", attacker=4, defender=1, waive="yes")["winner"] == "attacker"
    with pytest.raises(BadInput, match="only at 4 to 1"):
        result("charge", attacker=3, defender=1, waive="yes")


def test_the_chances_of_dispersal_are_listed_by_outcome():
    [case] = reckon_chances(RULES, "dispersal", {"lost": 10})["cases"]
    assert [one["chance"] for one in case["outcomes"]] == ["5/6", "1/12", "1/12"]


@pytest.mark.parametrize(
    ("args", "losses"),
    [
        ({}, (6, 1.5)),
        ({"victors_arm": "cavalry"}, (12, 1.5)),
        ({"beaten_arm": "artillery"}, (50, 1.5)),
        ({"beaten_arm": "cavalry", "options": "cavalry-loses-half"}, (64, 1.5)),
        ({"minutes": 0}, (1, 0.25)),
    ],
)
def test_melee_losses(args, losses):
    melee = result("melee", [2, 4], **{"beaten": 2, "minutes": 3} | args)
    assert (melee["beaten_loss"], melee["victors_loss"]) == losses


def test_a_pursuit_ends_after_ten_minutes_and_an_obstacle_ruins_cavalry():
    chase = result("pursuit", pursuers="cavalry", fugitives="cavalry", companies=1, minutes=15, with_="obstacle")
    assert chase == {"minutes": 10, "casualties": 50, "rally_minutes": 20, "fugitives_rally_minutes": 100}


@pytest.mark.parametrize(
    ("troops", "gait", "slope", "yards"),
    [
        ("infantry", "walk", -10, 88),
        ("infantry", "walk", -20, 42),
        ("infantry", "walk", 45, 0),
        ("infantry", "double", 5, 115),
        ("infantry", "trot", 0, 0),
        ("cavalry", "trot", 5, 240),
        ("cavalry", "trot", 10, 116),
        ("cavalry", "trot", -10, 240),
        ("cavalry", "trot", -11, 0),
        ("cavalry", "walk", 31, 0),
        ("horse-artillery", "gallop", 0, 400),
        ("pontoons", "walk", 0, 80),
    ],
)
def test_marches(troops, gait, slope, yards):
    march = result("march", troops=troops, gait=gait, slope=slope)
    assert (march["possible"], round(march["yards"])) == (yards > 0, yards)


def test_a_load_cannot_be_overspent():
    assert result("ammunition", weapon="rifle", minutes=20, rate="rapid") == {"spent": 25, "left": 0}
