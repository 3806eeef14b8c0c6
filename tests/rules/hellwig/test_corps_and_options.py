import pytest

from companion.errors import BadInput, Refused
from tests.rules.hellwig.boards import board, march, order, passes, piece, ranks, record, where
from tests.rules.hellwig.test_combat import can, gun


def test_a_corps_marches_as_far_as_its_slowest():
    table = board(*gun("mortar"))
    assert [can(table, "march-corps", None, corps="8:3-8:2", to=to) for to in ("8:7", "8:8", "9:4")] == [
        True,
        False,
        False,
    ]
    order(table, "march-corps", corps="8:3-8:2", to="8:4")
    assert (where(table, "rg"), where(table, "rc")) == ("8:4 north", "8:3 north")
    assert record(table) == ["1. Red: Corps 8:3-8:2 to 8:4-8:3"]


@pytest.mark.parametrize(
    ("more", "ground", "reason"),
    [
        ([], {"forest": "4:4"}, "forest on 4:4"),
        ([], {"defile": "4:4"}, "piece by piece"),
        ([piece("rx", "infantry", "3:4")], {}, "piece on 3:4"),
        ([piece("b1", "infantry", "2:6")], {}, "does not strike"),
    ],
)
def test_any_obstacle_forbids_a_corps_march(more, ground, reason):
    with pytest.raises(Refused, match=reason):
        order(board(*ranks("r", "2:2-4:3"), *more, **ground), "march-corps", corps="2:2-4:3", to="2:5")


def test_a_detached_piece_is_no_part_of_a_corps():
    with pytest.raises(Refused, match="fills its rectangle"):
        order(board(*ranks("r", "2:2-3:2"), piece("rx", "infantry", "5:2")), "march-corps", corps="2:2-5:2", to="2:5")


@pytest.mark.parametrize(("way", "end", "swept"), [("left", "5:8 west", "8:8"), ("right", "5:2 east", "7:2")])
def test_a_corps_wheels_about_a_corner_as_its_action(way, end, swept):
    assert not can(board(*ranks("r", "5:5-8:5"), forest=swept), "wheel", None, corps="5:5-8:5", way=way)
    table = board(*ranks("r", "5:5-8:5"))
    order(table, "wheel", corps="5:5-8:5", way=way)
    assert (where(table, "r1").split()[0], where(table, "r4"), table.world.clock.phase) == ("5:5", end, "red")
    assert not can(table, "entrench", "r2")


def test_the_outermost_piece_limits_a_wheel():
    table = board(*ranks("r", "2:2-7:2"))
    assert [can(table, "wheel", None, corps=f"2:2-{end}:2", way="left") for end in (7, 6)] == [False, True]


@pytest.mark.parametrize(
    ("option", "kind", "ground", "to", "usually"),
    [
        ("short_marches", "light-cavalry", {}, "14:3", True),
        ("short_marches", "infantry", {}, "12:3", True),
        ("hold_towns", "infantry", {"town": "5:5"}, "5:5", False),
        ("solid_towns", "infantry", {"town": "5:5"}, "5:6", True),
        ("passable_marsh", "infantry", {"marsh": "5:5"}, "5:7", False),
        ("no_step_back", "infantry", {}, "5:2", True),
        ("boats", "wagon", {"water": "5:4"}, "5:5", False),
    ],
)
def test_an_option_changes_a_march(option, kind, ground, to, usually):
    pieces = piece("r1", kind, "5:3"), piece("r2", "infantry", "4:3")
    assert [can(board(*pieces, **ground, **{option: on}), "march", "r1", to=to) for on in (False, True)] == [
        usually,
        not usually,
    ]


def test_highland_is_for_infantry_at_half_a_march_and_a_ford_for_all():
    table = board(
        piece("r1", "infantry", "5:3"), piece("r2", "dragoons", "6:3"), highland="5:4-6:4", water="7:3", ford="7:3"
    )
    tries = ("r1", "5:7"), ("r1", "5:8"), ("r2", "6:5"), ("r2", "9:3")
    assert [can(table, "march", name, to=to) for name, to in tries] == [True, False, False, True]


def test_a_held_town_must_be_stormed():
    table = board(piece("r1", "dragoons", "5:3"), piece("b1", "infantry", "5:6"), town="5:6", hold_towns=True)
    with pytest.raises(Refused, match="entrenched"):
        march(table, "r1", "5:6")


def test_with_one_change_any_action_ends_the_turn():
    table = board(piece("r1", "infantry", "5:3"), one_change=True)
    order(table, "entrench", "r1")
    assert table.world.clock.phase == "blue"


def test_compulsory_blows_leave_no_other_move():
    table = board(piece("r1", "dragoons", "5:3"), piece("b1", "infantry", "5:6"), compulsory_blows=True)
    assert [one["label"] for one in table.view("red")["actions"]] == ["Strike on 5:6"]
    with pytest.raises(Refused, match="doubtful"):
        passes(table)


def test_long_cannon_and_piercing_guns():
    far = *gun(), piece("b1", "infantry", "8:12")
    assert [can(board(*far, long_cannon=on), "fire", "rg", at="8:12") for on in (False, True)] == [False, True]
    table = board(*gun(), piece("b1", "infantry", "8:7"), entrenchment="8:7", guns_pierce_works=True)
    order(table, "fire", "rg", at="8:7")
    assert where(table, "b1") is None


def test_a_slow_bridge_holds_its_wagon_for_three_turns():
    table = board(piece("rw", "wagon", "5:5"), piece("r1", "infantry", "4:5"), water="1:6-16:6", slow_bridges=True)
    order(table, "lay-bridge", "rw", at="4:6")
    for built in (False, False, True):
        passes(table, 2)
        assert (can(table, "march", "r1", to="4:8"), can(table, "march", "rw", to="6:5")) == (built, built)


def test_the_table_paints_the_board_and_can_undo_it():
    table = board(piece("r1", "infantry", "5:3"), forest="9:9")
    table.do("table", type="paint", kind="water", squares="1:5 - 16:5, 9:9")
    assert table.view("blue")["panels"]["board"]["terrain"] == {"water": "1:5-16:5 9:9"}
    assert not can(table, "march", "r1", to="5:7")
    table.do("table", type="paint", kind="bridge", squares="5:5")
    assert can(table, "march", "r1", to="5:7")
    with pytest.raises(Refused, match="A piece stands on 5:3"):
        table.do("table", type="paint", kind="mountain", squares="4:3-6:3")
    for squares in ("17:1", "", "1:1-9999:9999", "e4"):
        with pytest.raises(BadInput):
            table.do("table", type="paint", kind="forest", squares=squares)
    table.do("table", type="undo")
    table.do("table", type="undo")
    assert table.view("blue")["panels"]["board"]["terrain"] == {"forest": "9:9"}
