import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.files.kit import Kit
from companion.files.pictures import decode_picture
from companion.game.field.geometry import Place
from companion.game.proposing.pieces import Piece
from companion.sim.table import SimulatedTable

FRAME_PX = (960, 540)
WIDTH_MM = 300
RED, BLUE, GREEN, PAPER = (20, 20, 220), (220, 20, 20), (20, 200, 20), (200, 200, 200)
RED_CHANNEL, GREEN_CHANNEL, BLUE_CHANNEL = 2, 1, 0


@pytest.fixture
def kit(tmp_path):
    """A red block with a blue front, a tall one like it, and a flat red disc."""
    block = np.full((100, 200, 4), (*RED, 255), np.uint8)
    block[:30] = (*BLUE, 255)
    disc = cv2.circle(np.zeros((100, 100, 4), np.uint8), (50, 50), 49, (*RED, 255), cv2.FILLED)
    pieces, faces = {}, {}
    for name, face, size_mm in [
        ("low", block, (20, 10, 2)),
        ("tall", block, (20, 10, 20)),
        ("disc", disc, (30, 30, 0)),
    ]:
        pieces[name] = Piece(name=name, side="red", kind="infantry", size_mm=size_mm)
        faces[name] = tmp_path / f"{name}.png"
        cv2.imwrite(str(faces[name]), face)
    return Kit("test", pieces, faces)


@pytest.fixture
def lay_table(tmp_path, kit):
    def lay(map_px=(600, 400), seed=0):
        """A grey map with a green spot at 50, 30 mm."""
        scan = np.full((map_px[1], map_px[0], 3), PAPER, np.uint8)
        px_per_mm = map_px[0] // WIDTH_MM
        scan[26 * px_per_mm : 34 * px_per_mm, 46 * px_per_mm : 54 * px_per_mm] = GREEN
        cv2.imwrite(str(tmp_path / "map.png"), scan)
        return SimulatedTable(tmp_path / "map.png", WIDTH_MM, kit, seed, FRAME_PX)

    return lay


def middle_of(frame, channel):
    """The middle of the pixels in which one channel is far the strongest."""
    others = np.delete(frame, channel, axis=2).max(axis=2)
    rows, columns = np.nonzero(frame[..., channel].astype(int) - others > 90)
    return np.array([columns.mean(), rows.mean()])


def colour_at(table, frame, point_mm):
    column, row = table.camera.project([point_mm])[0].round().astype(int)
    return frame[row, column].astype(int)


@pytest.mark.parametrize("map_px", [(600, 400), (600, 900), (1200, 160)])
def test_a_map_of_any_shape_lies_whole_in_the_frame(lay_table, map_px):
    table = lay_table(map_px)
    frame = table.frame([])
    height_mm = WIDTH_MM * map_px[1] / map_px[0]
    assert frame.shape == (540, 960, 3)
    for corner in [(2, 2), (WIDTH_MM - 2, 2), (2, height_mm - 2), (WIDTH_MM - 2, height_mm - 2)]:
        assert colour_at(table, frame, corner).min() > 110
    assert middle_of(frame, GREEN_CHANNEL) == pytest.approx(table.camera.project([(50, 30)])[0], abs=0.5)


@pytest.mark.parametrize(("facing_deg", "front_mm"), [(0, (150, 96.5)), (90, (153.5, 100)), (225, (147.5, 102.5))])
def test_a_block_shows_its_front_where_it_faces(lay_table, facing_deg, front_mm):
    table = lay_table()
    frame = table.frame([("low", Place(x_mm=150, y_mm=100, facing_deg=facing_deg))])
    assert middle_of(frame, BLUE_CHANNEL) == pytest.approx(table.camera.project([front_mm], 2)[0], abs=0.7)


def test_a_tall_block_leans_away_from_the_camera_and_shows_a_wall(lay_table):
    table = lay_table()
    place = Place(x_mm=280, y_mm=100, facing_deg=90)
    low, tall = (table.frame([(name, place)]) for name in ("low", "tall"))
    lean_mm = (middle_of(tall, BLUE_CHANNEL) - middle_of(low, BLUE_CHANNEL))[0] / table.camera.px_per_mm
    x_mm, _, z_mm = table.camera.position_mm
    assert lean_mm == pytest.approx((283.5 - x_mm) * 18 / -z_mm, rel=0.2)
    wall, top = colour_at(table, tall, (278, 100)), colour_at(table, low, (278, 100))
    assert 2 * wall[GREEN_CHANNEL] < wall[RED_CHANNEL] < 0.85 * top[RED_CHANNEL]


def test_a_block_casts_a_shadow_on_one_side(lay_table):
    table = lay_table()
    frame = table.frame([("tall", Place(x_mm=150, y_mm=100))])
    assert colour_at(table, frame, (155, 109)).sum() < 0.75 * colour_at(table, frame, (145, 91)).sum()


def test_the_map_shows_round_a_shaped_piece(lay_table):
    table = lay_table()
    frame = table.frame([("disc", Place(x_mm=150, y_mm=100))])
    assert colour_at(table, frame, (150, 100))[GREEN_CHANNEL] < 40
    assert colour_at(table, frame, (137, 87))[GREEN_CHANNEL] > 170


def test_frames_of_a_still_table_differ_by_noise_alone(lay_table):
    table = lay_table()
    first = table.frame([])
    table.frame([("tall", Place(x_mm=150, y_mm=100))])
    assert 0 < cv2.absdiff(first, table.frame([])).max() < 25


def test_the_seed_settles_the_picture(lay_table):
    assert lay_table(seed=1).photograph([]) == lay_table(seed=1).photograph([]) != lay_table(seed=2).photograph([])


def test_a_photograph_keeps_red_and_blue_in_their_places(lay_table):
    table = lay_table()
    photograph = decode_picture(table.photograph([("disc", Place(x_mm=150, y_mm=100))]))
    assert colour_at(table, photograph, (150, 100)) == pytest.approx(RED, abs=20)


@pytest.mark.parametrize("place", [Place(x_mm=150, y_mm=-60), Place(x_mm=1e12, y_mm=0), Place(x_mm=-1e6, y_mm=1e6)])
def test_a_block_outside_the_frame_is_not_seen(lay_table, place):
    assert np.array_equal(lay_table().frame([("low", place)]), lay_table().frame([]))


def test_a_piece_that_the_kit_lacks_is_refused_by_name(lay_table):
    with pytest.raises(BadInput, match="no piece called `tal`: did you mean `tall`"):
        lay_table().frame([("tal", Place(x_mm=0, y_mm=0))])
