import json
from functools import cache

import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.files.lens import Lens, find_lens, read_lens
from companion.vision.lens.boards import Chessboard, board_named, name_of
from companion.vision.lens.calibration import calibrate
from companion.vision.lens.optics import pixels_of, rays_of
from companion.vision.targets import CALIBRATION_BOARD
from tests.served import companion
from tests.shared import SHARED, needs_shared

REAL = SHARED / "real" / "calibration"
WIDE = Lens(width_px=960, height_px=720, fx=700, fy=700, cx=490, cy=352, distortion=(-0.22, 0.06, 0.001, -0.0005, 0))
BOARD_PX_PER_MM = 4
POSES = [
    ((0.5, 0, 0), (0, 0, 330)),
    ((-0.4, 0.3, 0.1), (-170, -90, 380)),
    ((0.3, -0.4, 0), (170, -90, 380)),
    ((0.3, 0.4, -0.1), (-170, 90, 380)),
    ((-0.3, -0.4, 0.2), (170, 90, 380)),
    ((0, 0.5, 1.5), (0, 0, 300)),
]


@cache
def rays_of_every_pixel():
    pixels = np.mgrid[: WIDE.width_px, : WIDE.height_px].T.reshape(-1, 1, 2).astype(np.float32)
    matrix = np.array([[WIDE.fx, 0, WIDE.cx], [0, WIDE.fy, WIDE.cy], [0, 0, 1]])
    return cv2.undistortPoints(pixels, matrix, np.array(WIDE.distortion))


def photograph(path, turn, place_mm):
    size_px = np.array([CALIBRATION_BOARD.columns, CALIBRATION_BOARD.rows]) * 24 * BOARD_PX_PER_MM
    board = cv2.GaussianBlur(CALIBRATION_BOARD.board().generateImage(size_px), (0, 0), 1)
    to_rays = np.column_stack([cv2.Rodrigues(np.array(turn, float))[0][:, :2], place_mm])
    on_board_px = cv2.perspectiveTransform(rays_of_every_pixel(), np.linalg.inv(to_rays)) * BOARD_PX_PER_MM
    places = (on_board_px + size_px / 2).astype(np.float32).reshape(WIDE.height_px, WIDE.width_px, 2)
    cv2.imwrite(str(path), cv2.remap(board, places, None, cv2.INTER_LINEAR, borderValue=255))
    return path


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    return [photograph(folder / f"{n}.png", *pose) for n, pose in enumerate(POSES)]


def bending_apart_px(lens, other, share=1.0):
    """How far two profiles disagree over the middle of the frame, after the perspective that registration removes."""
    steps = np.linspace(0.5 - share / 2, 0.5 + share / 2, 15)
    pixels = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) * lens.size_px
    rays, true_rays = rays_of(lens, pixels), rays_of(other, pixels)
    perspective, _ = cv2.findHomography(rays, true_rays)
    return np.linalg.norm(pixels_of(other, cv2.perspectiveTransform(rays[None], perspective)[0]) - pixels, axis=1).max()


@needs_shared
@pytest.mark.parametrize(("camera", "pictures"), [("chessboard", "chessboard-*"), ("charuco", "charuco-0*")])
def test_real_photographs_give_the_published_lens_without_being_told_the_board(camera, pictures):
    truth = json.loads((REAL / "truth.json").read_text())["cameras"][camera]["published"]
    published = Lens(width_px=640, height_px=480, **truth)
    result = calibrate(sorted(REAL.glob(pictures)))
    assert not result.skipped
    assert (result.lens.fx, result.lens.fy) == pytest.approx((published.fx, published.fy), rel=0.02)
    assert (result.lens.cx, result.lens.cy) == pytest.approx((published.cx, published.cy), abs=5)
    assert bending_apart_px(result.lens, published, share=0.5) < 0.5


@needs_shared
def test_four_views_in_the_middle_of_the_frame_are_called_doubtful():
    assert len(calibrate(sorted(REAL.glob("charuco-0*"))).doubts) == 2


def test_the_command_recovers_a_known_lens_and_keeps_it_under_its_name(views):
    printed = json.loads(companion("calibrate", views[0].parent, "--name", "Club Käfig", "--json").stdout)
    lens = read_lens(find_lens("club käfig"))
    assert printed["board"] == name_of(CALIBRATION_BOARD)
    assert printed["doubts"] == []
    assert printed["fx"] == lens.fx == pytest.approx(WIDE.fx, rel=0.01)
    assert bending_apart_px(lens, WIDE, share=0.9) < 1.5


def test_each_picture_that_is_left_out_has_its_reason(views, tmp_path):
    picture = cv2.imread(str(views[0]))
    (tmp_path / "notes.txt").write_text("not a picture")
    odd = {"blank.png": picture * 0, "twin.png": picture, "large.png": cv2.resize(picture, (1200, 900))}
    for name, pixels in odd.items():
        cv2.imwrite(str(tmp_path / name), pixels)
    result = calibrate([*views, *(tmp_path / name for name in [*odd, "notes.txt"])], CALIBRATION_BOARD)
    reasons = {path.name: reason for path, reason in result.skipped.items()}
    assert list(result.errors_px) == views
    assert "not found" in reasons["blank.png"]
    assert "too like 0.png" in reasons["twin.png"]
    assert "1200 × 900" in reasons["large.png"]
    assert "not a picture" in reasons["notes.txt"]


def test_a_board_that_only_slides_over_the_table_is_refused(tmp_path):
    places = [(-120, -60, 400), (120, -60, 400), (0, 60, 400), (100, 70, 400)]
    flat = [photograph(tmp_path / f"{n}.png", (0, 0, 0), place) for n, place in enumerate(places)]
    with pytest.raises(BadInput, match="Tilt the board"):
        calibrate(flat, CALIBRATION_BOARD)


def test_two_views_are_too_few(views):
    with pytest.raises(BadInput, match="Too few"):
        calibrate(views[:2], CALIBRATION_BOARD)


def test_the_wrong_board_is_reported(views):
    with pytest.raises(BadInput, match="chessboard:12x11 was not found"):
        calibrate(views[:1], Chessboard(12, 11))


@pytest.mark.parametrize("name", ["chessboard:9x6", "charuco:5x7:40/20:6X6_250", "charuco:8x6:30/22.5:4X4_50:legacy"])
def test_a_board_is_printed_as_it_is_named(name):
    assert name_of(board_named(name)) == name


@pytest.mark.parametrize(
    "name", ["", "1x1", "charuco:5x7:20/40:6X6_250", "charuco:5x7:4/2:9X9", "charuco:20x20:4/2:4X4_50"]
)
def test_an_impossible_board_is_refused(name):
    with pytest.raises(BadInput):
        board_named(name)
