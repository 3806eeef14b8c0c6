import pytest

from companion.errors import Refused
from tests.tabletop import Tabletop, unit


@pytest.fixture
def table():
    return Tabletop([unit("r1", "red", 60, 300), unit("b1", "blue", 780, 300)], rules="free")


def undo(table):
    table.do("umpire", type="undo")


def test_undo_goes_back_step_by_step_and_names_each(table):
    start = table.world
    table.place("r1", 70, 300)
    table.do("umpire", type="advance", turns=1)
    assert table.view("umpire")["undo"] == "advance to 08:02"
    undo(table)
    assert table.view("umpire")["undo"] == "move of Name of r1"
    undo(table)
    assert table.world == start
    with pytest.raises(Refused, match="nothing to undo"):
        undo(table)


def test_notes_rolls_and_the_hold_stay(table):
    table.place("r1", 70, 300)
    table.do("red", type="note", text="Halt.", to=["umpire"])
    table.do("umpire", type="throw")
    table.do("umpire", type="hold")
    undo(table)
    view = table.view("umpire")
    assert (view["units"][0]["x_mm"], len(view["reports"]), len(view["rolls"]), view["held"]) == (60, 1, 1, True)


def test_what_is_undone_while_holding_leaves_no_trace(table):
    before = table.raw_view("red")
    table.do("umpire", type="hold")
    table.place("b1", 100, 300)
    table.do("umpire", type="rule", procedure="decree", unit="r1", args={"text": "Panic."})
    undo(table)
    undo(table)
    table.do("umpire", type="release")
    assert table.raw_view("red") == before


def test_a_released_report_stays_under_its_number_marked_withdrawn(table):
    table.do("umpire", type="rule", procedure="decree", unit="r1", args={"text": "Panic."})
    table.do("umpire", type="hold")
    undo(table)
    assert not table.view("red")["reports"][0]["withdrawn"]
    table.do("umpire", type="release")
    assert [(one["n"], one["text"], one["withdrawn"]) for one in table.view("red")["reports"]] == [(1, "Panic.", True)]


def test_an_undone_sighting_gives_way_to_the_one_before(table):
    table.place("b1", 100, 300)
    table.place("b1", 700, 300)
    before = table.raw_view("red")
    table.place("b1", 120, 320)
    undo(table)
    assert table.raw_view("red") == before


def test_a_true_sighting_outlives_the_undoing_of_something_else(table):
    table.do("umpire", type="hold")
    table.place("b1", 100, 300)
    table.place("r1", 61, 300)
    table.do("umpire", type="release")
    undo(table)
    table.place("b1", 700, 300)
    assert [one["x_mm"] for one in table.view("red")["sightings"]] == [100]


def test_undo_erases_nothing_and_survives_a_restart(table):
    table.place("r1", 70, 300)
    undo(table)
    state = table.state
    table.restart()
    assert [record.command["type"] for record in table.log.records()] == ["begin", "place", "undo"]
    assert table.state == state


def test_undoing_a_hidden_move_leaves_a_sighting_that_was_released_with_it():
    table = Tabletop([unit("r1", "red", 50, 100), unit("b1", "blue", 800, 100), unit("b2", "blue", 800, 500)])
    table.do("umpire", type="hold")
    table.place("b1", 100, 100)
    table.place("b2", 790, 500)
    for command in ("release", "hold", "undo"):
        table.do("umpire", type=command)
    table.place("b1", 800, 100)
    table.do("umpire", type="release")
    assert [one["x_mm"] for one in table.view("red")["sightings"]] == [100]
