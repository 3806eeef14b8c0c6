import pytest

from companion.errors import BadInput
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from companion.game.viewing.setup_view import setup_view
from tests.tabletop import Tabletop, unit

BETWEEN = [[140, 280], [160, 320], [160, 280], [140, 320]]


@pytest.fixture
def table():
    return Tabletop([unit("r", "red", 100, 295), unit("b", "blue", 200, 295)], briefing="Old idea")


def setup(table, seat):
    return setup_view(table.game, table.state, table.game.seats[seat])


def test_a_drawn_wood_stops_sight_until_it_is_erased_though_its_outline_crosses_itself(table):
    edition = table.view("umpire")["edition"]
    table.do("umpire", type="draw", kind="wood", points=BETWEEN, name="Copse")
    table.restart()
    assert (table.enemies("red"), table.view("umpire")["edition"] == edition) == ([], False)
    assert setup(table, "umpire")["terrain"]["features"][0]["properties"] == {"kind": "wood", "name": "Copse"}
    table.do("umpire", type="erase", n=0)
    assert (len(table.enemies("red")), table.view("umpire")["edition"]) == (1, edition)


def test_terrain_that_hides_nothing_is_no_news_to_a_player(table):
    before = table.raw_view("red"), setup(table, "red")
    table.do("umpire", type="draw", kind="road", points=BETWEEN)
    assert (table.raw_view("red"), setup(table, "red")) == before


def test_an_area_with_no_inside_is_refused(table):
    with pytest.raises(BadInput, match="polygon"):
        table.do("umpire", type="draw", kind="marsh", points=[[0, 0], [1, 1], [2, 2]])


def test_a_briefing_reaches_its_own_seat_alone_and_only_at_the_release(table):
    blue, red = (table.raw_view("blue"), setup(table, "blue")), table.view("red")["edition"]
    table.do("umpire", type="hold")
    table.do("umpire", type="brief", seat="red", text="Take the bridge")
    assert (setup(table, "red")["briefing"].special, table.view("red")["edition"]) == ("", red)
    table.do("umpire", type="release")
    assert setup(table, "red")["briefing"].plain() == {"general": "Old idea", "special": "Take the bridge"}
    assert table.view("red")["edition"] != red
    assert (table.raw_view("blue"), setup(table, "blue")) == blue


def chores(table):
    return {chore["unit"]: chore["kind"] for chore in table.view("umpire")["chores"]}


def test_a_cleared_table_is_no_news_and_its_blocks_are_ticked_off_as_they_are_set_out(table):
    table.show(TableReading(seen=(), missing=("r", "b")))
    before = table.world, table.raw_view("red")
    table.do("umpire", type="clear-table")
    assert table.view("umpire")["proposals"] == []
    table.restart()
    assert chores(table) == {"r": "set-out", "b": "set-out"}

    near = Seen(None, "red-half-battalion", table.world.units["r"].place.but(x_mm=103), 1.0)
    astray = Seen(None, "blue-half-battalion", Place(x_mm=400, y_mm=100, facing_deg=0), 1.0)
    table.show(TableReading(seen=(near, astray)))
    table.do("umpire", type="confirm")
    assert chores(table) == {"b": "set-out"}
    assert (table.world.units, table.raw_view("red")) == (before[0].units, before[1])


def test_a_game_on_screens_has_no_chores_whatever_is_undone_until_it_returns_to_the_table(table):
    table.place("r", 120, 295)
    before = table.raw_view("red")
    table.do("umpire", type="clear-table", screens=True)
    assert (chores(table), table.raw_view("red")) == ({}, before)
    table.do("umpire", type="undo")
    table.restart()
    table.place("b", 300, 295)
    assert chores(table) == {}
    table.do("umpire", type="clear-table")
    assert chores(table) == {"r": "set-out", "b": "set-out"}


def test_blocks_set_out_in_a_close_column_are_each_ticked_off_for_the_nearest_unit():
    table = Tabletop([unit("front", "red", 100, 100), unit("rear", "red", 100, 107), unit("b", "blue", 700, 300)])
    table.do("umpire", type="clear-table")
    places = [table.world.units["rear"].place.but(y_mm=y_mm) for y_mm in (105, 99)]
    table.show(TableReading(seen=tuple(Seen(None, "red-half-battalion", place, 1.0) for place in places)))
    table.do("umpire", type="confirm")
    assert chores(table) == {"b": "set-out"}
