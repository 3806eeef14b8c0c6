import itertools

import pytest

from companion import api
from companion.errors import BadInput, Forbidden, Refused
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from tests.rules.hellwig.boards import COLUMNS, ROWS, board, centre, march, piece
from tests.tabletop import Tabletop, unit


def set_down(table, name, square, facing_deg=0, missing=()):
    x_mm, y_mm = centre(square)
    seen = Seen(name, table.world.units[name].piece, Place(x_mm=x_mm + 4, y_mm=y_mm - 3, facing_deg=facing_deg), 1)
    return {one["unit"]: one for one in table.show(TableReading((seen,), missing))}


def move(**args):
    return api.rule("hellwig", "move", {"piece": "light-cavalry", "from": "5:5"} | args)["result"]


@pytest.mark.parametrize(
    ("args", "reach"),
    [
        ({"from": "25:17"}, 8 * 16),
        ({"from": "1:1"}, 3 * 16),
        ({"from": "25:17", "piece": "dragoons"}, 8 * 12),
        ({"from": "25:17", "piece": "infantry"}, 8 * 8),
        ({"from": "1:1", "friend": "1:3", "enemy": "3:1", "town": "2:2"}, 1 + 2 + 15),
        ({"from": "25:17", "piece": "cannon"}, 0),
        ({"from": "25:17", "piece": "cannon", "friend": "25:16"}, 3 * 6),
    ],
)
def test_the_reach_counts_the_squares_to_end_on(args, reach):
    assert move(**args) == {"reach": reach, "legal": None, "strikes": None}


@pytest.mark.parametrize(
    ("kind", "passes", "stops"),
    [
        ("mountain", False, False),
        ("forest", False, False),
        ("water", False, False),
        ("marsh", False, False),
        ("town", True, False),
        ("bridge", True, True),
        ("friend", False, False),
        ("enemy", False, True),
        ("cleared", False, True),
    ],
)
def test_what_is_on_a_square_decides_passing_and_stopping(kind, passes, stops):
    assert [move(to=to, **{kind: "5:8"})["legal"] for to in ("5:7", "5:8", "5:9")] == [True, stops, passes]


def test_a_bridge_lies_over_its_water():
    assert move(to="5:9", water="4:8,5:8", bridge="5:8")["legal"]


@pytest.mark.parametrize(("front", "squares"), [("north", {"4:6", "5:6", "6:6"}), ("west", {"4:4", "4:5", "4:6"})])
def test_infantry_strikes_the_three_squares_before_it(front, squares):
    around = {f"{column}:{row}" for column in range(3, 8) for row in range(3, 8)} - {"5:5"}
    assert {to for to in around if move(piece="infantry", front=front, to=to, enemy=to)["strikes"]} == squares


@pytest.mark.parametrize("args", [{"from": "50:1"}, {"forest": "0:3"}, {"to": "e4"}, {"piece": "cuirassiers"}])
def test_a_square_or_piece_that_the_game_lacks_is_bad_input(args):
    with pytest.raises(BadInput):
        move(**args)


def test_the_sides_alternate():
    table = board(piece("r1", "infantry", "2:2"), piece("b1", "infantry", "9:9"))
    with pytest.raises(Refused, match="Red's turn"):
        march(table, "b1", "9:8")
    march(table, "r1", "2:5")
    assert table.view("table")["facts"] == {"to move": "Blue", "last move": "Red's march from 2:2 to 2:5"}
    assert table.view("red")["actions"] == []
    for command in ({"type": "march", "unit": "r1", "to": "2:6"}, {"type": "pass"}):
        with pytest.raises(Refused, match="Blue's turn"):
            table.do("red", **command)
    table.do("blue", type="pass")
    assert (table.view("red")["turn"], table.view("red")["phase"]) == (2, "red")


def test_the_table_passes_a_turn_but_moves_no_piece():
    table = board(piece("r1", "infantry", "2:2"))
    with pytest.raises(Forbidden):
        table.do("table", type="march", unit="r1", to="2:3")
    table.do("table", type="advance")
    assert table.view("blue")["facts"]["to move"] == "Blue"


def test_a_side_cannot_move_the_enemy_by_its_alias():
    table = board(piece("r1", "infantry", "2:2"), piece("b1", "infantry", "9:9"))
    with pytest.raises(Refused, match="enemy's"):
        table.do("red", type="march", unit=table.enemies("red")[0]["id"], to="9:8")


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("3:4", "3:4 is not in a straight line from 2:2"),
        ("11:2", "goes 8 squares at most"),
        ("2:7", "the forest on 2:5 bars the way"),
        ("6:6", "the piece on 4:4 bars the way"),
        ("4:4", "strikes only the squares just before its front"),
        ("0:2", "off the board"),
        ("2:2", "already"),
    ],
)
def test_an_illegal_march_is_refused_with_its_reason(to, reason):
    table = board(piece("r1", "infantry", "2:2"), piece("b1", "infantry", "4:4"), forest="2:5")
    with pytest.raises(Refused, match=reason):
        march(table, "r1", to)


def test_the_actions_are_exactly_the_marches_that_are_accepted():
    table = Tabletop.of("two-bridges")
    offered = {
        (one["unit"], one["command"]["to"]): (one["at"]["x_mm"], one["at"]["y_mm"])
        for one in table.view("red")["actions"]
        if one["at"]
    }
    accepted = {}
    for name, column, row in itertools.product(("r1", "r2", "r3", "r4", "r5"), range(COLUMNS + 2), range(ROWS + 2)):
        try:
            march(table, name, f"{column}:{row}")
        except Refused:
            continue
        accepted[name, f"{column}:{row}"] = table.world.units[name].place.xy
        table.do("table", type="undo")
    assert accepted == offered
    assert offered["r1", "5:7"] == centre("5:7")


def test_a_strike_takes_the_piece_and_the_table_can_undo_it():
    table = board(piece("r1", "dragoons", "2:2"), piece("b1", "infantry", "9:9"))
    before = table.world
    march(table, "r1", "9:9")
    assert (table.world.units["r1"].place.xy, table.world.units["b1"].place) == (centre("9:9"), None)
    assert table.view("table")["undo"] == "Red's strike from 2:2 to 9:9"
    with pytest.raises(Refused, match="not on the board"):
        march(table, "b1", "9:8")
    table.do("table", type="undo")
    assert table.world == before


def test_a_piece_changes_front_once_in_a_turn_and_then_cannot_strike_until_the_next():
    table = board(piece("r1", "infantry", "2:2"), piece("b1", "infantry", "3:2"))
    table.do("red", type="change-front", unit="r1", front="east")
    assert not [one for one in table.view("red")["actions"] if one["label"].startswith(("Strike", "Face"))]
    with pytest.raises(Refused, match="has changed its front"):
        table.do("red", type="change-front", unit="r1", front="south")
    with pytest.raises(Refused, match="has changed its front"):
        table.do("red", type="march", unit="r1", to="2:3", front="south")
    with pytest.raises(Refused, match="change its front and strike"):
        march(table, "r1", "3:2")
    table.do("red", type="pass")
    table.do("blue", type="pass")
    march(table, "r1", "3:2")
    assert table.world.units["b1"].place is None


def test_a_block_moved_on_the_table_is_its_sides_march():
    table = board(piece("r1", "infantry", "2:2"))
    assert not set_down(table, "r1", "2:6", facing_deg=8)["r1"]["doubtful"]
    table.do("table", type="confirm")
    assert table.world.units["r1"].place == Place(x_mm=45, y_mm=195, facing_deg=0)
    assert (table.view("table")["phase"], table.view("table")["chores"]) == ("blue", [])


def test_a_block_turned_in_its_square_is_a_change_of_front():
    table = board(piece("r1", "infantry", "2:2"))
    set_down(table, "r1", "2:2", facing_deg=265)
    table.do("table", type="confirm")
    assert (table.world.units["r1"].place.facing_deg, table.view("table")["phase"]) == (270, "red")


def test_a_nudge_within_a_square_is_no_move():
    table = board(piece("r1", "infantry", "2:2"))
    before = table.world
    assert not any(one["doubtful"] for one in set_down(table, "r1", "2:2", facing_deg=15).values())
    table.do("table", type="confirm")
    assert (table.world, table.view("table")["chores"]) == (before, [])


def test_one_picture_can_show_a_march_and_another_pieces_change_of_front():
    table = board(piece("r1", "infantry", "2:2"), piece("r2", "infantry", "5:2"))
    set_down(table, "r1", "2:6")
    set_down(table, "r2", "5:2", facing_deg=90)
    table.do("table", type="confirm")
    assert (table.world.units["r1"].place.xy, table.world.units["r2"].place.facing_deg) == (centre("2:6"), 90)


def test_a_block_may_be_turned_as_it_marches_but_not_as_it_strikes():
    table = board(piece("r1", "dragoons", "2:2"), piece("b1", "infantry", "9:9"))
    assert "change its front and strike" in set_down(table, "r1", "9:9", facing_deg=90)["r1"]["doubt"]
    set_down(table, "r1", "2:6", facing_deg=90)
    table.do("table", type="confirm")
    assert table.world.units["r1"].place == Place(x_mm=45, y_mm=195, facing_deg=90)


@pytest.mark.parametrize(("name", "square", "doubt"), [("r1", "3:4", "straight line"), ("b1", "9:8", "Red's turn")])
def test_an_illegal_move_on_the_table_is_a_doubt_that_cannot_be_confirmed(name, square, doubt):
    table = board(piece("r1", "infantry", "2:2"), piece("b1", "infantry", "9:9"))
    proposal = set_down(table, name, square)[name]
    assert doubt in proposal["doubt"]
    with pytest.raises(Refused, match=doubt):
        table.do("table", type="confirm", proposals=[proposal["id"]])


def test_a_strike_on_the_table_accounts_for_the_missing_block():
    table = board(piece("r1", "dragoons", "2:2"), piece("b1", "infantry", "9:9"))
    proposals = set_down(table, "r1", "9:9", missing=("b1",))
    assert [one["text"] for one in proposals.values()] == ["Red: Drg 2:2 x Inf 9:9"]
    table.do("table", type="confirm")
    assert table.world.units["b1"].place is None
    assert table.view("table")["proposals"] == table.view("table")["chores"] == []


def test_a_block_of_another_kit_is_mustered_in_the_middle_of_its_square():
    table = board(unit("r1", "red", 50, 40, piece="squadron", facing_deg=100), kit="prussian")
    assert (table.world.units["r1"].kind, table.world.units["r1"].place) == (
        "dragoons",
        Place(x_mm=45, y_mm=45, facing_deg=90),
    )


@pytest.mark.parametrize(
    ("more", "terrain", "fault"),
    [
        ([piece("r2", "dragoons", "2:2")], {}, "shares 2:2"),
        ([piece("r2", "dragoons", "3:3") | {"troops": "cuirassiers"}], {}, "cannot be played"),
        ([], {"water": "1:2, 2:2"}, "in the water on 2:2"),
        ([], {"forest": "17:1"}, "1:1 to 16:12"),
        ([], {"forrest": "1:1"}, "did you mean `forest`"),
    ],
)
def test_an_impossible_position_is_refused_at_set_up(more, terrain, fault):
    with pytest.raises(BadInput, match=fault):
        board(piece("r1", "infantry", "2:2"), *more, **terrain)
