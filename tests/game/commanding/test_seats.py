import pytest

from companion.errors import BadInput, Forbidden, Refused
from tests.game.two_commanders import Field


def test_a_commander_who_joins_is_given_troops_and_sees_from_there():
    table = Field()
    blue = table.raw_view("blue")
    table.umpire("add-seat", name="outposts", side="red", title="Major of the outposts")
    table.umpire("hand-over", units=["picket"], seat="outposts")
    assert table.raw_view("blue") == blue
    table.place("b1", 200, 500)
    table.restart()
    assert len(table.enemies("outposts")) == 1 and table.view("outposts")["place"] == [100, 500]
    table.do("red", type="dispatch", to="outposts", text="What do you see?")


def test_a_seat_that_is_added_in_a_held_turn_learns_nothing_of_it():
    table = Field()
    before = table.raw_view("red")
    table.umpire("hold")
    table.go_on(30)
    table.umpire("add-seat", name="aide", side="red")
    assert (table.view("aide")["time"], table.view("aide")["units"]) == ("08:00", [])
    assert table.raw_view("red") == before


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"name": "red", "side": "red"}, Refused),
        ({"name": "aide", "side": "green"}, BadInput),
        ({"name": "aide", "role": "umpire", "side": "red"}, BadInput),
    ],
)
def test_a_seat_that_cannot_be_is_refused(fields, error):
    with pytest.raises(error):
        Field().umpire("add-seat", **fields)


def test_the_umpire_plays_a_revoked_seat_under_his_own_name():
    table = Field()
    table.umpire("revoke-seat", seat="blue")
    assert "blue" not in table.log.tokens()
    with pytest.raises(Forbidden):
        table.do("blue", type="ready")
    table.umpire("dispatch", unit="b1", text="Advance.", **{"as": "blue"})
    assert table.dispatch["from"] == "blue"
    record = list(table.log.records())[-1]
    assert (record.seat, record.command["as"]) == ("umpire", "blue")
    with pytest.raises(BadInput):
        table.do("red", type="ready", **{"as": "blue"})
    with pytest.raises(Refused):
        table.umpire("revoke-seat", seat="umpire")


def test_each_change_bears_its_author_and_undo_takes_only_the_one_that_is_meant():
    table = Field()
    table.umpire("add-seat", name="second", role="umpire")
    table.place("b1", 700, 500)
    meant = table.view("umpire")["changes"][-1]["step"]
    table.do("second", type="place", unit="b2", x_mm=700, y_mm=400)
    table.restart()
    assert [one["author"] for one in table.view("umpire")["changes"]] == ["umpire", "second"]
    with pytest.raises(Refused, match="by `second`"):
        table.umpire("undo", step=meant)
    table.do("second", type="undo")
    table.umpire("undo", step=meant)


def test_all_umpires_read_one_tray():
    table = Field()
    table.do("red", type="note", text="How deep is the ford?", to=["umpire"], kind="question")
    table.umpire("add-seat", name="second", role="umpire")
    table.do("second", type="note", text="Knee deep.", to=["red"])
    assert len(table.view("second")["reports"]) == 2
    assert table.view("second")["reports"] == table.view("umpire")["reports"]
    assert table.view("red")["reports"][-1]["from"] == "second"


def test_a_spectator_sees_what_the_umpire_chooses_once_it_is_released():
    def shown(shows, **more):
        table.umpire("screen", seat="wall", shows=shows, **more)
        return sorted(one.get("name", one["kind"]) for one in table.view("wall")["units"])

    table = Field()
    table.umpire("add-seat", name="wall", role="spectator")
    table.do("vanguard", type="mark", x_mm=1, y_mm=1, text="Private")
    table.place("b1", 620, 100)
    assert table.view("wall")["units"] == []
    assert shown("seen") == ["cavalry", "commander", "infantry"]
    assert len(shown("everything")) == 7
    assert shown("commander", commander="blue") == ["Name of b1", "Name of b2", "cavalry", "commander"]
    shown("commander", commander="vanguard")
    assert b"Private" not in table.raw_view("wall")
    shown("everything")
    before = table.raw_view("wall")
    table.umpire("hold")
    table.place("b2", 300, 300)
    assert table.raw_view("wall") == before
    with pytest.raises(Forbidden):
        table.do("wall", type="note", text="Look out!")
