import pytest

from companion.errors import BadInput, Forbidden, Refused
from companion.game.proposing.readings import TableReading
from tests.tabletop import Tabletop, unit

BODIES = [{"id": "brigade", "name": "1st Brigade", "side": "red"}, {"id": "reserve", "side": "red"}]


@pytest.fixture
def table():
    line = [unit(f"r{n}", "red", 100, 280 + 20 * n, parent="brigade") for n in range(3)]
    others = [unit("h", "red", 50, 100, "squadron", parent="reserve"), unit("b", "blue", 700, 300)]
    return Tabletop(line + others, bodies=BODIES)


def places(table, *ids):
    return [(*table.world.units[one].place.xy, table.world.units[one].place.facing_deg) for one in ids]


def named(table, name, seat="umpire"):
    view = table.view(seat)
    return next(one for one in view["units"] + view["bodies"] if one.get("name") == name)


def test_a_body_moves_and_wheels_in_its_formation_and_is_undone_as_one(table):
    table.do("umpire", type="shift", units=["brigade"], dx_mm=50, turn_deg=90)
    assert places(table, "r0", "r1", "r2") == [(170, 300, 180), (150, 300, 180), (130, 300, 180)]
    assert table.view("umpire")["undo"] == "move of 1st Brigade"
    table.do("umpire", type="undo")
    table.place("brigade", 200, 100)
    assert places(table, "r0", "r2") == [(200, 80, 90), (200, 120, 90)]


def test_a_stack_that_moves_with_its_body_stays_a_stack(table):
    table.do("umpire", type="stack", unit="r0", target="r1")
    table.do("umpire", type="shift", units=["brigade"], dy_mm=10)
    assert (places(table, "r0"), table.world.units["r0"].attrs["under"]) == (places(table, "r1"), "r1")


def test_a_body_is_taken_off_the_map_whole(table):
    table.do("umpire", type="stack", unit="r0", target="r1")
    table.do("umpire", type="remove", unit="brigade")
    assert [one.id for one in table.world.on_map()] == ["h", "b"]
    assert not any("under" in one.attrs for one in table.world.units.values())


def test_a_whole_body_is_reported_under_its_own_name(table):
    table.place("b", 125, 300)
    table.do("umpire", type="rule", procedure="fire", unit="brigade", target="b", dice=[1, 1, 1])
    assert table.view("red")["reports"][0]["text"].startswith("1st Brigade: ")


def test_a_patrol_has_no_block_takes_its_men_along_and_brings_them_back(table):
    table.do("umpire", type="detach", unit="h", men=20)
    patrol = named(table, "Patrol of Name of h")
    assert (patrol["attrs"]["troops"], table.world.units["h"].attrs["men"]) == ("mounted-patrol", 130)
    assert table.view("umpire")["chores"] == []
    assert patrol["id"] not in [block.id for block in table.session.expected()]
    table.place(patrol["id"], 600, 300)
    assert len(table.enemies("red")) == 1
    table.do("umpire", type="merge", unit=patrol["id"], target="h")
    assert (table.world.units["h"].attrs["men"], patrol["id"] in table.world.units) == (150, False)


def test_merged_units_add_their_men_and_losses_and_merged_bodies_their_parts(table):
    table.do("umpire", type="amend", unit="r0", strength={"lost": 30})
    table.do("umpire", type="merge", unit="r0", target="r1")
    assert {key: table.world.units["r1"].attrs[key] for key in ("men", "lost")} == {"men": 900, "lost": 30}
    table.do("umpire", type="merge", unit="reserve", target="brigade")
    assert (table.world.units["h"].parent, len(table.view("red")["bodies"])) == ("brigade", 1)


def test_one_block_may_stand_for_any_force_and_fires_as_that(table):
    table.place("b", 125, 300)
    table.do("umpire", type="amend", unit="r1", strength={"men": 1800})
    table.do("umpire", type="rule", procedure="fire", unit="r1", target="b", dice=[1])
    assert table.view("umpire")["rulings"][-1]["result"]["points"] == 4 * 20


def test_added_troops_get_ids_and_a_chore_only_if_they_have_a_block(table):
    hidden = {"name": "Ambush", "side": "blue", "kind": "infantry", "x_mm": 800, "y_mm": 50, "parent": "wing"}
    shown = {"name": "Guns", "side": "blue", "piece": "blue-battery", "x_mm": 800, "y_mm": 90}
    table.do("umpire", type="add", bodies=[{"id": "wing", "side": "blue"}], units=[hidden, shown])
    assert [chore["unit"] for chore in table.view("umpire")["chores"]] == [named(table, "Guns")["id"]]
    assert named(table, "Ambush", "blue")["parent"] == "wing"
    assert "Ambush" not in str(table.view("red"))


def test_the_camera_leaves_alone_a_body_that_gives_up_its_blocks(table):
    table.do("umpire", type="amend", unit="brigade", on_table=False, name="Hidden Brigade")
    assert {chore["kind"] for chore in table.view("umpire")["chores"]} == {"take-off"}
    table.do("umpire", type="chores-done")
    assert [block.id for block in table.session.expected()] == ["h", "b"]
    assert named(table, "Hidden Brigade", "red")["id"] == "brigade"


def test_a_block_of_another_kind_takes_that_kinds_arms_and_keeps_its_losses_and_route(table):
    table.do("umpire", type="amend", unit="r1", strength={"lost": 30})
    table.do("umpire", type="route", unit="r1", points=[[300, 300]], pace=100)
    before, squadron = table.world.units["r1"], table.world.units["h"]
    table.do("umpire", type="amend", unit="r1", kind="artillery")
    assert table.world.units["r1"].attrs["gun_count"] > 0
    table.do("umpire", type="amend", unit="r1", kind="cavalry")
    after = table.world.units["r1"]
    assert after.attrs == squadron.attrs | {"lost": 30, "route": before.attrs["route"]}
    assert (after.kind, after.piece) == ("cavalry", before.piece)


@pytest.mark.parametrize("strength", [{"men": 1800}, {"lost": 200}])
def test_a_change_of_kind_keeps_a_strength_that_was_given_or_that_the_losses_need(table, strength):
    table.do("umpire", type="amend", unit="r1", strength=strength)
    men = table.world.units["r1"].attrs["men"]
    table.do("umpire", type="amend", unit="r1", kind="cavalry")
    assert table.world.units["r1"].attrs["men"] == men


def test_troops_that_leave_their_body_keep_their_commander(table):
    table.do("umpire", type="hand-over", units=["brigade"], seat="red")
    table.do("umpire", type="hand-over", units=["r0"])
    assert (table.world.units["r0"].parent, table.world.units["r0"].seat) == (None, "red")


def test_a_new_body_lies_within_the_one_that_held_its_parts(table):
    table.do("umpire", type="form", units=["r0", "r1"], name="Right wing")
    wing = named(table, "Right wing")
    assert (wing["parent"], table.world.units["r1"].parent) == ("brigade", wing["id"])


def test_troops_are_handed_to_a_body_or_a_seat_of_their_side(table):
    table.do("umpire", type="hand-over", units=["r2"], body="reserve")
    table.do("umpire", type="hand-over", units=["reserve"], seat="red")
    assert (named(table, "Name of r2", "red")["parent"], named(table, "reserve", "red")["seat"]) == ("reserve", "red")


def test_a_disbanded_body_leaves_its_blocks_as_chores_and_comes_back_by_undo(table):
    table.do("umpire", type="disband", units=["brigade"])
    assert [one["id"] for one in table.view("red")["units"]] == ["h"]
    assert [chore["kind"] for chore in table.view("umpire")["chores"]] == ["take-off"] * 3
    assert [one["doubtful"] for one in table.show(TableReading(missing=("r0",)))] == [False]
    table.do("umpire", type="confirm")
    assert len(table.view("umpire")["chores"]) == 2
    table.do("umpire", type="undo")
    assert len(table.view("red")["units"]) == 4


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "hand-over", "units": ["brigade"], "body": "brigade"}, "part of itself"),
        ({"type": "hand-over", "units": ["r0"], "seat": "blue"}, "no seat on its side"),
        ({"type": "hand-over", "units": ["b"], "body": "brigade"}, "of its side"),
        ({"type": "form", "units": ["r0", "b"], "name": "Both"}, "different sides"),
        ({"type": "merge", "unit": "h", "target": "r0"}, "like troops"),
        ({"type": "merge", "unit": "r0", "target": "r0"}, "others of their own side"),
        ({"type": "amend", "unit": "h", "kind": "body"}, "cannot become a body"),
        ({"type": "amend", "unit": "brigade", "kind": "cavalry"}, "is a body"),
        ({"type": "detach", "unit": "h", "men": 150}, "too few men"),
        ({"type": "amend", "unit": "h", "strength": {"troops": 1}}, "no part of a strength"),
        ({"type": "amend", "unit": "h", "strength": {"men": 0}}, "cannot be nothing"),
        ({"type": "add", "units": [{"id": "h", "side": "red", "kind": "infantry"}]}, "used twice"),
        ({"type": "add", "units": [{"side": "red"}]}, "`piece` is missing"),
    ],
)
def test_a_faulty_change_names_its_cause_and_changes_nothing(table, command, cause):
    before = table.raw_view("umpire")
    with pytest.raises((BadInput, Refused), match=cause):
        table.do("umpire", **command)
    assert table.raw_view("umpire") == before


def test_a_player_cannot_change_the_tree(table):
    with pytest.raises(Forbidden):
        table.do("red", type="disband", units=["h"])


def test_the_id_of_added_troops_tells_nothing_of_the_enemys_and_is_never_given_again(table):
    def add(side):
        table.do("umpire", type="add", units=[{"side": side, "kind": "infantry"}])
        return list(table.world.units)[-1]

    assert [add("blue"), add("blue"), add("red")] == ["blue-1", "blue-2", "red-1"]
    table.do("umpire", type="disband", units=["red-1"])
    assert add("red") == "red-2"


def test_a_changed_strength_changes_the_block(table):
    table.do("umpire", type="amend", unit="r0", strength={"lost": 150})
    table.do("umpire", type="amend", unit="r1", strength={"lost": 450})
    assert (table.world.units["r0"].piece, table.world.units["r1"].place) == ("red-exchange-small", None)


def test_the_worse_state_prevails_in_a_merging(table):
    table.do("umpire", type="rule", procedure="correct", unit="r0", args={"state": "defeated"})
    table.do("umpire", type="merge", unit="r0", target="r1")
    assert named(table, "Name of r1", "red")["condition"] == "running"


def test_troops_with_parties_out_do_not_merge_until_those_are_recalled(table):
    table.do("umpire", type="rule", procedure="skirmishers", unit="r0")
    for one, cure in (("r0", "Recall them"), ("r0-skirmishers-1", "`recall`")):
        with pytest.raises(Refused, match=cure):
            table.do("umpire", type="merge", unit=one, target="r1")


def test_men_and_steps_are_not_added_together():
    table = Tabletop([unit("a", "red", 50, 50, men=3000), unit("b", "red", 50, 90)], rules="free")
    with pytest.raises(Refused, match="men and the other in steps"):
        table.do("umpire", type="merge", unit="a", target="b")
