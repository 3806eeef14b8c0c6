import pytest

from companion.errors import BadInput, Forbidden
from tests.tabletop import Tabletop, unit


@pytest.fixture
def table():
    return Tabletop(
        [unit("r1", "red", 60, 300), unit("b1", "blue", 780, 300), unit("b2", "blue", 780, 100)], rules="free"
    )


def places(units):
    return [(one["x_mm"], one["y_mm"]) for one in units]


def test_an_enemy_in_sight_has_an_alias_and_nothing_but_its_look(table):
    table.place("b1", 100, 300)
    look = {"side": "blue", "kind": "infantry", "x_mm": 100, "y_mm": 300, "facing_deg": 270, "size_mm": [20, 9]}
    assert table.enemies("red") == [{"id": "enemy#1", **look, "attrs": {}}]


def test_aliases_do_not_tell_the_order_of_the_enemys_roster():
    blue = [unit("b1", "blue", 100, 320), unit("b2", "blue", 100, 280)]
    one, other = (Tabletop([unit("r1", "red", 60, 300), *order], rules="free") for order in (blue, blue[::-1]))
    assert one.raw_view("red") == other.raw_view("red")


def test_an_enemy_that_goes_out_of_sight_stays_as_it_was_last_seen(table):
    table.place("b1", 100, 300)
    table.do("umpire", type="advance", turns=1)
    table.do("umpire", type="hold")
    table.do("umpire", type="advance", turns=3)
    table.place("b1", 700, 300)
    table.do("umpire", type="release")
    view = table.view("red")
    assert not table.enemies("red")
    assert (places(view["sightings"]), view["sightings"][0]["time"], view["time"]) == ([(100, 300)], "08:02", "08:08")


def test_a_player_sees_the_time_but_not_the_umpires_steps(table):
    before = table.raw_view("red")
    table.do("umpire", type="advance")
    assert table.view("umpire")["phase"] == "movement"
    assert table.raw_view("red") == before


def test_a_side_knows_its_own_tree_and_its_troops_off_the_map():
    bodies = [{"id": "corps", "side": "red"}, {"id": "brigade", "side": "red", "parent": "corps"}]
    table = Tabletop([unit("r1", "red", parent="brigade"), unit("b1", "blue", 9, 9)], bodies=bodies, rules="free")
    red = table.view("red")
    assert [(one["id"], one["parent"]) for one in red["bodies"]] == [("corps", None), ("brigade", "corps")]
    assert [(one["parent"], one["x_mm"]) for one in red["units"]] == [("brigade", None)]
    assert table.view("blue")["bodies"] == []


def test_a_note_to_both_sides_does_not_tell_either_that_the_other_got_it(table):
    table.do("umpire", type="note", text="Rain.", to=["red", "blue"])
    assert [(one["n"], one["text"], one["to"]) for one in table.view("red")["reports"]] == [(1, "Rain.", ["red"])]


def test_a_note_in_a_held_turn_arrives_at_once_with_the_time_that_she_knows(table):
    table.do("umpire", type="hold")
    table.do("umpire", type="advance", turns=5)
    table.do("umpire", type="note", text="Wait.", to=["red"])
    assert [(one["text"], one["time"]) for one in table.view("red")["reports"]] == [("Wait.", "08:00")]


@pytest.mark.parametrize("to", ["blue", "nobody"])
def test_a_player_writes_only_to_the_umpire(table, to):
    with pytest.raises(Forbidden):
        table.do("red", type="note", text="Hello.", to=[to])


def test_the_umpire_is_told_of_a_misspelt_seat(table):
    with pytest.raises(BadInput, match="did you mean `blue`"):
        table.do("umpire", type="note", text="Hello.", to=["bleu"])


def test_a_question_waits_until_the_umpire_writes_back(table):
    table.do("red", type="note", kind="question", text="Is the ford passable?", to=["umpire"])
    assert [one["waiting"] for one in table.view("umpire")["commanders"]] == [True, False]
    table.do("umpire", type="note", text="Yes.", to=["red"])
    assert [one["waiting"] for one in table.view("umpire")["commanders"]] == [False, False]


def test_a_ready_mark_lasts_until_she_is_told_a_new_time(table):
    table.do("umpire", type="hold")
    table.do("red", type="ready")
    table.do("umpire", type="advance", turns=1)
    assert table.view("red")["ready"]
    table.do("umpire", type="release")
    assert not table.view("red")["ready"]


def test_a_retry_is_harmless_and_an_id_belongs_to_its_seat(table):
    for seat in ("red", "red", "blue"):
        table.do(seat, type="note", text=seat, to=["umpire"], id="one")
    assert [one["text"] for one in table.view("umpire")["reports"]] == ["red", "blue"]


def test_reports_keep_their_numbers_past_the_latest_500(table):
    for n in range(503):
        table.do("red", type="note", text=str(n))
    reports = table.view("red")["reports"]
    assert (len(reports), reports[0]["n"], reports[-1]["n"]) == (500, 4, 503)
