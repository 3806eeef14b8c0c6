"""The Eye with its real child process, reading rendered frames of the built-in map."""

import io
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest
from PIL import Image

from companion.errors import BadInput, Refused, Unavailable
from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Expected
from companion.host.eye import Eye, child
from companion.host.eye.eye import MOST_IN_HAND
from companion.resources import SCENARIOS
from companion.sim.table import SimulatedTable
from tests.devices.waiting import until

MAP, WIDTH_MM, KIT = SCENARIOS / "the-crossing" / "map.jpg", 594, find_kit("prussian")
RED = Expected("r1", "red-half-battalion", Place(x_mm=150, y_mm=200, facing_deg=90))
BLUE = Expected("b1", "blue-squadron", Place(x_mm=420, y_mm=260, facing_deg=270))
MARCHED = RED.place.shifted(15)
PARENT = f"""
import sys
from pathlib import Path
from companion.host.eye import Eye
def say(statuses):
    if statuses[0].problem:
        print("cv2" in sys.modules, flush=True)
Eye(Path({str(MAP)!r}), {WIDTH_MM}, Path({str(KIT)!r}), ["absent.mp4", "picamera"], tuple, print, say).start()
input()
"""


@pytest.fixture(scope="module")
def photograph():
    table = SimulatedTable(MAP, WIDTH_MM, read_kit(KIT))
    return table.photograph([(RED.piece, MARCHED), (BLUE.piece, BLUE.place)])


@pytest.fixture(scope="module")
def bare_wall():
    jpeg = io.BytesIO()
    Image.new("RGB", (640, 480), "grey").save(jpeg, "JPEG")
    return jpeg.getvalue()


class Host:
    def __init__(self, cameras, map_path):
        self.looks, self.statuses, self.calls, self.is_free = [], [], [], threading.Event()
        self.is_free.set()
        self.eye = Eye(map_path, WIDTH_MM, KIT, cameras, self.expected, self.take, self.statuses.append)
        self.eye.start()

    def expected(self):
        self.calls.append("expected")
        return [RED, BLUE]

    def take(self, look):
        self.looks.append(look)
        self.is_free.wait()
        self.calls.append("taken")

    def camera(self, holds, number=0):
        return until(lambda: self.statuses and holds(status := self.statuses[-1][number]) and status)


@pytest.fixture
def host_with():
    with ExitStack() as stack:

        def start(*cameras, map_path=MAP):
            host = Host([str(camera) for camera in cameras], map_path)
            stack.callback(host.eye.close)
            return host

        yield start


def command_of(pid):
    """Empty once the process has ended, whether or not anybody has waited for it."""
    with suppress(psutil.Error):
        return " ".join(psutil.Process(pid).cmdline())
    return ""


def children(of=None, named="eye.worker"):
    return [one.pid for one in psutil.Process(of).children() if named in command_of(one.pid)]


def shows_the_march(look):
    places = {seen.id: seen.place for seen in look.reading.seen}
    return places["r1"].distance_mm(MARCHED) < 2 and places["b1"].distance_mm(BLUE.place) < 2


def test_an_upload_is_read_by_a_child_that_is_started_for_it_and_ends_on_closing(host_with, photograph):
    host = host_with()
    assert not children()
    host.eye.read_picture(photograph)
    (look,) = host.looks
    assert shows_the_march(look) and look.expected == (RED, BLUE) and len(children()) == 1
    assert {Image.open(io.BytesIO(jpeg)).format for jpeg in (look.straightened_jpeg, look.overlay_jpeg)} == {"JPEG"}
    host.eye.close()
    with pytest.raises(Unavailable, match="closed"):
        host.eye.read_picture(photograph)
    assert not children() and not host.statuses


def test_bad_uploads_are_refused_with_their_cause_by_the_same_child(host_with, photograph, bare_wall):
    host, workers = host_with(), set()
    for data, cause in [(b"x", "not a picture"), (photograph[:9000], "truncated"), (bare_wall, "map")]:
        with pytest.raises(BadInput, match=cause):
            host.eye.read_picture(data)
        workers.update(children())
    assert not host.looks and len(workers) == 1


def test_a_missing_map_is_the_pictures_answer(host_with, photograph, tmp_path):
    with pytest.raises(BadInput, match=r"absent\.jpg"):
        host_with(map_path=tmp_path / "absent.jpg").eye.read_picture(photograph)


def test_readings_go_one_at_a_time_and_too_many_are_refused(host_with, photograph):
    host = host_with()
    host.is_free.clear()
    with ThreadPoolExecutor(MOST_IN_HAND + 1) as pool:
        try:
            uploads = [pool.submit(host.eye.read_picture, photograph) for _ in range(MOST_IN_HAND + 1)]
            until(lambda: host.looks and any(upload.done() for upload in uploads))
        finally:
            host.is_free.set()
    assert [type(upload.exception()) for upload in uploads if upload.exception()] == [Unavailable]
    assert host.calls == ["expected", "taken"] * MOST_IN_HAND


def test_a_child_that_hangs_is_killed_and_replaced(host_with, photograph, monkeypatch):
    host = host_with()
    with suppress(BadInput):
        host.eye.read_picture(b"x")
    (hung,) = children()
    os.kill(hung, signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(Unavailable, match="crashed or hung"):
        patch.setattr(child, "ANSWER_WITHIN_S", 0.2)
        host.eye.read_picture(photograph)
    host.eye.read_picture(photograph)
    assert shows_the_march(host.looks[0]) and not command_of(hung)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells what a process has used.")
def test_a_child_that_is_slow_over_a_picture_is_left_to_finish_on_one_thread(host_with, photograph, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    monkeypatch.setattr(child, "ANSWER_WITHIN_S", 1)
    monkeypatch.setattr(child, "MOST_SPELLS", 300)
    host = host_with()
    host.eye.read_picture(photograph)
    assert shows_the_march(host.looks[0])
    (worker,) = children()
    assert psutil.Process(worker).environ()["OPENBLAS_NUM_THREADS"] == "1"


def test_a_child_that_dies_is_replaced_and_its_camera_is_read_again(host_with, photograph, tmp_path):
    host = host_with(tmp_path)
    host.camera(lambda status: status.connected)
    (first,) = children()
    os.kill(first, signal.SIGKILL)
    (tmp_path / "table.jpg").write_bytes(photograph)
    assert shows_the_march(until(lambda: host.looks)[0])
    host.camera(lambda status: status.connected and not status.problem)


def test_a_picture_that_cannot_be_read_is_the_cameras_problem_until_one_can(host_with, photograph, bare_wall, tmp_path):
    host = host_with(tmp_path)
    (tmp_path / "1.jpg").write_bytes(bare_wall)
    status = host.camera(lambda status: status.problem)
    assert (status.id, status.kind, status.connected) == (str(tmp_path), "camera", True) and "map" in status.problem
    with pytest.raises(BadInput, match="map"):
        host.eye.read_cameras()
    (tmp_path / "2.JPG").write_bytes(photograph)
    assert shows_the_march(until(lambda: host.looks)[0]) and host.statuses[-1][0].problem is None
    assert all(map(tuple.__ne__, host.statuses, host.statuses[1:]))


def test_the_table_is_read_on_demand_although_another_camera_is_lost(host_with, photograph, tmp_path):
    (tmp_path / "table.jpg").write_bytes(photograph)
    host = host_with(tmp_path / "absent.mp4", tmp_path)
    until(lambda: host.looks)
    host.eye.read_cameras()
    assert [shows_the_march(look) for look in host.looks] == [True, True]
    assert not host.camera(lambda status: status.problem).connected


def test_reading_the_table_is_refused_with_no_camera_or_no_frame(host_with, tmp_path):
    with pytest.raises(Refused, match="no camera"):
        host_with().eye.read_cameras()
    with pytest.raises(Refused, match="no picture"):
        host_with(tmp_path).eye.read_cameras()


def test_after_kill_9_of_a_parent_without_opencv_the_child_and_its_capture_end(tmp_path):
    (tmp_path / "rpicam-still").write_text(f"#!{sys.executable}\nimport time\ntime.sleep(300)\n")
    (tmp_path / "rpicam-still").chmod(0o755)
    environment = os.environ | {"PATH": str(tmp_path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PARENT], env=environment, **pipes) as parent:
        assert parent.stdout.readline() == "False\n"
        (worker,) = children(parent.pid)
        (capture,) = until(lambda: children(worker, "rpicam-still"))
        parent.kill()
    until(lambda: not command_of(worker) and not command_of(capture))
