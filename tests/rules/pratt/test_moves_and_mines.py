import pytest

from companion import api
from companion.errors import BadInput, CompanionError, Refused
from companion.game.field.geometry import Place
from companion.game.proposing.readings import TableReading
from tests.rules.pratt.waters import attrs, go_to, lay, next_move, order, sea, set_down, steam, told
from tests.tabletop import Tabletop, square, unit


def phase(table):
    return table.view("red")["turn"], table.view("red")["phase"]


@pytest.mark.parametrize(
    ("seconds", "move", "name", "left"),
    [
        (0, 1, "consider", 240),
        (239.5, 1, "consider", 0.5),
        (240, 1, "first-half", 60),
        (300, 1, "fire", 60),
        (389, 1, "second-half", 1),
        (390, 2, "consider", 240),
        (3900 + 301, 11, "fire", 59),
    ],
)
def test_the_clock_gives_the_move_and_its_phase(seconds, move, name, left):
    assert api.rule("pratt", "clock", {"seconds": seconds})["result"] == {"move": move, "phase": name, "left": left}


def test_the_timer_ends_each_phase_but_the_settling_of_damage():
    table = sea()
    table.do("table", type="timer", running=True)
    for seconds, before, after in ((240, "consider", "first-half"), (60, "first-half", "fire"), (60, "fire", "damage")):
        table.wait(seconds - 1)
        assert phase(table) == (1, before)
        table.wait(1)
        assert phase(table) == (1, after)
    table.wait(10_000)
    assert table.view("blue")["facts"]["now"] == "Settle the damage, with the clock stopped"
    table.do("table", type="advance")
    table.wait(30)
    assert (phase(table), table.view("red")["time"]) == ((2, "consider"), "08:03")


def test_a_club_can_shorten_a_phase():
    table = sea(tables={"clock": {"consider": 20}})
    table.do("table", type="timer", running=True)
    table.wait(20)
    assert phase(table) == (1, "first-half")


@pytest.mark.parametrize("name", ["consider", "fire", "damage"])
def test_ships_lie_still_outside_the_half_moves(name):
    with pytest.raises(Refused, match="only in the two half-moves"):
        steam(sea(name), "r1", 150, 100)


def test_a_ship_moves_once_in_each_half_move():
    table = sea("first-half")
    steam(table, "r1", 200, 100)
    with pytest.raises(Refused, match="has made this half-move"):
        steam(table, "r1", 210, 100)
    go_to(table, "second-half")
    steam(table, "r1", 250, 150)
    assert table.world.units["r1"].place == Place(x_mm=250, y_mm=150, facing_deg=135)


@pytest.mark.parametrize(
    ("name", "point", "reason"),
    [
        ("r1", (201, 100), "1,010 yards, and the ship makes 1,000"),
        ("r1", (150, 152), "46°, and a cruiser turns 45°"),
        ("r2", (99, 450), "91°, and a destroyer turns 90°"),
        ("r1", (100, 100), "cannot turn where it lies"),
        ("r1", (150, -1), "off the chart"),
    ],
)
def test_a_move_beyond_a_ships_powers_is_refused_with_its_reason(name, point, reason):
    with pytest.raises(Refused, match=reason):
        steam(sea("first-half"), name, *point)


def test_a_side_steers_neither_the_enemy_nor_its_mine():
    table = sea()
    lay(table, "red", 400, 300)
    go_to(table, "first-half")
    for name in (table.enemies("red")[0]["id"], "red-mine-1"):
        with pytest.raises(Refused, match="none of your ships"):
            table.do("red", type="steam", unit=name, x_mm=650, y_mm=100)


def test_a_model_set_down_a_hair_too_far_makes_full_speed_and_one_well_beyond_is_a_doubt():
    table = sea("first-half")
    assert "Go less far" in set_down(table, "r1", 205, 100)["doubt"]
    assert not set_down(table, "r1", 201.5, 100)["doubtful"]
    table.do("table", type="confirm")
    assert table.world.units["r1"].place.xy == pytest.approx((200, 100))
    assert table.view("table")["chores"] == []


def test_a_sunk_ship_is_lifted_from_the_table():
    table = sea("damage")
    (proposal,) = table.show(TableReading(missing=("b1",)))
    table.do("table", type="confirm", proposals=[proposal["id"]])
    assert table.enemies("red") == []


def test_a_side_has_one_mine_even_after_it_has_gone_off():
    table = sea()
    assert {"type": "lay-mine"} in [one["command"] for one in table.view("red")["actions"]]
    lay(table, "red", 180, 100)
    go_to(table, "first-half")
    steam(table, "r1", 200, 100)
    assert table.world.units["r1"].attrs["mined"] == 1
    table.do("table", type="advance", turns=1)
    assert {"type": "lay-mine"} not in [one["command"] for one in table.view("red")["actions"]]
    with pytest.raises(Refused, match="no mine left"):
        lay(table, "red", 400, 300)


@pytest.mark.parametrize(
    ("name", "point", "reason"),
    [
        ("consider", (601, 100), "within 1,000 yards of an enemy"),
        ("consider", (900, 100), "off the chart"),
        ("first-half", (400, 300), "while the players consider"),
    ],
)
def test_a_mine_cannot_be_laid_just_anywhere_or_at_any_time(name, point, reason):
    with pytest.raises(Refused, match=reason):
        lay(sea(name), "red", *point)


def all_that_red_and_the_table_can_learn(mine_at):
    table, learnt = sea(), []
    go_to(table, "consider")
    if mine_at:
        lay(table, "blue", *mine_at)
        order(table, "b1", "rig-paravanes")
    for seat, command in [
        ("red", {"type": "lay-mine", "x_mm": 210, "y_mm": 131}),
        ("table", {"type": "undo"}),
        ("table", {"type": "undo"}),
        ("table", {"type": "advance"}),
        ("red", {"type": "steam", "unit": "blue-mine-1", "x_mm": 210, "y_mm": 131}),
        ("red", {"type": "steam", "unit": "enemy#2", "x_mm": 210, "y_mm": 131}),
        ("red", {"type": "steam", "unit": "r1", "x_mm": 210, "y_mm": 131}),
        ("red", {"type": "steam", "unit": "r1", "x_mm": 200, "y_mm": 100}),
        ("table", {"type": "chores-done", "units": ["blue-mine-1"]}),
    ]:
        try:
            table.do(seat, **command)
        except CompanionError as refusal:
            learnt.append(repr(refusal))
        learnt += [table.raw_view("red"), table.raw_view("table")]
    assert ("blue-mine-1" in table.world.units) == bool(mine_at)
    return learnt


@pytest.mark.parametrize("mine_at", [(210, 131), (500, 500)])
def test_nobody_else_can_tell_that_a_mine_is_laid(mine_at):
    assert all_that_red_and_the_table_can_learn(mine_at) == all_that_red_and_the_table_can_learn(None)


def test_a_proposal_does_not_warn_of_the_mine_on_its_track():
    mined, clear = sea(), sea()
    lay(mined, "blue", 205, 100)
    for table in (mined, clear):
        go_to(table, "first-half")
    assert set_down(mined, "r1", 195, 100) == set_down(clear, "r1", 195, 100)
    mined.do("table", type="confirm")
    assert mined.world.units["r1"].attrs["mined"] == 1


@pytest.mark.parametrize(("off_track_mm", "goes_off"), [(29.9, True), (30.1, False)])
def test_a_mine_goes_off_when_a_track_passes_within_300_yards(off_track_mm, goes_off):
    table = sea()
    lay(table, "red", 550, 100 + off_track_mm)
    for name, x_mm in (("first-half", 600), ("second-half", 500)):
        go_to(table, name)
        steam(table, "b1", x_mm, 100)
    told = ["A mine laid by Red has gone off under a Blue cruiser."] * goes_off
    assert [[one["text"] for one in table.view(seat)["reports"]] for seat in ("red", "blue", "table")] == [told] * 3
    assert (table.world.units["red-mine-1"].place is None) == goes_off


def test_a_ship_without_a_speed_has_that_of_its_class():
    table = Tabletop([unit("r1", "red", 50, 50, troops="Battleship")], rules="pratt")
    assert (table.world.units["r1"].kind, table.world.units["r1"].attrs) == ("battleship", {"speed": 22})


@pytest.mark.parametrize("entry", [{}, {"troops": "cruiser", "speed": -1}, {"troops": "cruiser", "speed": 500}])
def test_infantry_or_an_impossible_speed_is_refused_at_set_up(entry):
    with pytest.raises(BadInput, match="Unit `r1`"):
        Tabletop([unit("r1", "red", 50, 50, **entry)], rules="pratt")


def under_way(knots=10, **more):
    ships = [unit("r1", "red", 100, 100, piece="cruiser", knots=knots), unit("b1", "blue", 700, 500, piece="cruiser")]
    return sea("first-half", ships, **more)


def test_speed_changes_by_five_knots_in_a_whole_move():
    table = under_way()
    with pytest.raises(Refused, match="at least 250"):
        steam(table, "r1", 124, 100)
    steam(table, "r1", 175, 100)
    go_to(table, "second-half")
    with pytest.raises(Refused, match="makes 750"):
        steam(table, "r1", 251, 100)
    next_move(table, "first-half")
    steam(table, "r1", 350, 100)
    assert attrs(table, "r1")["making"] == 20


def test_a_ship_with_no_order_holds_on_until_the_shore_stops_her_and_can_then_put_about():
    table = under_way(terrain=[square(300, 100, 30, "marsh")])
    next_move(table, "first-half")
    assert table.world.units["r1"].place.xy == pytest.approx((200, 100))
    with pytest.raises(Refused, match="crosses land"):
        steam(table, "r1", 274, 100)
    next_move(table, "first-half")
    assert table.world.units["r1"].place.x_mm == pytest.approx(269.5)
    assert told(table) == ["A Red cruiser has run out of sea room, and lies stopped."]
    steam(table, "r1", 250, 100)


def test_a_phase_ends_when_every_captain_is_done():
    table = sea()
    table.do("red", type="done")
    assert phase(table) == (1, "consider")
    table.do("blue", type="done", phase="consider")
    assert phase(table) == (1, "first-half")
    with pytest.raises(Refused, match="over already"):
        table.do("red", type="done", phase="consider")


def test_with_models_the_clock_waits_for_the_camera_after_a_half_move():
    table = under_way(options={"models": True})
    table.do("table", type="timer", running=True)
    table.wait(60)
    table.wait(1000)
    with pytest.raises(Refused, match="Time is up"):
        steam(table, "r1", 160, 100)
    assert not set_down(table, "r1", 160, 100)["doubtful"]
    table.do("table", type="confirm")
    table.do("table", type="advance")
    table.wait(60)
    assert (table.world.units["r1"].place.x_mm, phase(table)) == (160, (1, "damage"))


@pytest.mark.parametrize(("moves", "leaks"), [(0, {"forward": 4}), (1, {"forward": 4}), (2, None)])
def test_paravanes_guard_a_ship_two_moves_after_they_are_ordered(moves, leaks):
    table = sea()
    lay(table, "blue", 210, 100)
    order(table, "r1", "rig-paravanes")
    if moves:
        next_move(table, turns=moves)
    go_to(table, "first-half")
    steam(table, "r1", 200, 100)
    assert (attrs(table, "r1").get("leaks"), table.world.units["blue-mine-1"].place) == (leaks, None)


def test_a_minelayer_plots_her_own_mines_near_her():
    table = sea(ships=[unit("r1", "red", 100, 100, piece="destroyer", mines=20)])
    with pytest.raises(Refused, match="within 1,000 yards of herself"):
        order(table, "r1", "lay-mine", x_mm=201, y_mm=100)
    for y_mm in (150, 190):
        order(table, "r1", "lay-mine", x_mm=100, y_mm=y_mm)
    with pytest.raises(Refused, match="That ship has no mine left"):
        order(table, "r1", "lay-mine", x_mm=100, y_mm=50)
    lay(table, "red", 400, 400)
