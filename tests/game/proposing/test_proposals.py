import pytest

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.proposing.readings import FAINT, UNSURE_IDENTITY, Seen, TableReading
from companion.game.proposing.tiebreak import by_allowed_marches
from tests.tabletop import Tabletop, unit

PIECE = "red-half-battalion"


@pytest.fixture
def table():
    units = [unit("r1", "red", 100, 100), unit("r2", "red", 100, 200), unit("reserve", "red")]
    return Tabletop([*units, unit("ghost", "red", 300, 300, on_table=False)], rules="free")


def seen(name, x_mm, y_mm, facing_deg=90, piece=PIECE, doubt=None):
    return Seen(name, piece, Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg), 0.9, doubt)


def show(table, *blocks, missing=()):
    return [(one["kind"], one["unit"], one["doubtful"]) for one in table.show(TableReading(blocks, missing))]


def confirm(table, **more):
    table.do("umpire", type="confirm", **more)


def ids(table):
    return [one["id"] for one in table.view("umpire")["proposals"]]


def where(table, name):
    place = table.world.units[name].place
    return place and place.xy


def chores(table):
    return [(one["kind"], one["unit"]) for one in table.view("umpire")["chores"]]


@pytest.mark.parametrize(("x_mm", "facing_deg", "moves"), [(101.9, 99, 0), (102.1, 90, 1), (100, 101, 1)])
def test_a_shift_under_2_mm_and_10_degrees_is_no_move(table, x_mm, facing_deg, moves):
    assert len(show(table, seen("r1", x_mm, 100, facing_deg))) == moves


def test_a_reading_changes_nothing_until_one_step_confirms_all_that_is_sure(table):
    before = table.raw_view("red")
    show(table, seen("r1", 120, 100), seen("r2", 120, 200, doubt="Glare"))
    assert table.raw_view("red") == before
    confirm(table)
    assert (where(table, "r1"), where(table, "r2")) == ((120, 100), (100, 200))
    confirm(table, proposals=ids(table))
    assert (where(table, "r2"), ids(table), chores(table)) == ((120, 200), [], [])


def test_a_proposal_keeps_its_id_through_noise_but_not_through_a_nudge(table):
    show(table, seen("r1", 120, 100))
    first = ids(table)
    show(table, seen("r1", 120.3, 100.2))
    assert ids(table) == first
    show(table, seen("r1", 125, 100))
    with pytest.raises(Refused, match="has changed"):
        confirm(table, proposals=first)


def test_a_picture_speaks_only_for_the_blocks_that_it_shows(table):
    show(table, seen("r1", 120, 100))
    assert show(table, seen("r2", 120, 200)) == [("move", "r1", False), ("move", "r2", False)]


def test_a_move_on_the_screen_gives_a_chore_and_never_a_proposal_to_go_back(table):
    table.place("r1", 150, 100)
    assert (show(table, seen("r1", 100, 100)), chores(table)) == ([], [("move", "r1")])
    assert show(table, seen("r1", 147, 101)) == [("chore", "r1", False)]
    confirm(table)
    assert (where(table, "r1"), chores(table)) == ((150, 100), [])


def test_a_move_on_the_screen_overtakes_an_open_proposal(table):
    show(table, seen("r1", 120, 100))
    table.place("r1", 150, 100)
    assert show(table, seen("r1", 120, 100)) == []


def test_a_block_that_goes_elsewhere_than_the_screen_has_it_is_a_question(table):
    table.place("r1", 150, 100)
    assert show(table, seen("r1", 100, 130)) == [("move", "r1", True)]


def test_an_undone_confirmation_gives_a_chore(table):
    show(table, seen("r1", 120, 100))
    confirm(table)
    table.do("umpire", type="undo")
    assert (show(table, seen("r1", 120, 100)), chores(table)) == ([], [("move", "r1")])


def test_a_chore_done_by_hand_silences_the_older_picture(table):
    show(table, seen("r1", 100, 100))
    table.place("r1", 150, 100)
    table.do("umpire", type="chores-done")
    assert (ids(table), chores(table)) == ([], [])


def test_a_missing_block_is_a_question_that_is_not_asked_twice(table):
    assert show(table, missing=["r1", "r2"]) == [("missing", "r1", True), ("missing", "r2", True)]
    first, second = ids(table)
    table.do("umpire", type="dismiss", proposals=[first])
    confirm(table, proposals=[second])
    assert (show(table, missing=["r1"]), where(table, "r1"), where(table, "r2")) == ([], (100, 100), None)


def test_a_block_of_another_type_in_the_same_place_keeps_its_unit(table):
    blocks = seen("r1", 100, 100, piece="red-exchange"), seen("r2", 100, 200, piece="red-battery")
    assert show(table, *blocks) == [("exchange", "r1", False), ("exchange", "r2", True)]
    confirm(table)
    assert (table.world.units["r1"].piece, table.world.units["r1"].size_mm, chores(table)) == (
        "red-exchange",
        (14, 9),
        [],
    )


def test_a_new_block_is_a_question_and_may_be_a_unit_that_was_off_the_map(table):
    assert show(table, seen(None, 50, 50), seen(None, 50, 90)) == [("new", None, True)] * 2
    assert table.view("umpire")["proposals"][0]["candidates"] == ["reserve"]
    confirm(table, proposals=ids(table), units={ids(table)[0]: "reserve"})
    assert (where(table, "reserve"), where(table, f"{PIECE}-1"), ids(table)) == ((50, 50), (50, 90), [])


def test_a_block_set_out_for_a_unit_placed_on_the_screen_is_no_question(table):
    table.place("reserve", 50, 50, facing_deg=90)
    assert (chores(table), show(table, seen(None, 52, 51))) == ([("set-out", "reserve")], [("chore", "reserve", False)])


def test_the_camera_looks_neither_for_a_unit_with_no_block_nor_for_one_in_a_stack(table):
    table.do("umpire", type="stack", unit="r2", target="r1")
    assert ([one.id for one in table.session.expected()], chores(table)) == (["r1"], [])
    show(table, seen("r1", 120, 100))
    confirm(table)
    assert where(table, "r2") == (120, 100)


def test_the_next_block_tops_a_stack_whose_top_has_left(table):
    table.do("umpire", type="stack", unit="r2", target="r1")
    table.do("umpire", type="remove", unit="r1")
    assert (where(table, "r2"), chores(table)) == ((100, 100), [("take-off", "r1"), ("set-out", "r2")])


def test_two_blocks_taken_for_each_other_are_swapped_with_no_chore(table):
    table.do("umpire", type="swap", unit="r1", target="r2")
    assert (where(table, "r1"), where(table, "r2"), chores(table)) == ((100, 200), (100, 100), [])


def test_a_block_with_no_front_keeps_the_facing_that_the_screen_gave_its_unit():
    table = Tabletop([unit("r1", "red", 100, 100, piece="skirmishers", kind="cavalry")], rules="free")
    table.place("r1", 100, 100, facing_deg=270)
    assert chores(table) == []
    show(table, seen("r1", 80, 100, facing_deg=100, piece="red-skirmishers"))
    confirm(table)
    assert [(one["kind"], one["x_mm"], one["facing_deg"]) for one in table.view("red")["units"]] == [
        ("cavalry", 80, 280)
    ]


WEST, EAST = ((0, 0), (400, 0), (400, 594), (0, 594)), ((400, 0), (841, 0), (841, 594), (400, 594))


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_gone_from_one_picture_and_found_in_another_has_moved(table, order):
    for reading in [TableReading(missing=("r1",), shown=WEST), TableReading((seen(None, 500, 100),), shown=EAST)][
        ::order
    ]:
        table.show(reading)
    confirm(table)
    assert (where(table, "r1"), ids(table)) == ((500, 100), [])


def test_one_question_is_asked_for_a_body_that_may_be_another():
    units = [
        unit(f"{body}{n}", "red", 100, y + 20 * n, parent=body) for body, y in (("a", 100), ("b", 400)) for n in (0, 1)
    ]
    table = Tabletop(units, bodies=[{"id": body, "side": "red"} for body in "ab"], rules="free")
    table.show(TableReading(missing=("a0", "a1", "b0", "b1"), shown=WEST))
    proposals = table.show(TableReading((seen(None, 500, 130), seen(None, 500, 110)), shown=EAST))
    moves = [(one["unit"], one["to"]["y_mm"], one["body"]) for one in proposals if one["kind"] == "move"]
    assert moves == [("a0", 110, "a"), ("a1", 130, "a")]


def test_the_ground_that_no_picture_has_shown_this_turn_is_known(table):
    table.show(TableReading(shown=WEST))
    [[ring]] = table.view("umpire")["unseen"]
    assert (min(x for x, _ in ring), max(x for x, _ in ring)) == (403, 841)
    table.show(TableReading(shown=EAST))
    assert table.view("umpire")["unseen"] == []
    table.do("umpire", type="advance", turns=1)
    table.show(TableReading(shown=EAST))
    assert table.view("umpire")["unseen"]


def test_a_spare_block_beside_the_map_raises_no_question(table):
    assert show(table, seen(None, -12, 100)) == []


def test_another_type_in_another_place_is_a_question(table):
    assert show(table, seen("r1", 175, 100, piece="red-exchange")) == [("exchange", "r1", True)]


def test_what_may_be_no_piece_is_asked_about_only_if_some_unit_lacks_such_a_block(table):
    assert show(table, seen(None, 400, 400, piece="blue-battery", doubt=FAINT)) == []
    assert show(table, seen(None, 400, 400, doubt=FAINT)) == [("new", None, True)]


@pytest.mark.parametrize("guess", [("near", "far"), ("far", "near")])
def test_an_allowed_march_breaks_a_tie_and_leaves_the_doubt(guess):
    table = Tabletop([unit("near", "red", 100, 100), unit("far", "red", 100, 130)])
    unsure = [seen(name, 110, y_mm, doubt=UNSURE_IDENTITY) for name, y_mm in zip(guess, (100, 130), strict=True)]
    reading = by_allowed_marches(table.game.rules, table.world, TableReading(tuple(unsure)))
    assert {one.id: (one.place.y_mm, one.doubt) for one in reading.seen} == {
        "near": (100, UNSURE_IDENTITY),
        "far": (130, UNSURE_IDENTITY),
    }
