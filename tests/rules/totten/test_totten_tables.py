from fractions import Fraction

import pytest

from companion import rules
from companion.errors import BadInput
from companion.game.ruling.reckoning import reckon, reckon_chances
from tests.rules.totten.field import ruled

TOTTEN = rules.load("totten")
ROWS = "1:1 3:2 2:1 3:1 4:1 5:1 31:5 7:1 191:25 8:1 65:7 11:1 67:5 17:1 103:5 35:1 71:1 215:1"
CITED = {"mark": "sourced", "source": "Totten 1880, vol. II, plate 9"}


def only(result, expected):
    return {key: result[key] for key in expected}


@pytest.mark.parametrize("row", ROWS.split())
def test_every_row_of_tables_j_and_k_gives_exactly_its_odds(row):
    stronger, weaker = map(int, row.split(":"))
    [case] = reckon_chances(TOTTEN, "odds", {"ratios": f"{weaker}:{stronger}"})["cases"]
    chances = {one["text"]: Fraction(one["chance"]) for one in case["outcomes"]}
    assert chances["Blue wins"] == Fraction(weaker, stronger + weaker)


@pytest.mark.parametrize(
    ("ratios", "dice", "expected"),
    [
        ("1:1", [4], {"favoured": None, "row": "1:1", "winner": "blue", "seek": None, "dice_count": 1}),
        ("4:3", [1], {"favoured": "blue", "row": "1:1", "winner": "red"}),
        ("1:3", [6, 5, 1], {"row": "3:1", "winner": "blue"}),
        ("5:1", [2], {"table": "J", "winner": "blue"}),
        ("6:1", [3, 4], {"table": "K", "row": "5:1", "seek": 7, "winner": "red"}),
        ("15:2", [3, 3, 4], {"row": "7:1", "dice_count": 3, "winner": "red"}),
        ("1:1000", [1, 1, 1], {"row": "215:1", "winner": "blue"}),
    ],
)
def test_odds_with_no_row_take_the_next_that_favours_the_weaker(ratios, dice, expected):
    assert only(ruled("odds", dice, ratios=ratios), expected) == expected


def test_the_articles_other_reading_throws_five_to_one_on_table_k():
    assert ruled("odds", [3, 4], ratios="5:1", k_at_five="yes")["table"] == "K"


@pytest.mark.parametrize(
    ("args", "dice", "expected"),
    [
        ({"range": 100}, [4, 6, 5], {"grade": "deadly", "column": "left", "base": 300}),
        ({"range": 101}, [3, 2, 3], {"effect": "bad", "grade": "ineffectual", "base": 30}),
        ({"range": 300, "read": "lowest-first"}, [5, 3, 1], {"effect": "bad", "grade": "ordinary", "column": "left"}),
        ({"range": 1501, "grade": "deadly"}, [], {"base": 0, "casualties": 0, "effect": None, "column": None}),
        ({"range": 1500, "grade": "ineffectual"}, [], {"exact": 0.5, "casualties": 1, "killed": 0}),
        ({"range": 4000, "weapon": "3-inch", "grade": "ordinary", "guns": 3}, [], {"casualties": 2}),
        ({"base": 45, "guns": 2, "factors": "1/3,3/10", "grade": "heavy"}, [], {"exact": 1.5, "casualties": 2}),
        ({"range": 500, "estimate": 550, "grade": "ordinary"}, [], {"multiplier": 1}),
        ({"range": 500, "estimate": 375, "grade": "ordinary"}, [], {"multiplier": 0.5}),
        ({"range": 500, "estimate": 626, "grade": "ordinary"}, [], {"multiplier": 0.25}),
        ({"range": 50, "grade": "heavy", "with": "confused"}, [], {"casualties": 0}),
        (
            {"range": 450, "grade": "ineffectual", "men": 200, "minutes": 5, "cases": "9,16,54,62"},
            [],
            {"casualties": 8, "horses": 76},
        ),
    ],
)
def test_fire_is_the_cell_times_the_multipliers(args, dice, expected):
    assert only(ruled("fire", dice, **args), expected) == expected


@pytest.mark.parametrize(
    ("procedure", "args", "expected"),
    [
        ("strength", {"unit": "company", "lost": 49}, {"removed": False, "efficiency": None}),
        ("strength", {"unit": "company", "lost": 249, "men": 500}, {"removed": False}),
        ("strength", {"unit": "battery", "lost": 59}, {"efficiency": 1, "removed": None}),
        ("strength", {"unit": "battery", "lost": 81}, {"efficiency": 1 / 6}),
        ("strength", {"unit": "battery", "lost": 200}, {"efficiency": 0}),
        ("strength", {"unit": "battery", "horses_lost": 79}, {"caissons_lost": 0}),
        ("strength", {"unit": "battery", "horses_lost": 81}, {"caissons_lost": 1}),
        ("strength", {"unit": "battery", "horses_lost": 111}, {"guns_lost": 5, "mobile": True}),
        ("strength", {"unit": "battery", "horses_lost": 39, "weapon": "gatling"}, {"guns_lost": 1}),
        ("strength", {"unit": "battery", "guns": 3, "lost": 36}, {"efficiency": 0.5}),
        ("sounding", {"start": 13, "factors": "1/15,7/8,2,5"}, {"steps": [-24, -1, 6, 14], "value": 7.08}),
        *(
            ("interval", {"miles": miles}, {"minutes": minutes})
            for miles, minutes in [(1, 1), (3, 5), (30, 60), (31, 1440)]
        ),
        ("slope", {"troops": "infantry", "slope": -15}, {"formed": True, "charge": None, "speed": 0.5}),
        ("slope", {"troops": "infantry", "slope": 16}, {"formed": False, "possible": True}),
        ("slope", {"troops": "infantry", "slope": 31}, {"possible": False}),
        ("slope", {"troops": "cavalry", "slope": 10}, {"charge": True, "speed": 0.75}),
        ("slope", {"troops": "cavalry", "slope": -6}, {"charge": False}),
        ("slope", {"troops": "artillery", "slope": 5}, {"possible": True, "full_effect": False, "formed": None}),
        ("slope", {"troops": "artillery", "slope": -16}, {"possible": False}),
        ("march", {"troops": "infantry", "gait": "double", "minutes": 2, "slope": 7}, {"yards": 264}),
        ("column", {"infantry": 500, "cavalry": 400, "batteries": 1, "wagons": 2}, {"yards": 1040}),
        ("journey", {"troops": "infantry", "miles": 30, "forced": "yes"}, {"hours": 8, "days": 2}),
        ("time", {"task": "bridge", "yards": 41}, {"minutes": 45}),
        ("time", {"task": "courier", "yards": 900}, {"minutes": 3}),
        ("duration", {"lost": 4.9}, {"odds": None, "keeps_on": True}),
        ("pursuit", {"excess": 4, "men": 301}, {"captured": 151, "fate": "scattered"}),
    ],
)
def test_the_tables_that_need_no_dice(procedure, args, expected):
    assert only(ruled(procedure, **args), expected) == expected


def test_three_companies_advance_on_a_battery_at_nine_to_four():
    expected = {"blue": 9, "red": 4, "row": "2:1", "succeeds": True}
    assert only(ruled("possibility", [4], case="skirmishers-on-battery", numbers="3:2", lost=15), expected) == expected
    weakened = ruled("possibility", [4], case="hold-in-cover", side="red", lost=40)
    assert (weakened["blue"], weakened["red"]) == (1, 1)


def test_table_s_gives_the_articles_second_example():
    first = {"ratios": "2:1", "blue_with": "re-attack,flank,against-shaken", "red_with": "column-against-cavalry"}
    assert ruled("melee", [1, 1], **first)["odds"] == "8:1"
    second = {"ratios": "1:2", "red_with": "flank,surprises-cavalry", "blue_with": "against-badly-shaken"}
    assert only(ruled("ending", [3], **second, phases="8:1"), ["red", "ends"]) == {"red": 2, "ends": True}


def test_the_teetotum_and_the_envelopes():
    assert [ruled("teetotum", [face], twelfths=5)["yes"] for face in (5, 6, 12)] == [True, False, False]
    assert ruled("envelopes", [3, 3, 2, 6, 1]) == {"chooser": "second", "first": "blue", "second": "red"}
    assert ruled("envelopes", [2, 6, 1], envelope="right")["second"] == "blue"


def test_only_the_cells_that_the_article_quotes_pass_for_history():
    def mark(yards):
        working = reckon(TOTTEN, "fire", {"range": yards, "grade": "ineffectual"}, [], None)["working"]
        return next(line["mark"] for line in working if line["label"] == "Table M")

    assert (mark(450), mark(350)) == ("sourced", "reconstructed")


def test_the_owner_of_the_book_enters_true_tables_and_the_ruling_cites_him():
    row = {"yards": 650, "deadly": [9, 8, 7], "heavy": [6, 5, 4], "ordinary": [3, 2, 1], "ineffectual": [1, 1, 0]}
    book = {
        "table-m": {"value": [row], **CITED},
        "table-r": {"value": [{"case": 30, "name": "In a ditch", "times": "5/2"}], **CITED},
    }
    ruling = reckon(rules.load("totten", {"book": book}), "fire", {"range": 600, "cases": "30"}, [5, 3, 1], None)
    assert (ruling["result"]["base"], ruling["result"]["casualties"]) == (4, 10)
    assert {line["label"] for line in ruling["working"] if line["source"] == CITED["source"]} == {"Table M", "Table R"}


def test_true_cases_of_tables_i_s_and_t_are_used():
    case = {"value": [{"case": 8, "name": "A case", "odds": "3:1"}], **CITED}
    losses = {"value": [{"attacker": True, "victor": True, "men": [9, 8, 7, 6, 5, 4]}], **CITED}
    club = rules.load("totten", {"book": {"table-i": case, "table-s": case, "table-t": losses}})
    assert reckon(club, "possibility", {"case": "hold-in-cover", "number": 8}, [1], None)["result"]["row"] == "3:1"
    fight = reckon(club, "melee", {"ratios": "1:1", "red_cases": "8", "blue_men": 99, "red_men": 200}, [6, 2], None)
    assert only(fight["result"], ["odds", "blue_lost"]) == {"odds": "1:3", "blue_lost": 16}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"multiplier": {"night": "1/0"}}, "a fraction"),
        ({"success": {"flank": "4 to 1"}}, "a ratio"),
        ({"odds": {"table-j": [{"odds": "1:1", "faces": "------"}]}}, "not all blank"),
        ({"odds": {"table-j": []}}, "a row for 1:1"),
        ({"odds": {"table-k": [{"odds": "6:1", "dice": 2, "total": 13}]}}, "a total"),
        ({"book": {"table-m": [{"yards": 100}]}}, "row 1 needs the keys"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(given, said):
    with pytest.raises(BadInput, match=said):
        rules.load("totten", given)


@pytest.mark.parametrize("factors", [2, 2.0, "2", [2]])
def test_a_lone_number_is_a_list_of_one(factors):
    assert ruled("sounding", start=112, factors=factors)["steps"] == [6]
