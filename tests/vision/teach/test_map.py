import cv2
import numpy as np
import pytest

from companion.errors import BadInput
from companion.files.pictures import read_picture
from companion.vision.teach.corners import find_corners
from companion.vision.teach.map_picture import MapSize, make_map
from companion.vision.teach.photo import Photo
from tests.shared import SHARED, needs_shared
from tests.vision.teaching import MAP, MAP_WIDTH_MM, photo_of

PHOTO_PX = (1200, 800)


def on_a_table(corners_px):
    """The map, whose printed frame is a clearer line than its edge, on a pale table with a dark floor beyond it."""
    scan = read_picture(MAP, 1200)
    frame = np.full((*PHOTO_PX[::-1], 3), (120, 165, 200), np.uint8)
    frame[:12] = 30
    whole = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)] * np.array(scan.shape[1::-1]))
    warp = cv2.getPerspectiveTransform(whole, np.float32(corners_px))
    return photo_of(cv2.warpPerspective(scan, warp, PHOTO_PX, frame, borderMode=cv2.BORDER_TRANSPARENT))


@pytest.mark.parametrize(
    "corners_px",
    [[(90, 45), (1110, 45), (1110, 766), (90, 766)], [(260, 130), (990, 90), (1100, 700), (170, 720)]],
    ids=["near the table's edge", "at a slant"],
)
def test_the_papers_own_corners_are_found(corners_px):
    assert find_corners(on_a_table(corners_px)) * PHOTO_PX == pytest.approx(np.array(corners_px), abs=3)


def test_a_photo_with_no_sheet_in_it_has_no_corners():
    assert find_corners(photo_of(np.full((400, 600, 3), 120, np.uint8))) is None


def test_the_straightened_photo_is_the_map():
    corners_px = np.array([(260, 130), (990, 90), (1100, 700), (170, 720)])
    made = make_map(on_a_table(corners_px), corners_px / PHOTO_PX, MapSize(width_mm=MAP_WIDTH_MM, height_mm=420))
    small = [cv2.resize(one, (297, 210), interpolation=cv2.INTER_AREA) for one in (made.pixels, read_picture(MAP))]
    assert np.corrcoef(small[0].ravel(), small[1].ravel())[0, 1] > 0.93


@pytest.mark.parametrize("order", [[0, 3, 2, 1], [0, 2, 1, 3], [0, 0, 0, 0]])
def test_corners_that_would_mirror_or_fold_the_map_are_refused(order):
    corners = np.array([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)])[order]
    with pytest.raises(BadInput, match="clockwise"):
        make_map(photo_of(np.zeros((400, 600, 3), np.uint8)), corners, MapSize(width_mm=500))


@pytest.mark.parametrize(
    ("width_mm", "height_mm", "said"),
    [(4001, 3000, "up to 4,000 mm a side"), (3000, 4001, "up to 4,000 mm a side"), (4000, 3000, "A closer or larger")],
)
def test_a_map_too_large_for_the_camera_says_so_when_it_is_taught(width_mm, height_mm, said):
    corners = np.array([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)])
    photo = photo_of(np.full((400, 600, 3), 200, np.uint8))
    [remark] = make_map(photo, corners, MapSize(width_mm=width_mm, height_mm=height_mm)).remarks
    assert said in remark


@needs_shared
@pytest.mark.parametrize("scene", ["rig-prussian-1", "webcam-american-2"])
def test_the_width_alone_gives_the_height_although_the_lens_bows_the_edges(scene):
    photo = Photo.decode((SHARED / "scenes" / scene / "empty.jpg").read_bytes())
    assert make_map(photo, find_corners(photo), MapSize(width_mm=841)).height_mm == pytest.approx(594, abs=1.5)
