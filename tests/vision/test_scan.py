"""`companion scan`, as a user runs it."""

import json

import cv2
import numpy as np
import pytest

from companion.files.lens import Lens, lens_path, write_lens
from companion.game.proposing.markers import tie
from companion.game.proposing.pieces import Piece
from companion.game.proposing.readings import Seen
from companion.vision.scan import ScannedFrame
from tests.served import companion
from tests.vision.tables import FRAME_PX, KIT, WIDTH_MM, at, printed_map, saved, table_of

FOOT, GUNS = "red-half-battalion", "blue-battery"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scan")
    table = table_of(saved(printed_map(), folder / "map.png"))
    for name, x_mm in (("first", 100), ("second", 130)):
        (folder / f"{name}.jpg").write_bytes(table.photograph([(FOOT, at(x_mm, 100)), (GUNS, at(390, 270))]))
    (folder / "broken.jpg").write_bytes((folder / "first.jpg").read_bytes()[:5000])
    saved(np.full((480, 640, 3), 90, np.uint8), folder / "floor.jpg")
    return folder


@pytest.fixture(autouse=True)
def in_the_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def scan(args):
    """A later option takes the place of one of these."""
    return companion("scan", "--map", "map.png", "--map-width-mm", WIDTH_MM, "--kit", "prussian", *args.split())


def places(line):
    return {piece["type"]: (piece["id"], round(piece["x_mm"]), round(piece["y_mm"])) for piece in line["pieces"]}


def test_the_table_is_remembered_across_frames_that_cannot_be_read(tmp_path):
    done = scan(f"first.jpg broken.jpg floor.jpg second.jpg --overlay {tmp_path / 'seen'} --json")
    first, broken, floor, second = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, broken["pieces"], floor["pieces"]) == (0, [], [])
    assert "damaged" in broken["error"]
    assert "map was not found" in floor["error"]
    assert places(second) == {FOOT: (places(first)[FOOT][0], 130, 100), GUNS: places(first)[GUNS]}
    assert sorted(path.name for path in (tmp_path / "seen").iterdir()) == ["first-overlay.jpg", "second-overlay.jpg"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("broken.jpg", "damaged"),
        ("floor.jpg", "map was not found"),
        ("first.jpg --kit nowhere/kit.toml", "kit"),
        ("first.jpg --map nowhere.png", "nowhere.png"),
        ("first.jpg --map-width-mm 0.42", "in millimetres"),
        ("first.jpg --empty floor.jpg", "leave out --empty"),
        ("first.jpg --lens nothing", "companion calibrate"),
    ],
)
def test_bad_input_gets_status_2_and_a_plain_message(args, said):
    done = scan(args)
    assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_a_lens_profile_serves_frames_of_its_own_size_only(tmp_path):
    (width, height), focal_px, distortion = FRAME_PX, 1024, (-0.3, 0.1, 0, 0, 0)
    matrix = np.array([[focal_px, 0, width / 2], [0, focal_px, height / 2], [0, 0, 1]])
    pixels = np.indices((height, width), np.float32)[::-1].reshape(2, -1).T.copy()
    straight_px = cv2.undistortPoints(pixels[:, None], matrix, np.array(distortion), P=matrix).reshape(height, width, 2)
    saved(cv2.remap(cv2.imread("first.jpg"), straight_px, None, cv2.INTER_CUBIC), tmp_path / "bent.png")
    saved(cv2.imread("first.jpg")[:600], tmp_path / "other.png")
    terms = {"fx": focal_px, "fy": focal_px, "cx": width / 2, "cy": height / 2, "distortion": distortion}
    write_lens(Lens(width_px=width, height_px=height, **terms), lens_path("wide"))
    done = scan(f"{tmp_path / 'bent.png'} {tmp_path / 'other.png'} --lens wide --json")
    bent, other = map(json.loads, done.stdout.splitlines())
    assert {piece["type"]: (piece["x_mm"], piece["y_mm"]) for piece in bent["pieces"]} == {
        FOOT: pytest.approx((100, 100), abs=1),
        GUNS: pytest.approx((390, 270), abs=1),
    }
    assert "lens profile is for 1280 × 900" in other["error"]


def test_only_a_marker_says_what_it_belongs_to_and_points_at():
    pieces = {**KIT.pieces, "arrow": Piece(name="arrow", side="red", kind="arrow", size_mm=(7, 28, 1))}
    blocks = Seen("p1", FOOT, at(100, 100), 1), Seen("p2", GUNS, at(200, 100), 1), Seen("p3", "arrow", at(120, 100), 1)
    foot, _, arrow = ScannedFrame("frame", blocks, tuple(tie(blocks, pieces))).plain()["pieces"]
    assert (arrow["belongs_to"], arrow["points_at"], "belongs_to" in foot) == ("p1", "p2", False)
