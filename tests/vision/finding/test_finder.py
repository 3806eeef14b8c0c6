"""Finding pieces of any kit in one frame."""

import math

import cv2
import numpy as np
import pytest

from benchmarks.recognition_kits import draw_up, write_kit
from companion.files.kit import find_kit, read_kit
from companion.files.pictures import read_picture
from companion.game.field.geometry import turn_deg
from companion.sim.table import SimulatedTable
from companion.vision.reader import TableReader
from tests.shared import SHARED, needs_shared
from tests.vision.tables import FRAME_PX, HEIGHT_MM, KIT, WIDTH_MM, at, printed_map, saved


@pytest.fixture(scope="module")
def map_path(tmp_path_factory):
    return saved(printed_map(), tmp_path_factory.mktemp("finder") / "map.png")


def read(map_path, kit, blocks, spoil=lambda frame: frame):
    frame = SimulatedTable(map_path, WIDTH_MM, kit, frame_px=FRAME_PX).frame(blocks)
    return TableReader(map_path, WIDTH_MM, kit).read(spoil(frame), []).reading.seen


def is_right(one, piece, place, kit):
    turned = abs(turn_deg(one.place.facing_deg, place.facing_deg, kit.pieces[piece].symmetry))
    return one.piece == piece and math.dist(one.place.xy, place.xy) < 1.5 and turned < 5


def soft(frame):
    return cv2.GaussianBlur(frame, (0, 0), 0.9)


def columns(names, step_mm):
    """Twelve of them, each facing another way."""
    blocks = []
    for n in range(12):
        way = np.exp(1j * math.radians(30 * n + 90))
        for rank, name in enumerate(names):
            place = complex(45 + 110 * (n % 4), 45 + 105 * (n // 4)) + way * step_mm * rank
            blocks.append((name, at(place.real, place.imag, 30 * n)))
    return blocks


def assert_read_rightly(seen, blocks, kit):
    assert [block for block in blocks if not any(is_right(one, *block, kit) for one in seen)] == []
    assert len(seen) == len(blocks)


@pytest.mark.parametrize("name", ["prussian", "hellwig"])
def test_blocks_of_a_built_in_kit_are_told_apart_in_lines_and_columns(map_path, name):
    kit = read_kit(find_kit(name))
    blocks = draw_up(kit, (WIDTH_MM, HEIGHT_MM), 30, np.random.default_rng(1))
    assert_read_rightly(read(map_path, kit, blocks), blocks, kit)


def test_score_marks_arrows_and_counters_of_other_colours_and_sizes_are_read(map_path, tmp_path):
    kit = read_kit(write_kit("meadow", tmp_path))
    blocks = [(name, at(60 + 45 * (n % 7), 90 + 110 * (n // 7), 47 * n % 360)) for n, name in enumerate(kit.pieces)]
    seen = read(map_path, kit, blocks)
    assert_read_rightly(seen, blocks, kit)
    assert not any(one.doubt for one in seen)


def test_a_mark_as_bright_as_its_paint_still_shows_the_front(map_path, tmp_path):
    kit = read_kit(write_kit("meadow", tmp_path))
    blocks = [("green-horse", at(80 + 70 * n, 150, 15 + 90 * n)) for n in range(4)]
    assert_read_rightly(read(map_path, kit, blocks), blocks, kit)


def test_plain_blocks_are_found_by_their_outlines(map_path, tmp_path):
    kit = read_kit(write_kit("timber", tmp_path))
    line = [("orange-foot", at(100 + 25 * n, 100, 0)) for n in range(4)]
    blocks = [*line, ("violet-staff", at(300, 200, 30)), ("violet-foot", at(200, 220, 125))]
    assert_read_rightly(read(map_path, kit, blocks), blocks, kit)


def test_no_block_of_a_close_column_borrows_the_stripe_of_the_next(map_path):
    blocks = [("blue-half-battalion", at(320, 100 + 9.3 * n, 0)) for n in range(6)]
    assert_read_rightly(read(map_path, KIT, blocks), blocks, KIT)


@pytest.mark.parametrize("side", ["black", "white"])
def test_two_small_blocks_do_not_share_one_stripe(map_path, tmp_path, side):
    kit, blocks = read_kit(write_kit("slate", tmp_path)), columns([f"{side}-picket"] * 3, 7.3)
    assert_read_rightly(read(map_path, kit, blocks, soft), blocks, kit)


def test_a_low_block_whose_stripe_is_behind_a_tall_one_is_found_and_not_misread_without_doubt(map_path, tmp_path):
    kit, blocks = read_kit(write_kit("slate", tmp_path)), columns(["white-guns", "white-picket"], 9.8)
    seen = read(map_path, kit, blocks, soft)
    assert len(seen) == len(blocks)
    assert all(one.doubt or any(is_right(one, *block, kit) for block in blocks) for one in seen)


def test_a_large_striped_block_is_read_at_any_angle_and_place(map_path, tmp_path):
    kit = read_kit(write_kit("slate", tmp_path))
    places = [at(40 + 47.3 * (n % 8) + 11 / 7, 40 + 43.7 * (n // 8), (37 * n + 11) % 360) for n in range(48)]
    blocks = [("black-horse", place) for place in places]
    assert_read_rightly(read(map_path, kit, blocks), blocks, kit)


def test_a_warm_lamp_at_one_side_changes_no_reading(map_path):
    blocks = draw_up(KIT, (WIDTH_MM, HEIGHT_MM), 20, np.random.default_rng(2))
    lamp = np.linspace(0.45, 1, FRAME_PX[0])[:, None] * (0.65, 0.85, 1)
    assert_read_rightly(read(map_path, KIT, blocks, lambda frame: (frame * lamp).astype(np.uint8)), blocks, KIT)


def test_troops_that_are_printed_on_the_map_are_not_pieces(tmp_path):
    kit, picture = read_kit(write_kit("timber", tmp_path)), printed_map()
    for n in range(6):
        picture[300:330, 200 + 150 * n : 272 + 150 * n] = read_picture(kit.faces["orange-foot"])[0, 0]
    blocks = [("orange-foot", at(200, 200, 10))]
    assert_read_rightly(read(saved(picture, tmp_path / "map.png"), kit, blocks), blocks, kit)


def test_a_pencil_of_a_sides_colour_is_no_troop(map_path):
    def with_pencil(frame):
        return cv2.line(frame, (300, 600), (700, 680), read_picture(KIT.faces["red-commander"])[3, 3].tolist(), 20)

    blocks = [("red-squadron", at(200, 60))]
    assert_read_rightly(read(map_path, KIT, blocks, with_pencil), blocks, KIT)


def test_a_piece_of_the_greatest_length_is_read(map_path, tmp_path):
    path = write_kit("slate", tmp_path)
    path.write_text(path.read_text().replace("[14, 12, 10]", "[150, 30, 10]"))
    kit, blocks = read_kit(path), [("black-guns", at(210, 150, 20))]
    assert_read_rightly(read(map_path, kit, blocks), blocks, kit)


@needs_shared
def test_a_photograph_of_an_empty_board_printed_with_bars_shows_no_piece():
    folder = SHARED / "real" / "pieces"
    reader = TableReader(folder / "trains-map.jpg", 795, read_kit(folder / "trains-kit" / "kit.toml"))
    assert not reader.read(read_picture(folder / "trains-4172.jpg"), []).reading.seen
