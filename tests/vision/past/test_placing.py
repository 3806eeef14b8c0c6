"""A photograph is placed rightly, or asks for points."""

import cv2
import numpy as np
import pytest

from benchmarks.placing_cases import chequered, photograph, reprinted, sharing_a_part, tiled, two_headed, worst_miss_mm
from companion.errors import BadInput
from companion.files.pictures import read_picture
from companion.resources import SCENARIOS
from companion.sim.table_camera import transformed
from companion.vision.past.pairs import Pair
from companion.vision.past.placing import AT_A_SLANT, BY_HAND, NeedsPoints, place_photo, straightened
from companion.vision.placing.sheet import Sheet
from companion.vision.reader import TableReader
from tests.vision.tables import FRAME_PX, HEIGHT_MM, KIT, WIDTH_MM, at, printed_map, saved, table_of

FOUR = np.array([(0.1, 0.1), (0.9, 0.15), (0.85, 0.9), (0.1, 0.8)])
MAP = printed_map()


@pytest.fixture(scope="module")
def sheet():
    return Sheet.of_picture(MAP, WIDTH_MM)


def shot(picture, tilt_deg, seed=0, **how):
    return photograph(picture, WIDTH_MM, tilt_deg, np.random.default_rng(seed), FRAME_PX, blocks=12, **how)


def tapped(homography, size_mm, slip_px=0):
    taps_px = transformed(homography, FOUR * size_mm) + slip_px * np.array([(1, 0), (0, -1), (-1, 1), (1, 1)])
    return [Pair(tuple(tap), tuple(place)) for tap, place in zip(taps_px / FRAME_PX, FOUR, strict=True)]


def test_a_photograph_from_a_chair_is_placed_and_straightened(sheet):
    photo = shot(MAP, 70)
    found = place_photo(photo.frame, sheet)
    assert worst_miss_mm(found, photo.homography) < 2
    assert found.doubt == AT_A_SLANT
    flat = straightened(photo.frame, found)
    assert flat.shape == (2 * HEIGHT_MM, 2 * WIDTH_MM, 3)
    small = (cv2.resize(one, (84, 60), interpolation=cv2.INTER_AREA)[..., 1].ravel() for one in (flat, MAP))
    assert np.corrcoef(*small)[0, 1] > 0.4


def test_an_earlier_fit_is_followed_only_while_it_is_right(sheet):
    photo, elsewhere = shot(MAP, 20), shot(MAP, 20, seed=1)
    first = place_photo(photo.frame, sheet)
    assert place_photo(photo.frame, sheet, earlier=first).warp is first.warp
    knock = np.array([[1, 0, 3.0], [0, 1, 2], [0, 0, 1]])
    knocked = place_photo(cv2.warpPerspective(photo.frame, knock, FRAME_PX), sheet, earlier=first)
    assert worst_miss_mm(knocked, knock @ photo.homography) < 1
    assert worst_miss_mm(place_photo(elsewhere.frame, sheet, earlier=first), elsewhere.homography) < 2


def test_another_printing_is_placed(sheet):
    photo = shot(reprinted(MAP, np.random.default_rng(1)), 20)
    assert worst_miss_mm(place_photo(photo.frame, sheet), photo.homography) < 2


@pytest.mark.parametrize("share", [0, 0.4])
def test_another_map_asks_for_points_though_a_part_is_the_same(sheet, share):
    other = read_picture(SCENARIOS / "the-convoy" / "map.jpg", 1260)
    with pytest.raises(NeedsPoints, match="four matching points"):
        place_photo(shot(sharing_a_part(MAP, other, share) if share else other, 10).frame, sheet)


@pytest.mark.parametrize(
    "board", [two_headed(MAP), tiled(MAP, 2, 2), chequered(12, 8)], ids=["turned", "tiled", "squares"]
)
def test_a_board_that_repeats_asks_for_points_and_then_keeps_to_them(board):
    sheet, photo = Sheet.of_picture(board, WIDTH_MM), shot(board, 15, closeness=2.5)
    with pytest.raises(NeedsPoints):
        place_photo(photo.frame, sheet)
    whole = shot(board, 15)
    found = place_photo(whole.frame, sheet, tapped(whole.homography, sheet.size_mm, slip_px=3))
    assert worst_miss_mm(found, whole.homography) < 1


def test_rough_points_are_made_exact_by_the_print_and_the_pieces_are_read(tmp_path):
    path = saved(MAP, tmp_path / "map.png")
    table, reader, piece = table_of(path), TableReader(path, WIDTH_MM, KIT), next(iter(KIT.pieces))
    frame = table.frame([(piece, at(200, 120))])
    pairs = tapped(table.camera.homography(), reader.sheet.size_mm, slip_px=8)
    (seen,) = reader.read_placed(frame, place_photo(frame, reader.sheet, pairs), []).reading.seen
    assert (seen.piece, seen.doubt) == (piece, None)
    assert seen.place.xy == pytest.approx((200, 120), abs=0.6)


def test_points_alone_place_blank_ground_and_its_pieces_are_doubtful(tmp_path):
    path = saved(np.full_like(MAP, (200, 215, 220)), tmp_path / "cloth.png")
    table, reader, piece = table_of(path), TableReader(path, WIDTH_MM, KIT), next(iter(KIT.pieces))
    frame = table.frame([(piece, at(200, 120))])
    with pytest.raises(NeedsPoints):
        place_photo(frame, reader.sheet)
    found = place_photo(frame, reader.sheet, tapped(table.camera.homography(), reader.sheet.size_mm))
    (seen,) = reader.read_placed(frame, found, []).reading.seen
    assert (seen.piece, seen.doubt) == (piece, BY_HAND)
    assert seen.place.xy == pytest.approx((200, 120), abs=1)


@pytest.mark.parametrize(
    ("in_photo", "on_map", "complaint"),
    [
        (FOUR[:3], FOUR[:3], "4 to 24"),
        (FOUR * 1000, FOUR, "off its picture"),
        (FOUR, FOUR * (1, np.nan), "off its picture"),
        (FOUR[[0, 0, 2, 3]], FOUR, "too close"),
        (FOUR / 100 + 0.5, FOUR, "too close"),
        (FOUR, [(0, 0), (0.5, 0.5), (1, 1), (0, 1)], "in a line"),
        (FOUR[::-1], FOUR, "mirrored or twisted"),
        (FOUR[[0, 1, 3, 2]], FOUR, "mirrored or twisted"),
        ([*FOUR, (0.5, 0.5)], [*FOUR, (0.7, 0.4)], "number 5"),
    ],
)
def test_points_that_fix_nothing_are_refused(sheet, in_photo, on_map, complaint):
    with pytest.raises(BadInput, match=complaint):
        place_photo(MAP, sheet, [Pair(tuple(a), tuple(b)) for a, b in zip(in_photo, on_map, strict=True)])
