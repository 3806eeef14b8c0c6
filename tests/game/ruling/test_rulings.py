import pytest

from companion.errors import BadInput, Refused
from companion.game.commanding.commands import Rule
from companion.game.proposing.readings import DeviceStatus, Throw
from companion.game.ruling.rulings import preview
from tests.tabletop import Tabletop, unit

# The fronts are 149 paces apart, where faces 1 to 6 score 20, 20, 10, 25, 50 and 6 points of five men each.
FIRE = {"type": "rule", "procedure": "fire", "unit": "r1", "target": "b1"}


@pytest.fixture
def table():
    units = [unit("r1", "red", 100, 300, parent="wing"), unit("r2", "red", 100, 320, parent="wing")]
    return Tabletop([*units, unit("b1", "blue", 123, 300)], bodies=[{"id": "wing", "side": "red"}])


def lost(table):
    return table.view("umpire")["units"][-1]["lost"]


def rolls(table):
    return [(one["values"], one["source"], one["used"]) for one in table.view("umpire")["rolls"]]


def throw(table, number, *values, asked=True):
    table.session.take_throw(Throw("tray-1", number, values, table.session.dice_wanted()[0] if asked else None))


def test_a_ruling_with_no_dice_waits_through_a_restart_and_is_never_rolled_unasked(table):
    table.do("umpire", **FIRE)
    table.restart()
    table.do("umpire", type="advance")
    assert (table.view("umpire")["pending"]["procedure"], rolls(table)) == ("fire", [])
    table.do("umpire", type="roll", values=[4])
    assert (lost(table), table.view("umpire")["pending"], rolls(table)) == (125, None, [([4], "keypad", True)])


def test_the_computer_throws_when_asked(table):
    table.do("umpire", **FIRE, dice="auto")
    [([face], source, used)] = rolls(table)
    assert (lost(table), source, used) == (5 * [20, 20, 10, 25, 50, 6][face - 1], "computer", True)


def test_a_body_fires_a_die_for_each_member_and_takes_them_in_several_throws(table):
    table.do("umpire", **FIRE | {"unit": "wing"})
    while table.session.dice_wanted()[1]:
        throw(table, len(rolls(table)), 6)
    assert [one["dice"] for one in table.view("umpire")["rulings"]] == [[6, 6]]


def test_a_throw_counts_once(table):
    table.do("umpire", **FIRE)
    throw(table, 7, 3)
    table.do("umpire", **FIRE)
    throw(table, 7, 3)
    assert (lost(table), rolls(table)) == (50, [([3], "tray", True)])
    assert table.view("umpire")["pending"]


def test_a_throw_that_nobody_asked_for_is_shown_and_not_used(table):
    table.do("umpire", **FIRE)
    throw(table, 1, 5, asked=False)
    assert (lost(table), rolls(table)) == (0, [([5], "tray", False)])


def test_a_throw_for_a_cancelled_ruling_does_not_answer_the_next(table):
    table.do("umpire", **FIRE)
    request, _ = table.session.dice_wanted()
    table.do("umpire", type="cancel")
    table.do("umpire", **FIRE)
    table.session.take_throw(Throw("tray-1", 1, (5,), request))
    assert (lost(table), rolls(table)) == (0, [([5], "tray", False)])


def test_the_tray_is_asked_unless_he_has_chosen_another_source(table):
    assert table.view("umpire")["dice_source"] == "computer"
    table.session.devices = [DeviceStatus("tray-1", "dice", True)]
    table.do("umpire", **FIRE)
    assert (table.view("umpire")["dice_source"], table.session.dice_wanted()[1]) == ("tray", 1)
    table.do("umpire", type="dice-source", source="keypad")
    assert (table.view("umpire")["dice_source"], table.session.dice_wanted()) == ("keypad", (None, 0))


def test_one_ruling_is_pending_at_a_time(table):
    table.do("umpire", **FIRE)
    with pytest.raises(Refused, match="Another ruling"):
        table.do("umpire", **FIRE, dice=[1])


@pytest.mark.parametrize(("moved", "still_pending"), [("r1", False), ("b1", False), ("r2", True)])
def test_moving_one_of_its_units_cancels_a_pending_ruling(table, moved, still_pending):
    table.do("umpire", **FIRE)
    table.place(moved, 300, 100)
    assert bool(table.view("umpire")["pending"]) is still_pending


def test_a_face_that_no_die_has_leaves_the_ruling_waiting(table):
    table.do("umpire", **FIRE)
    with pytest.raises(BadInput, match="face 7"):
        table.do("umpire", type="roll", values=[7])
    assert table.view("umpire")["pending"]
    assert rolls(table) == []


def test_an_undone_ruling_made_again_is_offered_the_same_faces(table):
    table.do("umpire", **FIRE, dice=[4])
    table.do("umpire", type="undo")
    table.do("umpire", **FIRE)
    assert (lost(table), table.view("umpire")["pending"]["offered"]) == (0, [4])
    table.do("umpire", type="roll", values=[4])
    table.do("umpire", **FIRE)
    assert table.view("umpire")["pending"]["offered"] is None


def test_what_the_umpire_sets_prevails_over_the_map_and_the_working_says_so(table):
    table.do("umpire", **FIRE, args={"range": 350}, dice=[5])
    [line] = [one for one in table.view("umpire")["rulings"][0]["working"] if one["argument"] == "range"]
    assert (lost(table), line["text"], line["mark"]) == (60, "350, set by the umpire", "reconstructed")


def test_a_preview_gives_the_arguments_and_the_question_or_else_the_problem(table):
    shown = preview(table.game.rules, table.state, Rule(procedure="fire", unit="r1", target="b1"))
    assert (shown["args"]["firer"], shown["question"].dice) == ("half-battalion", 1)
    assert "`firer` is missing" in preview(table.game.rules, table.state, Rule(procedure="fire"))["problem"]


def test_an_old_ruling_stands_when_the_table_is_corrected(table):
    table.do("umpire", **FIRE, dice=[4])
    before = table.view("umpire")["rulings"]
    table.game = Tabletop(rules="free").game
    table.restart()
    assert (lost(table), table.view("umpire")["rulings"]) == (125, before)
