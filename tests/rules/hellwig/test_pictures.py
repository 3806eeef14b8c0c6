"""Rendered frames, through the real vision code, to the engine."""

import pytest

from companion.errors import Refused
from companion.files.kit import find_kit, read_kit
from companion.game.proposing.blocks import chores
from companion.resources import SCENARIOS
from companion.rules.hellwig.position.squares import Grid, Square
from companion.sim.table import SimulatedTable
from companion.vision.reader import TableReader
from tests.rules.hellwig.boards import piece, record
from tests.tabletop import Tabletop

GRID = Grid(16, 12, 30)
BOARD = SCENARIOS / "two-bridges" / "board.png"
POSITION = {
    **dict.fromkeys(("5:2", "5:3", "5:4", "6:3", "7:3", "13:1"), "red-infantry"),
    "13:2": "red-cannon",
    "11:1": "red-dragoons",
    "2:5": "red-wagon",
    "13:8": "blue-infantry",
    "11:4": "blue-wagon",
    "14:12": "blue-dragoons",
}


@pytest.fixture(scope="module")
def camera():
    kit = read_kit(find_kit("hellwig"))
    return SimulatedTable(BOARD, 480, kit, frame_px=(1280, 960)), TableReader(BOARD, 480, kit)


def shown(camera, changes, dug=(), **options):
    """`changes` gives each square's new piece and front, or None."""
    pieces = [piece(f"{name[0]}{n}", name.split("-", 1)[1], at) for n, (at, name) in enumerate(POSITION.items())]
    size = {"width_mm": 480, "height_mm": 360, "scale": 1}
    table = Tabletop(pieces, rules="hellwig", kit="hellwig", options={"water": "1:6-4:6"} | options, **size)
    standing = {at: f"{name} {'north' if name[0] == 'r' else 'south'}" for at, name in POSITION.items()} | changes
    blocks = [(one.split()[0], GRID.place(Square.named(at), one.split()[1])) for at, one in standing.items() if one]
    blocks = [(name, place.shifted(-4 * (str(GRID.square(place)) in dug))) for name, place in blocks]
    blocks += [("entrenchment", GRID.place(Square.named(at), "north").shifted(11)) for at in dug]
    frame = camera[0].frame([(name, place.shifted(0.8, -1.1)) for name, place in blocks])
    return table, lambda: table.show(camera[1].read(frame, table.session.expected()).reading)


INFANTRY = "red-infantry north"


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"7:3": None, "7:5": "red-infantry east"}, "Inf 7:3 to 7:5, faces east"),
        ({"5:2": None, "5:5": INFANTRY}, "Corps 5:2-5:4 to 5:3-5:5"),
        ({"6:3": None, "7:3": None, "6:5": INFANTRY, "7:5": INFANTRY}, "Corps 6:3-7:3 to 6:5-7:5"),
        ({"6:3": "red-infantry west", "7:3": None, "6:4": "red-infantry west"}, "Corps 6:3-7:3 wheels left"),
        ({"11:1": None, "11:4": "red-dragoons north"}, "Drg 11:1 x Wag 11:4"),
        ({"11:1": None, "11:3": "red-dragoons north", "11:4": "red-wagon south"}, "Drg 11:1 captures Wag 11:4"),
        ({"13:8": None, "7:3": None, "7:1": INFANTRY}, "Inf 7:3 to 7:1; Can 13:2 shoots Inf 13:8"),
        ({"11:1": None, "8:1": "red-foot-dragoons north"}, "Drg 11:1 to 8:1; Drg 8:1 dismounts"),
        ({"3:6": "bridge north"}, "Wag 2:5 bridges 3:6"),
    ],
)
def test_a_legal_turn_is_read_as_one_sure_proposal(camera, changes, text):
    table, read = shown(camera, changes)
    assert [(one["text"], one["doubt"]) for one in read()] == [(f"Red: {text}", None)]
    table.do("table", type="confirm")
    assert table.view("table")["proposals"] == chores(table.world, table.state.blocks) == []
    if table.world.clock.phase == "red":
        table.do("red", type="pass")
    assert (record(table), read()) == ([f"1. Red: {text}"], [])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"7:3": None, "8:1": INFANTRY}, "not in a straight line"),
        ({"6:3": None, "7:3": None, "6:12": INFANTRY, "7:12": INFANTRY}, "8 squares at most"),
        ({"14:12": None, "10:12": "blue-dragoons south"}, "Red's turn"),
        ({"14:12": None}, "struck or shot"),
        ({"11:1": "red-cannon north"}, "No legal move"),
    ],
)
def test_an_illegal_one_is_given_its_reason_and_cannot_be_confirmed(camera, changes, reason):
    table, read = shown(camera, changes)
    [proposal] = read()
    assert reason in proposal["doubt"]
    with pytest.raises(Refused, match=reason):
        table.do("table", type="confirm", proposals=[proposal["id"]])


def test_a_strip_laid_before_a_tablet_entrenches_it(camera):
    _, read = shown(camera, {}, dug=["7:3"])
    assert [one["text"] for one in read()] == ["Red: Inf 7:3 entrenches"]


def test_two_marches_in_one_picture_are_not_guessed_at(camera):
    _, read = shown(camera, {"7:3": None, "7:5": INFANTRY, "11:1": None, "9:1": "red-dragoons north"})
    assert [one["doubtful"] for one in read()] == [True, True]


def test_the_armies_are_read_when_the_screen_is_lifted(camera):
    table, read = shown(
        camera,
        {"7:3": None, "15:1": "red-infantry west", "11:4": None},
        hidden_set_up=True,
        red_provinces="A = 1:1-10:6, 11:1-16:3",
        blue_provinces="B = 11:4-16:12",
    )
    [proposal] = read()
    table.do("table", type="confirm", proposals=[proposal["id"]])
    assert {(one["x_mm"], one["facing_deg"]) for one in table.enemies("blue")} >= {(435, 270)}
    assert [one["kind"] for one in table.view("blue")["units"] if one["attrs"].get("reserve")] == ["wagon"]
    assert read() == chores(table.world, table.state.blocks) == []
