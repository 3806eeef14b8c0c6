import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.files.lens import Lens, find_lens, lens_path, read_lens, write_lens
from companion.vision.lens.undistorter import Undistorter

BARREL = Lens(width_px=800, height_px=600, fx=600, fy=600, cx=399.5, cy=299.5, distortion=(-0.2, 0.05, 0, 0, 0))


def frame_of_a_straight_row():
    """Dots that lie in a line on the table, near the frame's top edge."""
    row = np.array([(x, -0.45, 1) for x in np.linspace(-0.6, 0.6, 7)])
    matrix = np.array([[600, 0, 399.5], [0, 600, 299.5], [0, 0, 1]])
    dots, _ = cv2.projectPoints(row, np.zeros(3), np.zeros(3), matrix, np.array(BARREL.distortion))
    frame = np.zeros((600, 800), np.uint8)
    for dot in dots.reshape(-1, 2):
        cv2.circle(frame, (dot * 16).round().astype(int), 80, 255, -1, shift=4)
    return frame


def bow_px(frame):
    dots = cv2.connectedComponentsWithStats((frame > 127).astype(np.uint8))[3][1:]
    assert len(dots) == 7
    return np.ptp(dots, axis=0).min()


@pytest.mark.parametrize("quarter_turns", [0, 1])
def test_a_bowed_row_comes_out_straight_whichever_way_the_camera_is_held(quarter_turns):
    frame = np.rot90(frame_of_a_straight_row(), quarter_turns).copy()
    assert bow_px(frame) > 10
    assert bow_px(Undistorter(BARREL).straighten(frame)) < 0.5


def test_a_frame_of_another_size_is_refused_and_not_scaled():
    with pytest.raises(BadInput, match="400 × 300 pixels"):
        Undistorter(BARREL).straighten(np.zeros((300, 400, 3), np.uint8))


def test_a_lens_that_is_off_centre_is_not_used_sideways():
    with pytest.raises(BadInput, match="which way it was turned"):
        Undistorter(BARREL.but(cx=440)).straighten(np.zeros((800, 600, 3), np.uint8))


def test_a_profile_that_folds_before_the_corners_is_refused():
    with pytest.raises(BadInput, match="corners"):
        Undistorter(BARREL.but(distortion=(-0.6, 0, 0, 0, 0)))


def test_a_profile_is_found_by_its_name_or_its_path():
    write_lens(BARREL, lens_path("Overhead"))
    assert read_lens(find_lens("overhead")) == read_lens(find_lens(lens_path("Overhead"))) == BARREL
    with pytest.raises(BadInput, match="did you mean `overhead`"):
        find_lens("overhed")


@pytest.mark.parametrize("name", ["", "../up", "a/b", ".hidden", "x" * 300])
def test_a_name_cannot_lead_out_of_the_folder(name):
    with pytest.raises(BadInput, match="cannot be called"):
        lens_path(name)


@pytest.mark.parametrize("line", ["fx = nan", "cx = 9000", "distortion = [0.1]"])
def test_a_damaged_profile_is_refused(line):
    path, key = lens_path("camera"), line.split()[0]
    write_lens(BARREL, path)
    path.write_text("\n".join(line if old.startswith(key) else old for old in path.read_text().splitlines()))
    with pytest.raises(BadInput, match=key):
        read_lens(path)
