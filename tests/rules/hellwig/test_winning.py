import json

import pytest

from companion import api
from companion.errors import BadInput, Forbidden, Refused
from tests.rules.hellwig.boards import board, march, order, passes, piece, ranks, where
from tests.rules.hellwig.test_combat import can
from tests.tabletop import Tabletop

RING = *ranks("ra", "14:10-16:10"), *ranks("rb", "14:11-14:12")
"""With the board's corner, it closes round 16:12."""


def won(table):
    facts = table.view("table")["facts"]
    return facts.get("winner"), facts.get("won by")


def test_a_fortress_taken_and_held_for_a_move_wins():
    table = board(piece("r1", "dragoons", "8:2"), piece("b1", "infantry", "1:12"), blue_fortress="8:11")
    march(table, "r1", "8:11")
    passes(table)
    assert won(table) == (None, None)
    passes(table)
    assert (won(table), table.view("red")["actions"], table.view("blue")["actions"]) == (("red", "capture"), [], [])
    with pytest.raises(Refused, match="Red has won"):
        passes(table)
    table.do("table", type="undo")
    march(table, "r1", "8:5")
    assert won(table) == (None, None)


def test_a_fortress_is_not_taken_while_a_defender_is_in_it():
    table = board(piece("r1", "dragoons", "8:2"), piece("b1", "infantry", "9:9"), blue_fortress="8:11-9:11")
    march(table, "r1", "8:11")
    march(table, "b1", "9:11")
    passes(table, 4)
    assert won(table) == (None, None)


def test_a_siege_wins_with_its_hundredth_move():
    table = board(*RING, piece("b1", "infantry", "16:12"), blue_fortress="16:12")
    passes(table, 198)
    assert (won(table), table.view("blue")["facts"]["besieging"]) == ((None, None), {"red": 99})
    assert "Red lays siege to Blue's fortress." in [one["text"] for one in table.view("blue")["reports"]]
    passes(table)
    assert won(table) == ("red", "siege")


def test_a_sortie_raises_the_siege_and_lets_reserves_in():
    table = board(*RING, piece("b1", "infantry", "15:11"), piece("b2", "infantry", None), blue_fortress="16:12")
    passes(table, 3)
    with pytest.raises(Refused, match="besieged"):
        order(table, "reinforce", "b2", to="16:12")
    march(table, "b1", "15:10")
    assert "besieging" not in table.view("red")["facts"]
    passes(table)
    assert not can(table, "reinforce", "b2", to="16:11")
    order(table, "reinforce", "b2", to="16:12")
    assert where(table, "b2") == "16:12 south"


@pytest.mark.parametrize(
    ("more", "surrounded"),
    [
        ({"friend": "8:8-12:8,8:12-12:12,8:9-8:11,12:9-12:11"}, True),
        ({"friend": "9:8-12:8,8:12-12:12,8:9-8:11,12:9-12:11"}, False),
        ({"friend": "8:8-12:8", "mountain": "8:12-12:12,8:9-8:11,12:9-12:11"}, True),
        ({"friend": "8:8", "ditch": "9:8-12:8,8:12-12:12,8:9-8:11,12:9-12:11"}, False),
        ({"mountain": "8:8-12:8,8:12-12:12,8:9-8:11,12:9-12:11"}, False),
        ({"friend": "8:10,12:10,10:8", "with": "three-sided-siege"}, True),
        ({"friend": "8:10,12:10,12:8", "with": "three-sided-siege"}, False),
    ],
)
def test_a_ring_has_no_gap_even_at_a_corner(more, surrounded):
    assert api.rule("hellwig", "siege", {"fortress": "10:10"} | more)["result"]["surrounded"] == surrounded


def test_a_piece_with_no_free_path_for_three_turns_is_lost():
    pieces = *ranks("r", "1:1-2:1"), piece("rx", "infantry", "5:10"), piece("b1", "infantry", "5:6")
    table = board(*pieces, water="1:6-16:6", bridge="5:6", red_fortress="8:2", communications=True)
    passes(table, 4)
    assert where(table, "rx")
    passes(table)
    assert (where(table, "rx"), where(table, "r1")) == (None, "1:1 north")


@pytest.mark.parametrize(
    ("options", "fed"),
    [
        ({}, True),
        ({"red_lines": "9:9; 12:9"}, True),
        ({"red_lines": "9:9"}, False),
        ({"red_provinces": "North = 1:7-10:12", "blue_provinces": "East = 11:7-16:12"}, False),
    ],
)
def test_a_magazine_feeds_unless_every_line_or_its_province_is_held(options, fed):
    pieces = piece("r1", "infantry", "5:10"), piece("b1", "infantry", "9:10")
    ground = {"water": "1:6-16:6", "town": "9:9, 12:9", "red_fortress": "8:2", "red_magazine": "2:10"}
    table = board(*pieces, **ground, **options, communications=True)
    passes(table, 5)
    assert bool(where(table, "r1")) == fed


def test_the_other_ways_to_win():
    pieces = piece("r1", "dragoons", "2:2", principal=True), piece("b1", "infantry", "2:6", principal=True)
    for options, by in (({"principal_piece": True}, "principal"), ({"losses_to_win": 1}, "losses"), ({}, None)):
        table = board(*pieces, **options)
        march(table, "r1", "2:6")
        assert won(table)[1] == by
    table.do("red", type="resign")
    assert won(table) == ("blue", "resignation")
    assert table.view("red")["panels"]["victory"] == "Red has resigned"


def test_nothing_that_a_side_does_behind_the_screen_reaches_another_seat():
    table = Tabletop.of("border-fort")
    before = table.raw_view("blue"), table.raw_view("table")
    assert table.enemies("blue") == table.view("table")["units"] == []
    table.do("red", type="deploy", unit="r1", to="12:7", front="east")
    table.do("red", type="deploy", unit="r2", to="12:7")
    table.do("red", type="deploy", unit="r3")
    for to, reason in (("5:14", "not in Red's territory"), ("11:2", "mountain")):
        with pytest.raises(Refused, match=reason):
            table.do("red", type="deploy", unit="r1", to=to)
    table.do("red", type="deployed")
    assert (table.raw_view("blue"), table.raw_view("table")) == before
    with pytest.raises(Refused, match="screen is still up"):
        table.do("red", type="pass")
    table.do("blue", type="deployed")
    seen = {(one["x_mm"], one["y_mm"], one["facing_deg"]) for one in table.enemies("blue")}
    assert len(seen) == 13
    assert {(345, 255, 0), (105, 315, 90)} <= seen


def test_a_general_plans_for_his_own_side_and_his_subaltern_moves():
    table = Tabletop.of("the-frontier")
    before = table.raw_view("blue")
    with pytest.raises(Forbidden, match="subaltern"):
        table.do("red-general", type="pass")
    table.do("red-general", type="plan", text="Inf 6:12 to 6:15")
    assert table.view("red")["reports"][-1]["text"] == "Plan of Red’s general: Inf 6:12 to 6:15"
    assert (table.raw_view("blue"), table.view("table")["reports"]) == (before, [])


def test_the_full_board_has_the_full_armies_and_a_small_list_of_moves():
    view = Tabletop.of("the-frontier").view("red")
    kinds = [one["kind"] for one in view["units"] if one["side"] == "red"]
    counts = {"infantry": 76, "dragoons": 10, "light-cavalry": 10, "cannon": 9, "howitzer": 4, "mortar": 2, "wagon": 10}
    assert {kind: kinds.count(kind) for kind in kinds} == counts
    assert (view["panels"]["board"]["columns"], view["panels"]["board"]["rows"]) == (49, 33)
    assert len(view["panels"]["moves"]) == 121
    assert len(json.dumps(view["panels"])) < 25_000


@pytest.mark.parametrize(
    ("procedure", "args", "result"),
    [
        ("sight", {"from": "3:3", "to": "8:8", "marsh": "4:4", "bridge": "5:5", "town": "8:8"}, {"clear": True}),
        ("sight", {"from": "3:3", "to": "8:8", "enemy": "5:5"}, {"clear": False}),
        ("sight", {"from": "3:3", "to": "8:8", "cleared": "5:5"}, {"clear": False}),
        ("sight", {"from": "3:3", "to": "3:30", "mountain": "3:29"}, {"clear": False}),
        ("sight", {"from": "3:3", "to": "4:5"}, {"clear": False}),
        ("victory", {}, {"won": False, "by": None, "siege_left": 100}),
        ("victory", {"besieged": 120}, {"won": True, "by": "siege", "siege_left": 0}),
        ("move", {"piece": "dragoons", "from": "1:1", "to": "1:5", "enemy": "1:3,1:5"}, {"legal": False, "reach": 26}),
        (
            "move",
            {"piece": "dragoons", "from": "1:1", "to": "1:5", "enemy": "1:3,1:5", "enemy_front": "north"},
            {"legal": True, "reach": 26},
        ),
        ("move", {"piece": "light-cavalry", "from": "25:17", "with": "short-marches"}, {"reach": 64}),
        ("fire", {"piece": "cannon", "from": "5:5", "to": "5:11", "crew": "cavalry"}, {"legal": False, "range": 5}),
        ("fire", {"piece": "mortar", "from": "5:5", "to": "8:8", "town": "8:8", "ground": "yes"}, {"hits": "town"}),
        ("fire", {"piece": "infantry", "from": "5:5", "to": "5:6", "friend": "5:4"}, {"hits": "piece"}),
        ("fire", {"piece": "dragoons", "from": "5:5", "to": "5:6"}, {"legal": False, "range": None}),
        ("duel", {"against": 2, "supporting": 1}, {"silenced": True}),
        ("corps", {"corps": "5:5-8:4", "wheel": "left"}, {"ends": "5:5-6:8", "front": "west"}),
        ("supply", {"from": "1:1", "depot": "9:9", "enemy": "1:2,2:1,2:2", "turns": 2}, {"path": False, "lost": True}),
    ],
)
def test_procedures(procedure, args, result):
    assert api.rule("hellwig", procedure, args)["result"].items() >= result.items()


@pytest.mark.parametrize(
    "options",
    [
        {"red_fortress": "5:5", "water": "5:5"},
        {"principal_piece": True},
        {"red_provinces": "1:1"},
        {"red_lines": "40:1"},
    ],
)
def test_impossible_options_are_refused(options):
    with pytest.raises(BadInput):
        board(piece("r1", "infantry", "2:2"), **options)
