"""With no scan, the map is pieced together from the photographs."""

import cv2
import numpy as np
import pytest

from benchmarks.filming import with_arm
from benchmarks.placing_cases import photograph
from companion.errors import BadInput
from companion.vision.past.joining import through
from companion.vision.past.mosaic import piece_together
from companion.vision.past.width import likely_width_mm
from companion.vision.placing.landmarks import match_landmarks
from companion.vision.placing.sheet import Sheet
from companion.vision.reader import TableReader
from tests.vision.tables import HEIGHT_MM, KIT, WIDTH_MM, at, printed_map, saved, table_of

PIECE = next(iter(KIT.pieces))
STANDING = at(100, 80)
MARCH = [at(250, 90), at(250, 90), at(300, 150), at(330, 220)]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    table = table_of(saved(printed_map(), folder / "map.png"))
    frames = [table.frame([(PIECE, STANDING), (PIECE, place)]) for place in MARCH]
    frames[1] = with_arm(frames[1], 1, towards=(0.35, 0.6))
    return [saved(frame, folder / f"{number}.jpg") for number, frame in enumerate(frames)]


def is_marked(pieced, place):
    return pieced.never_bare[round(2 * place.y_mm), round(2 * place.x_mm)]


def test_pieces_are_read_against_the_pieced_map_even_one_that_never_moves(photos, tmp_path):
    (torn := tmp_path / "torn.jpg").write_bytes(b"torn")
    stranger = saved(np.random.default_rng(0).integers(256, size=(300, 400, 3), dtype=np.uint8), tmp_path / "cat.png")
    shares = []
    pieced = piece_together([stranger, *photos, torn], WIDTH_MM, KIT, shares.append)
    assert set(pieced.left_out) == {stranger, torn}
    assert shares == sorted(shares) and shares[-1] == 1
    assert pieced.edges_found and pieced.pixels.shape[0] == pytest.approx(2 * HEIGHT_MM, abs=4)
    assert is_marked(pieced, STANDING) and not any(is_marked(pieced, place) for place in MARCH)
    assert pieced.never_bare.mean() < 0.01
    assert (pieced.marked() != pieced.pixels).any(2)[pieced.never_bare].mean() > 0.2

    true = cv2.resize(printed_map(), pieced.pixels.shape[1::-1], interpolation=cv2.INTER_AREA)
    greys = (cv2.GaussianBlur(one[..., 1], (0, 0), 2)[400:, 200:400].ravel() for one in (true, pieced.pixels))
    assert np.corrcoef(*greys)[0, 1] > 0.9, "the arm has left its trace"

    reader = TableReader(saved(pieced.pixels, tmp_path / "pieced.png"), WIDTH_MM, KIT)
    seen = reader.read(cv2.imread(str(photos[0])), []).reading.seen
    assert np.array(sorted(one.place.xy for one in seen)) == pytest.approx(np.array([STANDING.xy, MARCH[0].xy]), abs=2)


def test_without_a_kit_a_block_that_never_moves_is_still_marked(photos):
    pieced = piece_together(photos, WIDTH_MM)
    assert is_marked(pieced, STANDING) and not is_marked(pieced, MARCH[0])


def test_slanting_close_ups_add_up_to_the_map_in_its_true_shape(tmp_path):
    chance, picture = np.random.default_rng(3), printed_map()
    shots = [photograph(picture, WIDTH_MM, 30, chance, (1000, 750), closeness=2, blocks=0) for _ in range(6)]
    pieced = piece_together([saved(one.frame, tmp_path / f"{n}.jpg") for n, one in enumerate(shots)], WIDTH_MM)
    true, made = (Sheet.of_picture(one, WIDTH_MM).landmarks(800) for one in (picture, pieced.pixels))
    matches = match_landmarks(true, made, WIDTH_MM)
    assert (np.ptp(matches.map_mm, axis=0) > (0.75 * WIDTH_MM, 0.75 * HEIGHT_MM)).all()
    square = through(matches.homography, np.array([(100, 50), (300, 50), (300, 250), (100, 250)])) @ (1, 1j)
    sides = np.roll(square, -1) - square
    assert np.roll(sides, -1) / sides == pytest.approx([1j] * 4, abs=0.04)


def test_photographs_without_print_make_no_map(tmp_path):
    with pytest.raises(BadInput, match="Give a picture of the map"):
        piece_together([saved(np.full((300, 400, 3), 200, np.uint8), tmp_path / "wall.png")], WIDTH_MM)


def test_the_pieces_tell_the_width_of_the_map(tmp_path):
    path = saved(printed_map(), tmp_path / "map.png")
    frame = table_of(path, 760).frame([(PIECE, at(300 + 30 * (n % 3), 200 + 35 * (n // 3), 20 * n)) for n in range(9)])
    assert likely_width_mm(frame, path, KIT) == pytest.approx(760, rel=0.04)


def test_corners_that_are_marked_by_hand_bound_the_map(photos):
    corners = (0.25, 0.3), (0.75, 0.3), (0.75, 0.6), (0.25, 0.6)
    rows, columns = piece_together(photos[2:3], 240, marked=(photos[0], corners)).pixels.shape[:2]
    assert (columns, rows) == pytest.approx((480, 480 * (0.3 * 900) / (0.5 * 1280)), rel=0.05)
