import json
import shlex
import subprocess
import sys

import cv2
import pytest

from companion.sim.dice_picture import Shot, ThrownDie, dice_picture
from tests.served import COMMAND, companion
from tests.shared import SHARED, needs_shared


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "a throw.jpg"
    dice = [ThrownDie(2, (-40, 0), 10, 12), ThrownDie(5, (30, 10), 40, 19)]
    cv2.imwrite(str(path), dice_picture(dice, Shot(size_px=(800, 600))))
    return path


def test_a_photo_that_cannot_be_read_gets_its_error_and_the_rest_are_read(photo, tmp_path):
    torn = tmp_path / "torn.jpg"
    torn.write_bytes(photo.read_bytes()[:2000])
    done = companion("dice", torn, photo, "--json")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert (bad["photo"], bad["dice"]) == (str(torn), [])
    assert "truncated" in bad["error"]
    assert [(die["value"], die["doubtful"]) for die in good["dice"]] == [(5, False), (2, False)]
    assert good["dice"][0]["size_px"] > good["dice"][1]["size_px"]


def test_the_large_and_the_small_die_are_named_and_an_overlay_is_saved(photo, tmp_path):
    done = companion("dice", photo, "--overlay", tmp_path / "seen")
    assert done.stdout == f"{photo}: large 5, small 2\n"
    assert cv2.imread(str(tmp_path / "seen" / "1-a throw-dice.jpg")).shape == (600, 800, 3)


def test_no_readable_photo_is_status_2_with_the_cure(tmp_path):
    done = companion("dice", tmp_path / "missing.jpg")
    assert done.returncode == 2
    assert "Check the path" in done.stderr
    assert "Traceback" not in done.stderr


@needs_shared
def test_photographs_are_read_right_or_flagged():
    score = [sys.executable, SHARED / "tools/score_dice.py", SHARED / "real/dice", "--json"]
    done = subprocess.run([*score, "--command", shlex.join(COMMAND)], capture_output=True, check=True)
    figures = json.loads(done.stdout)
    assert figures["silently wrong"] <= 3
    assert figures["groups"]["tier plain"]["right"] >= 90
    assert figures["groups"]["tier plain"]["right but flagged"] <= 15
