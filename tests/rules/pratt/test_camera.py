"""Rendered frames, through the real recognition, into the game."""

import pytest

from companion.files.scenario import find_scenario, read_scenario
from companion.game.field.geometry import Place
from companion.vision.reader import TableReader
from tests.rules.pratt.cloth import Cloth
from tests.rules.pratt.waters import go_to
from tests.tabletop import Tabletop

BLUE_CLOTH, GREY_FLOOR = (120, 160, 175), (176, 168, 150)


def reader_of(scenario):
    return TableReader(scenario.map_path, scenario.game.setup.width_mm, scenario.kit)


@pytest.mark.parametrize(
    ("name", "colour", "frame_px", "times"),
    [("the-open-sea", BLUE_CLOTH, (2880, 1920), 1), ("the-open-floor", GREY_FLOOR, (4032, 3024), 5)],
)
def test_a_moved_model_and_its_markers_become_orders(tmp_path, name, colour, frame_px, times):
    scenario = read_scenario(find_scenario(name))
    table = Tabletop.begun(scenario.game, scenario.opening)
    go_to(table, "first-half")
    cruiser = table.world.units["r1"]
    beam, length = cruiser.size_mm
    moved = cruiser.position.but(facing_deg=cruiser.position.facing_deg + 20).shifted(
        1100 / table.world.ground.yards(1)
    )
    markers = {
        "red-torpedo": moved.but(facing_deg=moved.facing_deg - 90).shifted(1.7 * beam),
        "red-smoke": moved.shifted(-1.2 * length),
        "red-aircraft": moved.shifted(2 * length),
    }
    ships = [(one.piece, moved if one is cruiser else one.place) for one in table.world.on_map()]
    frame = Cloth(tmp_path, scenario, colour, frame_px, times).frame([*ships, *markers.items()])

    proposals = table.show(reader_of(scenario).read(frame, table.session.expected()).reading)
    assert [(one["kind"], one["doubtful"]) for one in proposals] == [("move", False), *[("new", True)] * 3]
    table.do("table", type="confirm", proposals=[one["id"] for one in proposals])
    found = {one.piece: one.place for one in table.world.on_map()}
    for piece, place in {"red-cruiser": moved, **markers}.items():
        assert found[piece].distance_mm(place) < 1, piece
    assert table.world.units["r1"].attrs["torpedoes_fired"] == 1


def test_every_piece_of_the_kit_is_told_from_the_others(tmp_path):
    scenario = read_scenario(find_scenario("the-open-sea"))
    laid = {
        piece: Place(x_mm=150 + 170 * (n % 6), y_mm=130 + 180 * (n // 6), facing_deg=47 * n % 360)
        for n, piece in enumerate(scenario.kit.pieces)
    }
    frame = Cloth(tmp_path, scenario, BLUE_CLOTH, (2880, 1920)).frame(laid.items())
    seen = reader_of(scenario).read(frame, []).reading.seen
    assert sorted((one.piece, one.doubt) for one in seen) == sorted((piece, None) for piece in laid)
    assert max(one.place.distance_mm(laid[one.piece]) for one in seen) < 1
