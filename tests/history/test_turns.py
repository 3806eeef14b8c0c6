"""What the record of a game holds."""

import json

import pytest

from companion import rules
from companion.errors import BadInput
from companion.history.chronicle import chronicle
from companion.history.entries import charts
from tests.history.played import SCHEMA, at_random
from tests.tabletop import Tabletop, unit


@pytest.fixture
def table():
    return Tabletop([unit("r1", "red", 100, 300), unit("b1", "blue", 700, 300), unit("reserve", "blue")])


def record(table, seat=None):
    found = chronicle(table.game, list(table.log.records()), seat)[0]
    SCHEMA.validate(json.loads(json.dumps(found)))
    return found


def eastings(entries, unit_id="r1"):
    return [next(one["x_mm"] for one in entry["units"] if one["id"] == unit_id) for entry in entries]


def next_turn(table):
    table.do("umpire", type="advance", turns=1)


def test_a_turn_is_as_it_last_stood_and_the_one_in_progress_is_last(table):
    table.place("r1", 110, 300)
    next_turn(table)
    table.place("r1", 120, 300)
    found = record(table)
    assert [(one["turn"], one["time"]) for one in found["turns"]] == [(1, "08:00"), (2, "08:02")]
    assert eastings([found["opening"], *found["turns"]]) == [100, 110, 120]
    assert found["turns"][-1]["units"] == [one for one in table.view("umpire")["units"] if one["id"] != "reserve"]


@pytest.mark.parametrize("seat", [None, "red"])
def test_undone_steps_are_not_history(table, seat):
    table.place("b1", 123, 300)
    next_turn(table)
    before = record(table, seat)
    table.do("umpire", type="rule", procedure="fire", unit="b1", target="r1", dice=[5])
    next_turn(table)
    table.place("r1", 50, 50)
    assert len(record(table, seat)["turns"]) == 3 and record(table, seat)["turns"][1]["reports" if seat else "rulings"]
    for _ in range(3):
        table.do("umpire", type="undo")
    assert record(table, seat) == before


def test_rulings_and_losses_fall_in_their_own_turn(table):
    table.place("b1", 123, 300)
    next_turn(table)
    table.do("umpire", type="rule", procedure="fire", unit="r1", target="b1", dice=[4])
    first, second = record(table)["turns"]
    assert (first["rulings"], [one["dice"] for one in second["rulings"]]) == ([], [[4]])
    assert second["strength"]["blue"] == {"units": 1, "men": first["strength"]["blue"]["men"] - 125, "lost": 125}
    assert record(table, "red")["turns"][-1]["strength"]["blue"] == {"units": 1, "men": None, "lost": None}


def test_a_turn_worked_in_private_stands_beside_what_its_release_told(table):
    table.do("umpire", type="hold")
    table.place("r1", 110, 300)
    assert eastings([record(table)["turns"][0]["beliefs"]["red"]]) == [100]
    next_turn(table)
    table.do("umpire", type="release")
    belief = record(table)["turns"][0]["beliefs"]["red"]
    assert (eastings([belief]), belief["time"]) == ([110], "08:02")


def test_a_seat_counts_only_the_turns_that_she_was_told_of(table):
    table.do("umpire", type="hold")
    for _ in range(3):
        next_turn(table)
    assert len(record(table, "red")["turns"]) == 1
    table.do("umpire", type="release")
    assert [(one["turn"], one["time"]) for one in record(table, "red")["turns"]] == [(1, "08:00"), (2, "08:06")]


def test_correcting_the_clock_takes_none_of_her_turns_away(table):
    for _ in range(2):
        next_turn(table)
    table.do("umpire", type="advance", time="07:30")
    assert [one["time"] for one in record(table, "red")["turns"]] == ["08:00", "08:02", "08:04", "07:30"]


def test_the_record_keeps_reports_that_a_view_has_no_room_for(table):
    for n in range(510):
        table.do("red", type="note", text=f"Note {n}")
    for reports in (
        record(table, "red")["turns"][0]["reports"],
        record(table)["turns"][0]["beliefs"]["red"]["reports"],
    ):
        assert [one["text"] for one in reports] == [f"Note {n}" for n in range(510)]


def test_a_dispatch_is_shown_on_its_way_until_it_is_read():
    table = Tabletop([unit("r0", "red", 100, 300, "commander"), unit("r1", "red", 330, 300)])
    table.do("red", type="dispatch", unit="r1", text="Hold the bridge.")
    for _ in range(8):
        next_turn(table)
    post = [one for turn in record(table)["turns"] for one in turn["dispatches"] if one["text"] == "Hold the bridge."]
    *riding, read = post
    assert read["state"] == "read" and len(riding) > 1 and {one["state"] for one in riding} == {"riding"}
    assert 100 <= riding[0]["courier"][0] < riding[-1]["courier"][0] < 330


def test_a_seat_that_joins_late_has_only_her_own_turns(table):
    next_turn(table)
    table.do("umpire", type="add-seat", name="red-guns", role="player", side="red")
    table.do("umpire", type="add-seat", name="gallery", role="spectator")
    assert [list(one["beliefs"]) for one in record(table)["turns"]] == [["red", "blue"], ["red", "blue", "red-guns"]]
    assert [one["time"] for one in record(table, "red-guns")["turns"]] == ["08:02"]
    for seat, words in (("gallery", "spectator"), ("bleu", "did you mean `blue`")):
        with pytest.raises(BadInput, match=words):
            record(table, seat)


@pytest.mark.parametrize("name", rules.names())
def test_every_random_game_fits_the_schema_and_ends_as_it_stands(name):
    table, _ = at_random(name, 0)
    found = record(table)
    assert {one["id"]: (one["x_mm"], one["y_mm"]) for one in found["turns"][-1]["units"]} == {
        one.id: one.place.xy for one in table.world.on_map()
    }
    assert [one for turn in found["turns"] for one in turn["rulings"]] == [one.plain() for one in table.world.rulings]


def test_the_schema_is_a_schema_and_can_fail(table):
    SCHEMA.check_schema(SCHEMA.schema)
    found = json.loads(json.dumps(record(table)))
    found["turns"][0]["beliefs"]["red"]["units"][0]["x_mm"] = None
    assert not SCHEMA.is_valid(found)


@pytest.mark.parametrize(("name", "title"), [("pratt", "Value afloat"), ("hellwig", "Infantry on the board")])
def test_a_game_with_no_men_is_charted_by_its_own_measures(name, title):
    table = at_random(name, 0)[0]
    drawn = charts(record(table)["turns"])
    assert "Units on the map" not in drawn and len(drawn[title]) == 2
    for side, figures in drawn[title].items():
        infantry = sum((one.side, one.kind) == (side, "infantry") for one in table.world.on_map())
        assert figures[-1] == (table.world.attrs["score"][side]["value"] if name == "pratt" else infantry)
        assert max(figures) > 0
