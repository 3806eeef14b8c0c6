"""Turns of any length, routes, and the clock that runs on. At 1:8000, 1,600 paces are 150 mm."""

import pytest

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from tests.tabletop import Tabletop, square, unit

both_games = pytest.mark.parametrize("rules", ["reisswitz", "free"])


def field(rules="reisswitz", blue_x_mm=800, terrain=()):
    column = [unit(f"r{n}", "red", 100, 290 + 20 * n, parent="brigade") for n in range(2)]
    others = [unit("h", "red", 100, 30, "squadron"), unit("b", "blue", blue_x_mm, 300)]
    return Tabletop(column + others, terrain, rules, [{"id": "brigade", "name": "1st Brigade", "side": "red"}])


def order(table, *points, unit="brigade", **more):
    table.do("umpire", type="route", unit=unit, points=points, **more)


def at(table, unit_id):
    place = table.world.units[unit_id].place
    return round(place.x_mm), round(place.y_mm), round(place.facing_deg)


def account(table):
    return [(one["time"], one["text"]) for one in table.view("umpire")["rulings"][-1]["result"]["events"]]


def proposal(table, unit_id, x_mm, y_mm):
    place = Place(x_mm=x_mm, y_mm=y_mm, facing_deg=90)
    return table.show(TableReading((Seen(unit_id, table.world.units[unit_id].piece, place, 1),)))[0]


@both_games
def test_the_allowance_follows_a_length_that_is_set_after_the_blocks_have_moved(rules):
    table = field(rules)
    assert proposal(table, "r0", 194, 290)["remark"].startswith("needs 10 minutes")
    table.do("umpire", type="turn-length", minutes=10)
    assert table.view("umpire")["proposals"][0]["remark"] is None
    for _ in range(2):
        table.do("umpire", type="advance", turns=1)
    assert (table.view("red")["time"], table.view("umpire")["turn"]) == ("08:20", 3)


def test_a_turn_of_an_odd_length_allows_its_share_of_a_move():
    table = field()
    table.do("umpire", type="turn-length", minutes=5)
    assert proposal(table, "r0", 100 + 620 * 3 / 32, 290)["remark"] is None
    assert proposal(table, "r0", 100 + 700 * 3 / 32, 290)["remark"].startswith("needs 8 minutes")


@pytest.mark.parametrize(("minutes", "turns"), [(1, 12), (2, 6), (30, 1)])
def test_recovery_takes_the_same_time_in_turns_of_any_length(minutes, turns):
    table = field(blue_x_mm=110)
    table.do(
        "umpire", type="rule", procedure="melee", unit="b", target="r0", args={"winner": "attacker", "fate": "repulsed"}
    )
    table.do("umpire", type="turn-length", minutes=minutes)
    for _ in range(turns):
        assert "beaten" in table.world.units["r0"].attrs
        table.do("umpire", type="advance", turns=1)
    assert "beaten" not in table.world.units["r0"].attrs


@both_games
def test_a_body_follows_its_route_round_a_corner_and_its_blocks_become_chores(rules):
    table = field(rules)
    order(table, [175, 300], [175, 500])
    table.do("umpire", type="advance", turns=8)
    # The wheel takes each flank a quarter circle of 10 mm, which is 16 mm of the march.
    assert [at(table, "r0"), at(table, "r1")] == [(185, 359, 180), (165, 359, 180)]
    assert table.world.units["brigade"].attrs["route"] == {"points": [[175, 500]], "pace": "march"}
    assert [chore["unit"] for chore in table.view("umpire")["chores"]] == ["r0", "r1"]


@both_games
def test_the_clock_runs_on_to_each_event_in_turn(rules):
    table = field(rules, blue_x_mm=400)
    order(table, [370, 300])
    table.do("umpire", type="run-on")
    assert account(table) == [("08:11", "Red sights Name of b"), ("08:11", "Blue sights 1st Brigade")]
    table.do("umpire", type="run-on")
    assert account(table) == [("08:27", "1st Brigade and Name of b come within 400 paces")]
    table.do("umpire", type="run-on")
    assert account(table) == [("08:28", "1st Brigade reaches the end of its route")]
    assert (at(table, "r0"), table.view("red")["time"]) == ((370, 290, 90), "08:29")
    with pytest.raises(Refused, match="Nobody is on the march"):
        table.do("umpire", type="run-on")


def test_the_clock_runs_on_to_a_finished_work():
    table = field()
    table.do("umpire", type="rule", procedure="engineering", unit="r0", args={"work": "barricade"})
    table.do("umpire", type="run-on")
    assert account(table) == [("08:10", "Name of r0 finishes its work")]
    assert any(one.kind == "barricade" for one in table.world.on_map())


def test_the_ground_slows_a_route_and_a_marsh_ends_it():
    table = field(terrain=[square(175, 30, 75), square(300, 30, 20, "marsh")])
    order(table, [400, 30], unit="h", pace="trot")
    table.do("umpire", type="run-on")
    # 1,600 paces of wood at 125 a minute, and 300 in the open at 300.
    assert account(table) == [("08:13", "Name of h is stopped by the ground")]
    assert 274 < at(table, "h")[0] < 283


def test_a_pace_is_one_that_all_can_keep_or_a_number():
    table = field()
    with pytest.raises(Refused, match="Not all"):
        order(table, [400, 300], pace="trot")
    order(table, [400, 300], pace=800)
    table.do("umpire", type="advance", turns=1)
    assert at(table, "r0") == (250, 290, 90)


def test_troops_moved_by_hand_do_not_march_twice_and_go_on_from_where_they_are():
    table = field()
    order(table, [130, 300], [130, 500])
    table.do("umpire", type="shift", units=["brigade"], dx_mm=30, dy_mm=20, turn_deg=90)
    table.do("umpire", type="advance", turns=1)
    assert at(table, "r0") == (140, 320, 180)
    table.do("umpire", type="undo")
    table.do("umpire", type="advance", turns=9)
    assert at(table, "r0") == (140, 470, 180)


def test_a_part_with_its_own_route_leaves_its_body_and_an_order_to_the_body_ends_that():
    table = field()
    order(table, [400, 300])
    order(table, [100, 500], unit="r1")
    table.do("umpire", type="advance", turns=8)
    assert at(table, "r1") == (100, 460, 180)
    order(table)
    assert not any("route" in one.attrs for one in table.world.units.values())


def test_a_route_is_the_umpires_secret():
    table = field(blue_x_mm=200)
    before = table.raw_view("red"), table.raw_view("blue")
    order(table, [400, 300])
    table.do("umpire", type="turn-length", minutes=30)
    assert (table.raw_view("red"), table.raw_view("blue")) == before


@both_games
def test_a_long_jump_tells_of_a_contact_on_the_way_before_and_after_it_is_confirmed(rules):
    table = field(rules, blue_x_mm=400)
    table.do("umpire", type="turn-length", minutes=70)
    foreseen = table.game.rules.foresee(table.world, {"r0": Place(x_mm=700, y_mm=290, facing_deg=90)})
    contacts = [(one.plain()["time"], one.text) for one in foreseen if one.kind == "contact"]
    assert contacts[0] == ("08:27", "1st Brigade and Name of b come within 400 paces")
    table.place("r0", 700, 290)
    assert table.game.rules.foresee(table.world, {}) == foreseen


def test_no_block_of_a_long_line_outruns_its_pace_when_the_line_turns():
    line = [unit(f"r{n}", "red", 300, 180 + 20 * n, parent="brigade") for n in range(12)]
    table = Tabletop(line, bodies=[{"id": "brigade", "side": "red"}])
    for point in ([300, 590], [700, 360], [10, 290]):
        before = table.world.units
        order(table, point)
        table.do("umpire", type="advance", turns=1)
        moves = [one.place.distance_mm(before[one.id].place) for one in table.world.on_map()]
        assert 0 < max(moves) < 19


def test_troops_sent_to_the_rear_face_about_where_they_stand():
    table = field()
    order(table, [25, 300])
    table.do("umpire", type="advance", turns=4)
    assert at(table, "r0") == (25, 290, 270)


def test_a_close_combat_ends_the_route():
    table = field(blue_x_mm=110)
    order(table, [400, 300])
    table.do("umpire", type="rule", procedure="melee", unit="b", target="r0", dice=[1])
    table.do("umpire", type="advance", turns=5)
    assert at(table, "r0") == (100, 290, 90)


@pytest.mark.parametrize("minutes", [2, 20])
def test_horses_tire_by_the_length_of_their_route_in_turns_of_any_length(minutes):
    table = field()
    order(table, [400, 30], [100, 40], unit="h", pace="trot")
    table.do("umpire", type="turn-length", minutes=minutes)
    table.do("umpire", type="advance", time="08:20")
    assert table.world.units["h"].attrs["trot_minutes"] == 20


def test_a_gallop_is_counted_in_the_books_moves_when_turns_are_shorter():
    table = field()
    table.do("umpire", type="turn-length", minutes=1)
    for minute in range(1, 5):
        table.place("h", 100 + 42 * minute, 30)
        table.do("umpire", type="advance", turns=1)
    assert table.world.units["h"].attrs["bursts"] == [480, 482]
