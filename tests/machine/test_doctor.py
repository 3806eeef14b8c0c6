import grp
import json
import os
import shutil
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory
from PIL import Image

from companion import api
from companion.devices.listing import Found
from companion.devices.panel import panel
from companion.devices.ports import SerialPorts
from companion.files.devices import Pins, devices_path
from companion.host.wired.wiring import Wiring
from companion.machine.doctor import cameras, ports
from companion.machine.doctor.disk import check_disk
from companion.machine.doctor.pins import check_pins
from companion.machine.doctor.system import check_network, check_permissions, check_power, check_service
from companion.sim.tray import SimulatedTray
from companion.sim.wire import open_wire
from companion.store.home import new_folder, owner_token, owner_token_path
from tests.machine.stand_ins import StandIns
from tests.served import companion


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    programs = StandIns(tmp_path)
    monkeypatch.setenv("PATH", str(programs.folder))
    monkeypatch.setattr(cameras, "list_cameras", list)
    monkeypatch.setattr(ports, "list_ports", list)
    return programs


def statuses(findings):
    return [finding.status for finding in findings]


def test_with_no_devices_there_is_no_fault():
    done = companion("doctor")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(check in done.stdout for check in ("disk", "permissions", "network", "cameras", "ports", "pins"))


def test_every_fault_has_a_cure_and_none_hides_another(tmp_path):
    devices_path().parent.mkdir()
    devices_path().write_text("ports = [")
    done = companion("doctor", "--json", "--serial", tmp_path / "no-port", "--camera", tmp_path / "no-film.mp4")
    faults = {one["check"]: one["cure"] for one in json.loads(done.stdout) if one["status"] == "fault"}
    assert (done.returncode, list(faults)) == (1, ["devices", "cameras", "ports"])
    assert ("Check the path" in faults["cameras"], "Plug the device in" in faults["ports"]) == (True, True)


def test_a_tray_is_known_by_its_greeting_and_keeps_its_roll_for_the_game():
    def offers_a_roll():
        offered = threading.Event()

        def fail_to_store(throw):
            offered.set()
            raise OSError

        with closing(SerialPorts(fail_to_store, lambda statuses: None)) as game:
            game.use([tray.port])
            return offered.wait(15)

    with closing(SimulatedTray()) as tray:
        tray.start()
        tray.throw([4])
        assert offers_a_roll()
        (finding,) = ports.check_ports([tray.port])
        assert (finding.status, "dice tray" in finding.detail, offers_a_roll()) == ("ok", True, True)


def test_a_noisy_cable_is_told(monkeypatch):
    wire = open_wire()
    write = wire.write
    monkeypatch.setattr(wire, "write", lambda data: write(data + b"$DICE,torn\n"))
    with closing(SimulatedTray(wire=wire)) as tray:
        tray.start()
        (finding,) = ports.check_ports([tray.port])
    assert (finding.status, "cable" in finding.cure) == ("warning", True)


def test_a_port_that_is_not_approved_is_listed_and_hears_nothing(monkeypatch):
    far_end, near_end = os.openpty()
    os.set_blocking(far_end, False)
    monkeypatch.setattr(ports, "list_ports", lambda: [Found(os.ttyname(near_end), "A 3D printer")])
    (finding,) = ports.check_ports([])
    assert (finding.status, os.ttyname(near_end) in finding.detail) == ("note", True)
    with pytest.raises(BlockingIOError):
        os.read(far_end, 1)
    os.close(far_end)
    os.close(near_end)


@pytest.mark.parametrize(
    ("size", "grey", "said"),
    [((1920, 1080), 150, "1920 × 1080 pixels."), ((1920, 1080), 5, "black"), ((640, 480), 150, "too few")],
)
def test_the_pis_camera_is_judged_by_a_picture(programs, tmp_path, size, grey, said):
    Image.new("RGB", size, (grey,) * 3).save(tmp_path / "still.jpg")
    programs.add("rpicam-still", f"sys.stdout.buffer.write(open({str(tmp_path / 'still.jpg')!r}, 'rb').read())")
    (finding,) = cameras.check_cameras(Wiring(["picamera"]))
    assert (said in finding.detail, finding.status) == (True, "ok" if said.endswith(".") else "warning")


def test_pins_are_worked_and_a_busy_one_is_named(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setattr(panel, "SHOW_EACH_S", 0)
    pins, lamp = Pins(turn_button=5, red_lamp=23), Device.pin_factory.pin(23)
    assert statuses(check_pins(pins)) == ["ok"]
    assert [change.state for change in lamp.states][:3] == [False, True, False]
    with LED(23):
        (finding,) = check_pins(pins)
    assert (finding.status, "GPIO 23" in finding.detail, "another pin" in finding.cure) == ("fault", True, True)


@pytest.mark.parametrize(("free_mb", "status"), [(50, "fault"), (500, "warning"), (5000, "ok")])
def test_a_filling_disk_is_told(monkeypatch, free_mb, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free_mb * 1_000_000))
    assert statuses(check_disk()) == [status]


def test_a_home_that_cannot_be_written_is_a_fault(tmp_path):
    (tmp_path / "home").touch()
    assert statuses(check_disk()) == ["fault"]


def test_a_damaged_game_is_named_among_sound_ones():
    for name in ("sound", "torn"):
        api.new_game("two-bridges", (folder := new_folder(name)).path)
    os.truncate(folder.log_path, 5000)
    torn, sound = (finding for finding in check_disk() if finding.check == "games")
    assert (torn.status, "torn-1" in torn.detail, sound.status) == ("fault", True, "ok")


def test_a_missing_group_and_a_readable_key_are_told(monkeypatch):
    groups = [SimpleNamespace(gr_name="dialout", gr_gid=20), SimpleNamespace(gr_name="video", gr_gid=44)]
    monkeypatch.setattr(grp, "getgrall", lambda: groups)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(os, "getgroups", lambda: [44])
    owner_token()
    owner_token_path().chmod(0o644)
    group, key = check_permissions()
    assert ("usermod -aG dialout" in group.cure, "600" in key.cure) == (True, True)


@pytest.mark.parametrize(("bits", "found"), [("0x0", ["ok"]), ("0x50000", ["fault"]), ("0x80008", ["warning"])])
def test_a_pi_tells_of_its_power(programs, bits, found):
    programs.add("vcgencmd", f"print('throttled={bits}')")
    assert statuses(check_power()) == found


def test_a_stopped_service_and_a_stopped_avahi_are_told(programs):
    programs.add("systemctl", "sys.exit('is-active' in words)")
    assert ("journalctl" in next(check_service()).cure, "Avahi" in list(check_network())[-1].detail) == (True, True)
