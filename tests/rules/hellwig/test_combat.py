import pytest

from companion.errors import Refused
from tests.rules.hellwig.boards import board, march, order, passes, piece, ranks, record, where


def gun(kind="cannon", crew="infantry"):
    """On 8:3, facing north."""
    return piece("rg", kind, "8:3"), piece("rc", crew, "8:2")


def can(table, kind, name, **fields):
    try:
        order(table, kind, name, **fields)
    except Refused:
        return False
    table.do("table", type="undo")
    return True


def test_cavalry_rides_on_against_pieces_that_do_not_face_it():
    line = piece("b1", "infantry", "2:4"), piece("b2", "infantry", "2:6", front="east"), piece("b3", "infantry", "2:8")
    table = board(piece("r1", "dragoons", "2:2"), *line)
    assert [can(table, "march", "r1", to=f"2:{row}") for row in range(4, 9)] == [True, False, True, False, False]
    march(table, "r1", "2:6")
    assert record(table) == ["1. Red: Drg 2:2 x Inf 2:4 x Inf 2:6"]
    assert [where(table, name) for name in ("b1", "b2", "b3")] == [None, None, "2:8 south"]


def test_a_captured_gun_changes_sides_and_serves_its_captor():
    table = board(
        piece("r1", "dragoons", "2:2"), piece("b1", "cannon", "2:6", front="north"), piece("b2", "wagon", "2:9")
    )
    march(table, "r1", "2:6", capture=True)
    assert (where(table, "r1"), where(table, "b1"), where(table, "red-prize-1")) == ("2:5 north", None, "2:6 north")
    passes(table)
    order(table, "fire", "red-prize-1", at="2:9")
    assert where(table, "b2") is None


def test_troops_are_not_captured():
    with pytest.raises(Refused, match="only guns and wagons"):
        march(board(piece("r1", "dragoons", "2:2"), piece("b1", "infantry", "2:6")), "r1", "2:6", capture=True)


@pytest.mark.parametrize(("at", "hit"), [("5:6", True), ("5:7", True), ("5:8", False), ("6:6", False), ("5:4", False)])
def test_small_arms_carry_two_squares_straight_ahead(at, hit):
    assert can(board(piece("r1", "infantry", "5:5"), piece("b1", "dragoons", at)), "fire", "r1", at=at) == hit


def test_infantry_that_faces_the_firer_falls_only_to_two():
    with pytest.raises(Refused, match="unless 2 fire"):
        order(board(piece("r1", "infantry", "5:5"), piece("b1", "infantry", "5:6")), "fire", "r1", at="5:6")
    table = board(*ranks("r", "5:4-5:5"), piece("b1", "infantry", "5:6"))
    order(table, "fire", "r2", at="5:6")
    assert where(table, "b1") is None
    assert not can(table, "entrench", "r1")


@pytest.mark.parametrize("fire_first", [True, False])
def test_infantry_fires_and_strikes_in_one_turn(fire_first):
    mark = "5:7" if fire_first else "6:8"
    table = board(piece("r1", "infantry", "5:5"), piece("b1", "dragoons", mark), piece("b2", "dragoons", "6:6"))
    deeds = [lambda: order(table, "fire", "r1", at=mark), lambda: march(table, "r1", "6:6", go_on=True)]
    for deed in deeds if fire_first else reversed(deeds):
        deed()
    assert (where(table, "b1"), where(table, "b2"), table.world.clock.phase) == (None, None, "red")
    assert not can(table, "march", "r1", to="7:6")


def test_a_cleared_square_is_neither_crossed_nor_fired_across_until_the_next_turn():
    table = board(
        *gun(),
        piece("r1", "infantry", "7:5", front="east"),
        piece("b1", "dragoons", "8:5"),
        piece("b2", "wagon", "8:7"),
    )
    order(table, "fire", "r1", at="8:5")
    tries = lambda: (can(table, "fire", "rg", at="8:7"), can(table, "march", "r1", to="9:5"))  # noqa: E731
    assert tries() == (False, False)
    passes(table, 2)
    assert tries() == (True, True)


def test_dragoons_fire_only_on_foot_and_do_not_march_and_remount_in_one_turn():
    table = board(piece("r1", "dragoons", "2:1"), piece("b1", "dragoons", "14:3"))
    march(table, "r1", "14:1", go_on=True)
    assert not can(table, "fire", "r1", at="14:3")
    order(table, "dismount", "r1")
    assert table.world.units["r1"].piece == "red-foot-dragoons"
    assert not can(table, "remount", "r1")
    passes(table, 2)
    assert can(table, "fire", "r1", at="14:3")
    assert not can(table, "march", "r1", to="5:1")
    order(table, "remount", "r1")
    assert not can(table, "march", "r1", to="13:1")


@pytest.mark.parametrize(
    ("kind", "crew", "reach"),
    [("cannon", "infantry", 7), ("howitzer", "infantry", 6), ("mortar", "infantry", 5), ("cannon", "dragoons", 5)],
)
def test_each_gun_has_its_range_along_three_lines(kind, crew, reach):
    for east in (-1, 0, 1):
        for squares in (reach, reach + 1)[: 2 - (east < 0 and reach == 7)]:
            at = f"{8 + east * squares}:{3 + squares}"
            assert can(board(*gun(kind, crew), piece("b1", "infantry", at)), "fire", "rg", at=at) == (squares == reach)


@pytest.mark.parametrize(
    ("between", "flat", "high"),
    [("forest", 1, 1), ("water", 1, 1), ("town", 0, 1), ("entrenchment", 0, 1), ("mountain", 0, 0)],
)
def test_howitzers_fire_over_towns_and_works(between, flat, high):
    for kind, hits in (("cannon", flat), ("howitzer", high)):
        assert (
            can(board(*gun(kind), piece("b1", "infantry", "8:7"), **{between: "8:5"}), "fire", "rg", at="8:7") == hits
        )


@pytest.mark.parametrize(("corps", "way", "fires"), [("7:2-7:1", "left", False), ("8:2-9:2", "right", True)])
def test_a_crew_that_a_wheel_brings_has_just_come_but_its_pivot_has_not(corps, way, fires):
    table = board(piece("rg", "cannon", "8:3"), *ranks("r", corps), piece("b1", "infantry", "8:7"))
    order(table, "wheel", corps=corps, way=way)
    assert any(where(table, name).startswith("8:2 ") for name in ("r1", "r2"))
    assert can(table, "fire", "rg", at="8:7") == fires


def test_a_gun_needs_a_settled_crew_and_does_one_thing_in_a_turn():
    enemy = piece("b1", "infantry", "8:7")
    assert not can(board(*gun(crew="wagon"), enemy), "fire", "rg", at="8:7")
    table = board(piece("rg", "cannon", "8:3"), piece("rc", "infantry", "5:2"), enemy)
    march(table, "rc", "8:2", go_on=True)
    with pytest.raises(Refused, match="just come"):
        order(table, "fire", "rg", at="8:7")
    passes(table, 2)
    assert not can(table, "march", "rg", to="9:3", front="east")
    order(table, "fire", "rg", at="8:7")
    assert not can(table, "march", "rg", to="9:3")


def test_a_gun_is_silent_while_more_bear_on_it_than_on_them():
    blue = (
        piece("b1", "cannon", "8:8"),
        piece("b2", "infantry", "8:9"),
        piece("b3", "cannon", "12:7"),
        piece("b4", "infantry", "12:8"),
    )
    assert can(board(*gun(), *blue[:2]), "fire", "rg", at="8:8")
    with pytest.raises(Refused, match="silenced"):
        order(board(*gun(), *blue), "fire", "rg", at="8:8")
    assert can(
        board(*gun(), *blue, piece("r3", "cannon", "12:3"), piece("r4", "infantry", "12:2")), "fire", "rg", at="8:8"
    )
    neighbour = piece("r3", "cannon", "7:3"), piece("r4", "infantry", "7:2")
    assert [can(board(*gun(), *blue, *neighbour, batteries=on), "fire", "rg", at="8:8") for on in (False, True)] == [
        False,
        True,
    ]


def test_clearing_a_spiked_gun_takes_a_turn():
    table = board(*gun(), piece("b1", "infantry", "9:4"))
    passes(table)
    order(table, "spike", "b1", at="8:3")
    passes(table)
    assert not can(table, "fire", "rg", at="9:4")
    order(table, "clear-spike", "rc", at="8:3")
    assert not can(table, "fire", "rg", at="9:4")
    passes(table, 2)
    assert can(table, "fire", "rg", at="9:4")


def test_a_work_is_stormed_by_two_and_stays_for_whoever_comes():
    table = board(piece("r1", "infantry", "5:5"), piece("r2", "dragoons", "9:1"), piece("b1", "dragoons", "5:6"))
    passes(table)
    order(table, "entrench", "b1")
    passes(table)
    assert not can(table, "fire", "r1", at="5:6")
    with pytest.raises(Refused, match="a storm takes 2"):
        march(table, "r1", "5:6")
    march(table, "r2", "9:2")
    passes(table)
    march(table, "r1", "5:6")
    assert table.view("red")["panels"]["board"]["works"] == "5:6"


def test_cannon_shoot_a_work_down_first_but_a_mortar_reaches_into_it():
    table = board(*gun(), piece("b1", "infantry", "8:7"), entrenchment="8:7")
    order(table, "fire", "rg", at="8:7")
    assert (where(table, "b1"), table.view("red")["panels"]["board"]["works"]) == ("8:7 south", "")
    table = board(*gun("mortar"), piece("b1", "infantry", "8:7"), entrenchment="8:7")
    order(table, "fire", "rg", at="8:7")
    assert (where(table, "b1"), table.view("red")["panels"]["board"]["works"]) == (None, "8:7")


def test_the_ring_of_a_fortress_can_be_destroyed_but_not_its_own_works():
    table = board(*gun("howitzer"), piece("r1", "infantry", "9:7"), blue_fortress="8:8")
    assert [can(table, "level", "r1", at=at) for at in ("8:7", "8:8")] == [True, False]
    assert [can(table, "fire", "rg", at=at) for at in ("8:7", "8:8")] == [True, False]


def test_a_town_burns_for_six_turns_and_whoever_stays_in_it_is_lost():
    assert not can(board(*gun(), town="8:6"), "fire", "rg", at="8:6")
    table = board(*gun("howitzer"), *ranks("b", "9:6-10:6"), town="8:6-10:6", hold_towns=True)
    order(table, "fire", "rg", at="8:6")
    passes(table)
    march(table, "b1", "9:9")
    assert (where(table, "b1"), where(table, "b2")) == ("9:9 south", None)
    passes(table, 9)
    assert "burning-town" in table.view("red")["panels"]["board"]["terrain"]
    passes(table)
    assert table.view("red")["panels"]["board"]["terrain"] == {"town": "8:6-10:6"}


def test_a_wagon_lays_two_bridges_that_serve_from_the_next_turn_and_lifts_them():
    table = board(piece("rw", "wagon", "5:5"), piece("r1", "infantry", "4:5"), water="1:6-16:6")
    order(table, "lay-bridge", "rw", at="4:6")
    assert not can(table, "march", "r1", to="4:8")
    assert not can(table, "lay-bridge", "rw", at="5:6")
    passes(table, 2)
    assert can(table, "march", "r1", to="4:8")
    order(table, "lay-bridge", "rw", at="5:6")
    passes(table, 2)
    assert not can(table, "lay-bridge", "rw", at="6:6")
    order(table, "lift-bridge", "rw", at="4:6")
    assert not can(table, "march", "r1", to="4:8")
    assert table.world.units["rw"].attrs["bridges"] == 1


def test_guns_ruin_a_bridge_for_good_and_small_arms_cannot():
    table = board(*gun(), piece("r1", "infantry", "8:5"), piece("rw", "wagon", "7:5"), water="1:6-16:6", bridge="8:6")
    assert not can(table, "fire", "r1", at="8:6")
    order(table, "fire", "rg", at="8:6")
    passes(table, 2)
    assert not can(table, "march", "r1", to="8:7")
    assert [can(table, "lay-bridge", "rw", at=at) for at in ("8:6", "7:6")] == [False, True]


def test_the_threatened_squares_are_those_that_the_enemy_could_strike_or_fire_on():
    table = board(piece("r1", "infantry", "2:2"), piece("b1", "infantry", "9:9"))
    assert table.view("red")["panels"]["threatened"] == "9:7 8:8-10:8"
