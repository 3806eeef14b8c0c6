import pytest

from tests.tabletop import Tabletop, square, unit

UNITS = [unit("r1", "red", 60, 300), unit("b1", "blue", 780, 300), unit("b2", "blue", 780, 100)]


@pytest.fixture
def table():
    table = Tabletop(UNITS, [square(400, 500, 10)], rules="free")
    table.do("umpire", type="hold")
    return table


def news(table, kind):
    return [one for one in table.view("umpire")["commanders"][0]["news"] if one["kind"] == kind]


def decree(table, text):
    table.do("umpire", type="rule", procedure="decree", unit="r1", args={"text": text})


def test_a_held_turn_changes_no_byte_even_through_a_restart(table):
    before = table.raw_view("red")
    table.place("b1", 100, 300)
    table.place("r1", 70, 300)
    decree(table, "A horse bolts.")
    table.do("umpire", type="advance", turns=1)
    table.restart()
    assert table.raw_view("red") == before
    assert table.view("umpire")["ahead"]


def test_a_place_that_an_enemy_had_only_while_the_turn_was_held_is_never_known(table):
    before = table.raw_view("red")
    table.place("b1", 100, 300)
    table.place("b1", 700, 300)
    table.do("umpire", type="release")
    assert table.raw_view("red") == before


def test_a_first_sighting_starts_at_yes_only_where_terrain_is_drawn(table):
    bare = Tabletop(UNITS, rules="free")
    bare.do("umpire", type="hold")
    for one in (table, bare):
        one.place("b1", 100, 300)
    assert [news(one, "sighting")[0]["suggested"] for one in (table, bare)] == [True, False]


def test_a_first_sighting_without_his_yes_stays_hidden_until_a_later_release(table):
    table.place("b1", 100, 300)
    table.place("b2", 100, 250)
    yes = next(one["id"] for one in news(table, "sighting") if one["units"] == ["b2"])
    table.do("umpire", type="release", show=[yes])
    table.place("b1", 110, 300)
    table.restart()
    assert [one["y_mm"] for one in table.enemies("red")] == [250]
    assert [(one["units"], one["suggested"]) for one in news(table, "sighting")] == [(["b1"], False)]
    table.do("umpire", type="release")
    assert len(table.enemies("red")) == 2


def test_striking_out_an_enemys_move_leaves_it_where_she_last_saw_it(table):
    table.place("b1", 100, 300)
    table.do("umpire", type="release")
    table.do("umpire", type="hold")
    table.place("b1", 120, 300)
    table.do("umpire", type="release", show=[], strike=[news(table, "enemy")[0]["id"]])
    assert not table.enemies("red")
    assert [one["x_mm"] for one in table.view("red")["sightings"]] == [100]


def test_a_struck_report_leaves_no_gap_and_an_added_one_follows(table):
    decree(table, "Struck.")
    decree(table, "Kept.")
    table.do("umpire", type="release", strike=[news(table, "report")[0]["id"]], add=[{"to": "red", "text": "Dust."}])
    table.do("umpire", type="release")
    assert [(one["n"], one["text"]) for one in table.view("red")["reports"]] == [(1, "Kept."), (2, "Dust.")]
    assert table.view("blue")["reports"] == []


def test_the_umpires_map_shows_who_knows_of_each_unit(table):
    table.place("b1", 100, 300)
    table.do("umpire", type="release")
    assert {one["id"]: one["known_by"] for one in table.view("umpire")["units"]} == {
        "r1": ["blue"],
        "b1": ["red"],
        "b2": [],
    }
