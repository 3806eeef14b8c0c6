import pytest

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from companion.game.referee import opening
from companion.game.seats import Seat
from companion.game.setup import Game
from tests.rules.pratt.waters import abeam, attrs, go_to, next_move, order, sea, sheet, steam, told
from tests.tabletop import Tabletop, unit


def things(table, kind):
    return [one for one in table.world.on_map() if one.kind == kind]


def test_a_torpedo_hits_the_ship_that_its_strip_touches():
    table = abeam("first-half")
    order(table, "r1", "torpedo", x_mm=331, y_mm=405)
    go_to(table, "fire")
    assert told(table) == ["A torpedo strikes a Blue destroyer forward: 2 fires and 6 leaks."]
    assert (attrs(table, "b1")["leaks"], things(table, "torpedo")) == ({"forward": 5, "amidships": 1}, [])


def test_a_ship_that_has_not_moved_can_steer_clear_of_a_strip():
    table = abeam("first-half")
    order(table, "r1", "torpedo", x_mm=320, y_mm=405)
    steam(table, "b1", 400, 405)
    go_to(table, "fire")
    assert told(table) == []


def test_a_torpedo_is_leapfrogged_for_three_moves_and_there_are_no_reloads():
    ships = [unit("r1", "red", 20, 100, piece="destroyer", facing_deg=0, tubes=1)]
    table, ends = sea("first-half", ships, width_mm=2000), []
    order(table, "r1", "torpedo", x_mm=500, y_mm=100)
    for _ in range(4):
        ends += [round(one.attrs["strip"][1][0]) for one in things(table, "torpedo")]
        next_move(table, "first-half")
    assert ends == [375, 725, 1075]
    with pytest.raises(Refused, match="no reloads"):
        order(table, "r1", "torpedo", x_mm=500, y_mm=100)


def test_a_torpedo_leaves_from_the_side_and_in_the_first_half():
    with pytest.raises(Refused, match="ship's side"):
        order(abeam("first-half"), "r1", "torpedo", x_mm=500, y_mm=110)
    with pytest.raises(Refused, match="first half"):
        order(abeam("second-half"), "r1", "torpedo", x_mm=300, y_mm=400)


def behind_smoke():
    table = abeam("first-half", blue={"facing_deg": 180, "x_mm": 305})
    order(table, "b1", "make-smoke")
    return table


def test_smoke_stops_fire_for_three_moves():
    table = behind_smoke()
    go_to(table, "fire")
    for _ in range(3):
        with pytest.raises(Refused, match="hides her"):
            order(table, "r1", "salvo", target="b1")
        next_move(table, "fire")
    order(table, "r1", "salvo", target="b1")


def test_an_aircraft_calls_the_fall_of_shot_through_smoke():
    table = behind_smoke()
    order(table, "r1", "fly", x_mm=400, y_mm=300, height_ft=5000)
    go_to(table, "fire")
    order(table, "r1", "salvo", target="b1")
    assert "A friend calls the fall" in [step.label for step in table.world.rulings[-1].working]


@pytest.mark.parametrize(("x_mm", "aboard"), [(790, 1), (830, 0)])
def test_an_aircraft_comes_down_at_the_twentieth_hole_and_is_lost_if_far_from_its_ship(x_mm, aboard):
    table = abeam("first-half")
    with pytest.raises(Refused, match="flies 5,000"):
        order(table, "r1", "fly", x_mm=801, y_mm=100)
    order(table, "r1", "fly", x_mm=700, y_mm=100)
    go_to(table, "second-half")
    order(table, "red-aircraft-1", "fly", x_mm=x_mm, y_mm=100)
    next_move(table, turns=19)
    assert attrs(table, "red-aircraft-1")["peg"] == 1
    next_move(table)
    cruiser = sheet(table, "r1")
    assert (things(table, "aircraft"), cruiser["aircraft"]) == ([], aboard)
    assert cruiser["repair_points"] == (1 - aboard) * 25 * 31


def lay_marker(table, piece, x_mm, y_mm, facing_deg):
    (new,) = table.show(TableReading((Seen(None, piece, Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg), 1),)))
    table.do("table", type="confirm", proposals=[new["id"]])


@pytest.mark.parametrize("kind", ["torpedo", "smoke", "aircraft"])
def test_a_marker_that_the_camera_finds_is_its_ships_order(kind):
    table = abeam("first-half")
    lay_marker(table, f"red-{kind}", 300, 125, 180)
    assert ([one.attrs.get("ship", "r1") for one in things(table, kind)], table.view("table")["chores"]) == (["r1"], [])


def test_a_marker_far_from_any_ship_is_refused():
    with pytest.raises(Refused, match="within 300 yards"):
        lay_marker(abeam("first-half"), "red-torpedo", 300, 200, 180)


def three_captains(**attrs):
    """In line, 3,500 yards apart."""
    table = sea(ships=[unit(f"r{n}", "red", 100 + 350 * n, 100, piece="destroyer") for n in range(3)])
    keeper, _, blue = table.game.setup.seats
    seats = (keeper, *(Seat(name=f"c{n}", role="player", side="red") for n in range(3)), blue)
    game = Game(table.game.setup.but(seats=seats), table.game.rules)
    ships = [one.but(seat=f"c{n}", attrs=one.attrs | attrs) for n, one in enumerate(table.world.units.values())]
    return Tabletop.begun(game, opening(game, ships))


def test_a_signal_is_read_by_its_addressee_alone_and_only_while_they_consider():
    table = three_captains()
    table.do("c0", type="signal", unit="r0", target="r2", text="Turn to prot")
    heard = [seat for seat in table.game.seats if told(table, seat)]
    assert (heard, told(table, "c2")) == (["c0", "c2"], ["Signal from Name of r0 to Name of r2: Turn to prot"])
    assert table.view("table")["undo"] is None
    go_to(table, "first-half")
    with pytest.raises(Refused, match="while the players consider"):
        table.do("c0", type="signal", unit="r0", text="I meant port")
    with pytest.raises(Refused, match="Another captain"):
        table.do("c0", type="steam", unit="r1", x_mm=500, y_mm=100)


def test_without_wireless_a_signal_reaches_only_ships_in_sight():
    table = three_captains(wireless_out_until=3)
    table.do("c0", type="signal", unit="r0", text="Close on me")
    assert [seat for seat in table.game.seats if told(table, seat)] == ["c0", "c1"]


@pytest.mark.parametrize("x_mm", [150, 300, 450])
def test_a_torpedos_marker_touches_its_ship_and_lies_clear_of_her(x_mm):
    table = abeam("first-half")
    order(table, "r1", "torpedo", x_mm=x_mm, y_mm=200)
    marker, ship = things(table, "torpedo")[0].outline, table.world.units["r1"].outline
    assert (marker.intersection(ship).area, marker.distance(ship)) == pytest.approx((0, 0), abs=1e-6)
