"""A video gives one frame for each time that the table comes to rest."""

from fractions import Fraction
from itertools import chain

import cv2
import numpy as np
import pytest

from benchmarks.filming import film, looped, played, spoiled, with_arm
from companion.errors import BadInput
from companion.vision.past.rests import rests
from companion.vision.past.video import describe_video
from tests.shared import SHARED, needs_shared
from tests.vision.tables import printed_map

FPS = 5
RED, BLUE = (40, 40, 190), (170, 80, 30)


@pytest.fixture(scope="module")
def tables():
    """One block moves by its own depth; then it is exchanged for one of the other colour."""
    ground = cv2.resize(printed_map(), (960, 540), interpolation=cv2.INTER_AREA)
    return [
        cv2.rectangle(ground.copy(), (700, top), (722, top + 9), paint, -1)
        for top, paint in ((380, RED), (390, RED), (390, BLUE))
    ]


@pytest.fixture(scope="module")
def game(tables, tmp_path_factory):
    """Three seconds a turn, with an arm that pauses for one of them."""
    frames = spoiled(played([*tables, tables[2]], rest_frames=6, move_frames=4, pause_frames=5), shake_px=3)
    return quickly(tmp_path_factory.mktemp("video") / "game.mkv", frames, g=FPS, sc_threshold=0)


def quickly(path, frames, fps=FPS, **options):
    return film(path, frames, fps, preset="ultrafast", crf=22, **options)


def turns(found):
    return [(int(rest.at_s // 3), "clear" if rest.at_s % 3 < 1.1 else "arm") for rest in found]


def test_shake_flicker_and_a_pausing_arm_make_no_rest_of_their_own(game):
    shares = []
    assert turns(rests(game, progress=shares.append)) == [(0, "clear"), (1, "clear"), (2, "clear")]
    assert shares == sorted(shares) and len(shares) > 20 and shares[-1] == 1


def test_resuming_gives_just_the_rests_that_follow(game):
    times = [rest.at_s for rest in rests(game)]
    assert [rest.at_s for rest in rests(game, after_s=times[0])] == times[1:]
    assert not list(rests(game, after_s=times[-1]))


def test_an_arm_in_the_first_rest_gives_way_to_the_same_table_without_it(tables, tmp_path):
    (rest,) = rests(quickly(tmp_path / "arm.mp4", [with_arm(tables[0], 1)] * 4 + [tables[0]] * 4))
    assert rest.at_s > 0.7


def test_somebody_who_fidgets_at_the_edge_does_not_keep_the_table_from_resting(tables, tmp_path):
    frames = (
        cv2.circle(frame.copy(), (0, 100 + 90 * (number % 4)), 70, (30, 30, 30), -1)
        for number, frame in enumerate(played(tables, 4, 4))
    )
    assert len(list(rests(quickly(tmp_path / "edge.mp4", frames)))) == 3


def test_a_long_video_is_read_by_its_key_frames(tables, tmp_path):
    frames = spoiled(chain(played(tables[:2], 15, 10), [with_arm(tables[1], n / 10) for n in range(5, 15)]))
    clip = quickly(tmp_path / "clip.mp4", frames, g=FPS, sc_threshold=0)
    found = [rest.at_s for rest in rests(looped(clip, tmp_path / "long.mp4", 13))]
    assert [int(at_s // 5) for at_s in found] == list(range(26))
    assert all(at_s == pytest.approx(round(at_s)) for at_s in found)


def test_each_picture_of_a_slide_show_is_a_rest(tables, tmp_path):
    assert len(list(rests(quickly(tmp_path / "slides.mp4", tables, Fraction(1, 2))))) == 3


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_frame_is_turned_upright_as_opencv_would_turn_it(tables, tmp_path, quarters):
    path = quickly(tmp_path / "Zug 1: süd.mov", [tables[0]] * 3, rotation_deg=90 * quarters)
    (rest,) = rests(path)
    upright = cv2.VideoCapture(str(path)).read()[1]
    assert np.abs(rest.frame.astype(int) - upright).mean() < 4
    assert np.abs(rest.frame.astype(int) - np.rot90(tables[0], quarters)).mean() < 4


def test_a_video_that_is_cut_short_gives_what_it_has_and_then_says_so(game, tmp_path):
    (cut := tmp_path / "cut.mkv").write_bytes(game.read_bytes()[: game.stat().st_size // 2])
    found = []
    with pytest.raises(BadInput, match="cut short"):
        found.extend(rests(cut))
    assert turns(found)[:2] == [(0, "clear"), (1, "clear")]


def test_what_is_no_video_is_refused(game, tables, tmp_path):
    jpeg = cv2.imencode(".jpg", tables[0])[1].tobytes()
    playlist = f"ffconcat version 1.0\nfile {game.name}\n".encode()
    for data in b"", b"notes", jpeg, playlist:
        (path := game.with_name("other.mp4")).write_bytes(data)
        with pytest.raises(BadInput, match="not a video"):
            describe_video(path)
    with pytest.raises(BadInput, match="no video at"):
        describe_video(tmp_path / "absent.mp4")


@needs_shared
def test_the_real_clip_rests_before_the_throw_and_after_it():
    before, after = (round(rest.at_s * 29.83) for rest in rests(SHARED / "real" / "video" / "ludo-roll.mp4"))
    assert before <= 9 and 42 <= after <= 63


@needs_shared
def test_a_heic_photograph_is_no_video():
    with pytest.raises(BadInput, match="not a video"):
        describe_video(next((SHARED / "real" / "formats").glob("*.heic")))
