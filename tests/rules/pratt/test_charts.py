import pytest

from companion import api
from companion.errors import BadInput

ARGENTINA = {"speed": 31, "tons": 6000, "guns": "9x6,4x4", "tubes": 6, "belt": 3, "deck": 2, "turret": 2, "aircraft": 2}


def result(procedure, dice=None, **args):
    return api.rule("pratt", procedure, args, dice=dice)["result"]


@pytest.mark.parametrize(
    ("changes", "bracket", "value", "lost"),
    [
        ({}, 592, 24352, 0),
        ({"deck": 4}, 662, 26522, 0),
        ({"armour": "deck"}, 542, 22802, 0),
        ({"guns": "4 X 4, 6×6,3x12/2", "lost": "2x6,1x6,4x4"}, 420, 19020, 5332),
        ({"edition": "1940"}, 668, 23034, 0),
        ({"edition": 1940, "mines": 20, "lost": "3x6"}, 570, 20535, 2754),
    ],
)
def test_a_ship_is_valued_by_the_formula(changes, bracket, value, lost):
    assert result("value", **ARGENTINA | changes) == {"bracket": bracket, "value": value, "lost_value": lost}


@pytest.mark.parametrize(
    ("procedure", "args"),
    [
        ("value", ARGENTINA | {"lost": "10x6"}),
        ("value", ARGENTINA | {"lost": "1x8"}),
        ("value", ARGENTINA | {"guns": "9"}),
        ("range", {}),
        ("range", {"yards": 1, "feet": 1}),
        ("hit", {"ship": "cruiser", "weapon": "nan"}),
        ("damage", {"ship": "cruiser", "fires": 1, "leaks": 1}),
        ("points", {"ship": "cruiser", "weapon": "torpedo"}),
    ],
)
def test_impossible_arguments_are_refused(procedure, args):
    with pytest.raises(BadInput):
        result(procedure, **args)


def test_the_pistol_reaches_forty_thousand_yards():
    assert [result("range", yards=yards)["in_reach"] for yards in (40_000, 40_001)] == [True, False]
    assert result("range", feet=50) == {"yards": 40_000, "inches": 600, "feet": 50, "in_reach": True}


@pytest.mark.parametrize(
    ("ship", "row", "torpedo"),
    [
        ("submarine", [0.5, 1, 2, 4, 6], (2, 6, 7)),
        ("liner", [0, 0.5, 1, 2, 3], (2, 4, 5)),
        ("battleship", [0, 0.25, 0.5, 1, 2], (1, 2, 3)),
    ],
)
def test_the_damage_chart(ship, row, torpedo):
    assert [result("hit", ship=ship, weapon=inches)["fires"] for inches in (3.9, 4, 7, 10, 14)] == row
    assert [result("hit", ship=ship, weapon=one, place="waterline")["leaks"] for one in (1, 6.9, 9.9, 13.5, 18)] == row
    ends, middle = (result("hit", ship=ship, weapon="Torpedo", section=one) for one in ("aft", "amidships"))
    assert (ends["fires"], ends["leaks"], middle["leaks"]) == torpedo


@pytest.mark.parametrize(
    ("ship", "weapon", "mark"),
    [("destroyer", 4.7, "sourced"), ("leader", 8, "derived"), ("destroyer", 6, "reconstructed")],
)
def test_only_the_articles_own_hits_are_called_sourced(ship, weapon, mark):
    assert api.rule("pratt", "hit", {"ship": ship, "weapon": weapon})["working"][0]["mark"] == mark


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({"ship": "destroyer", "fires": 0}, {"number": None, "left": 7, "knots_lost": 0}),
        ({"ship": "destroyer", "fires": 4.5}, {"number": "4", "guns_lost": "half", "knots_lost": 3}),
        ({"ship": "destroyer", "fires": 6}, {"guns_out": True, "tubes_out": True, "knots_lost": 10}),
        ({"ship": "destroyer", "fires": 30}, {"number": "7", "left": 0, "abandoned": True}),
        ({"ship": "cruiser", "leaks": 2}, {"number": "0", "left": 7, "knots_lost": 0}),
        ({"ship": "liner", "leaks": 6, "speed": 18}, {"stopped": True, "sunk": False, "knots_lost": 18}),
        ({"ship": "gunboat", "leaks": 2, "section": "aft"}, {"number": "4", "left": 1, "helm": 0.5}),
        ({"ship": "destroyer", "fires": 7, "section": "forward"}, {"helm": 1, "knots_lost": 3, "passed_amidships": 2}),
    ],
)
def test_the_effect_goes_by_the_last_number_struck(args, expected):
    assert expected.items() <= result("damage", **args).items()


def test_a_guns_salvos_range_and_penetration():
    assert [result("gun", calibre=inches)["salvos"] for inches in (5.9, 6, 9.9, 10)] == [3, 2, 2, 1]
    shot = result("gun", calibre=8, yards=15_000, armour=6)
    assert (shot["greatest_range"], shot["inches"], shot["pierces"]) == (20_000, 6, True)


def test_dice_stand_in_for_the_pistol():
    shot = {"ship": "destroyer", "guns": "4x4.7", "yards": 9000}
    assert result("salvo", [3, 4, 2, 5], **shot) == result("salvo", x=0, y=-3.5, **shot)
    assert result("salvo", [3, 4, 2, 5], **shot)["hits"] == 3
    assert result("salvo", [3, 4, 6, 6], **shot)["hits"] == 0


@pytest.mark.parametrize(
    ("args", "points"),
    [
        ({"weapon": 6}, 520),
        ({"weapon": 7}, 840),
        ({"weapon": 8, "pierces": "no"}, 580),
        ({"weapon": 4, "ship": "liner"}, 320),
        ({"weapon": "torpedo", "value": 9000}, 3000),
    ],
)
def test_the_points_of_1940(args, points):
    assert result("points", **{"ship": "cruiser"} | args) == {"points": points}


def test_the_lesser_figures():
    assert result("steam", ship="leader", knots=30)["half_move_yards"] == 1500
    assert result("lasts", thing="torpedo", moves=2) == {"moves": 3, "left": 1, "yards_a_move": 3500, "yards": 7000}
    assert result("campaign", at_sea=50_000, lost_value=300)["points"] == 700
