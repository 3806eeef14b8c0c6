import pytest

from companion.errors import BadInput, Refused
from companion.game.commanding.commands import Rule
from companion.game.proposing.readings import Throw
from companion.game.ruling.rulings import preview
from tests.rules.reisswitz.field import Field, east_of, strip
from tests.tabletop import unit

BLUE_MM = east_of(300, 90)


def firefight(pairs=2, *others, parents=(None, None), **more):
    reds = [unit(f"r{n}", "red", 300, 100 + 30 * n, parent=parents[0]) for n in range(pairs)]
    blues = [unit(f"b{n}", "blue", BLUE_MM, 100 + 30 * n, parent=parents[1]) for n in range(pairs)]
    return Field(*reds, *blues, *others, **more)


def listing(field, lines="all", procedure="fire"):
    return preview(field.game.rules, field.state, Rule(procedure=procedure, lines=lines))


def pairs(field, **more):
    return {
        "+".join(one["units"]): ("+".join(one["targets"]), one["struck"]) for one in listing(field, **more)["lines"]
    }


def fire(field, dice, lines="all", procedure="fire"):
    field.do("umpire", type="rule", procedure=procedure, lines=lines, dice=dice)


def test_each_is_listed_against_the_enemy_opposite_and_those_who_cannot_fire_are_not():
    field = firefight(2, unit("far", "red", 100, 100), unit("horse", "red", 300, 200, troops="hussars"))
    assert pairs(field) == {"b0": ("r0", False), "b1": ("r1", False), "r0": ("b0", False), "r1": ("b1", False)}
    assert listing(field)["question"].dice == 4
    assert pairs(firefight(terrain=[strip("wood", 307, 310)])) == {}


def test_troops_behind_friends_or_facing_away_are_listed_struck_out_with_the_reason():
    field = firefight(1, unit("second", "red", 285, 100), unit("away", "red", 300, 130, facing_deg=270))
    remarks = {one["units"][0]: one["remarks"] for one in listing(field)["lines"] if one["struck"]}
    assert remarks == {
        "second": ("Name of r0 stands in the line of fire",),
        "away": ("the target is behind the firer",),
    }


def test_the_lines_give_what_single_rulings_give_and_one_undo_takes_all_back():
    together, singly, faces = firefight(), firefight(), [1, 4, 5, 6]
    before = together.world
    fire(together, faces)
    for firer, target, face in zip(("b0", "b1", "r0", "r1"), ("r0", "r1", "b0", "b1"), faces, strict=True):
        singly.rule("fire", firer, target, [face])
    assert together.world.units == singly.world.units
    assert together.world.rulings[:-1] == singly.world.rulings
    assert pairs(together) == {}
    together.do("umpire", type="undo")
    assert together.world == before
    assert listing(together)["offered"] == tuple(faces)


def test_troops_that_are_destroyed_by_one_line_still_fire_in_the_next():
    field = firefight(1, rules="free")
    field.do("umpire", type="club-table", text="d20;to 200 paces\n1-19;falls back 500 paces\n20;destroyed")
    fire(field, [20, 20], procedure="table")
    assert field.world.on_map() == []
    assert [one["kind"] for one in field.view("umpire")["chores"]] == ["take-off"] * 2


def test_the_blocks_that_the_losses_will_change_are_foretold():
    field = firefight(1)
    fire(field, [5, 5])
    foretold = [one["text"] for one in field.world.rulings[-1].result["to_come"]]
    field.advance()
    assert foretold == [one["text"] for one in field.view("umpire")["chores"]] != []


def test_the_next_move_keeps_the_targets_and_what_was_struck_out():
    field = firefight()
    fire(field, [1], [{"unit": "r0", "target": "b1"}, {"unit": "r1", "target": "b1", "struck": True}])
    field.rule("fire", "b0", "r1", [1])
    field.advance()
    assert pairs(field) == {"b0": ("r1", False), "b1": ("r1", False), "r0": ("b1", False), "r1": ("b1", True)}
    field.place("b1", 600, 100)
    assert pairs(field)["r0"] == ("b0", False)


def test_a_line_that_was_only_hindered_fires_once_the_way_is_clear():
    field = firefight(1, unit("second", "red", 285, 100))
    fire(field, [1, 1])
    field.advance()
    field.place("r0", 300, 200)
    assert pairs(field)["second"] == ("b0", False)


def test_a_kept_line_is_struck_out_when_something_new_hinders_it():
    field = firefight(1, unit("friend", "red"))
    field.place("r0", 280, 100)
    fire(field, [1, 1])
    field.advance()
    field.place("friend", 295, 100)
    assert pairs(field)["r0"] == ("b0", True)


def test_bodies_fire_and_are_fired_on_as_one_until_they_are_split():
    bodies = [{"id": side, "name": f"The {side}s", "side": side} for side in ("red", "blue")]
    field = firefight(2, parents=("red", "blue"), bodies=bodies)
    assert pairs(field) == {"b0+b1": ("r0+r1", False), "r0+r1": ("b0+b1", False)}
    assert pairs(field, lines=[{"unit": "r0"}, {"unit": "r1"}]) == {"r0": ("b0", False), "r1": ("b1", False)}
    fire(field, [1, 2, 3, 4])
    assert field.lost("r0") == field.lost("r1") > 0
    assert [text.split(",")[0] for text in field.reports("red")] == [
        "The reds: firing on the enemy.",
        "The reds: under musket fire",
    ]


def test_the_tray_gives_the_dice_a_few_at_a_time():
    field = firefight()
    fire(field, None)
    for number, values in enumerate([(1, 2, 3), (4,)]):
        request, wanted = field.session.dice_wanted()
        assert wanted == 4 - 3 * number
        field.session.take_throw(Throw(device="tray", number=number, values=values, answers=request))
    assert [one.dice for one in field.world.rulings] == [(1,), (2,), (3,), (4,), (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("command", "error", "words"),
    [
        ({"lines": [{"unit": "r0"}, {"unit": "r0", "target": "b1"}]}, Refused, "Name of r0 is in two lines"),
        ({"lines": [{"unit": "r0", "struck": True}]}, Refused, "Nobody fires"),
        ({"lines": "all", "unit": "r0"}, BadInput, "Leave out one or the other"),
        ({"lines": "all", "procedure": "melee"}, BadInput, "one case at a time"),
        ({"lines": "all", "dice": [1, 7]}, BadInput, "no face 7"),
    ],
)
def test_lines_that_cannot_be_ruled_are_refused(command, error, words):
    with pytest.raises(error, match=words):
        firefight().do("umpire", **{"type": "rule", "procedure": "fire"} | command)


def test_in_a_long_turn_the_working_says_how_much_fire_a_throw_is_and_nobody_is_struck_out():
    field = firefight(1)
    field.do("umpire", type="turn-length", minutes=10)
    fire(field, [1, 1])
    assert "a throw is the fire of 2 minutes" in str(field.view("umpire")["rulings"][0]["working"])
