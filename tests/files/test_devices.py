import pytest

from companion.errors import BadInput, Unavailable
from companion.files.devices import Devices, TableCamera, read_devices, write_devices
from companion.files.lens import Lens, lens_path, write_lens
from companion.host.wired.wiring import Wiring

BY_HAND = """\
# Im Vereinsheim, Höhe 304
Ports = [
    "/dev/ttyUSB0",  # the tray
    "/dev/ttyUSB1",
]

[[camera]]
source = 0  # over the map
lens = "wide"

[pins]
turn_button = "GPIO5"  # the big red one
buzzer = 12
"""
LENS = Lens(width_px=1920, height_px=1080, fx=1500, fy=1500, cx=960, cy=540, distortion=(-0.05, 0, 0, 0, 0))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "devices.toml"


def test_with_no_file_nothing_is_approved(path):
    assert read_devices(path) == Devices()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_change_keeps_the_users_comments_and_pins_however_the_file_was_saved(path, encoding):
    path.write_text(BY_HAND, encoding=encoding, newline="\r\n")
    before = read_devices(path)
    assert (before.cameras, before.pins.fitted) == (
        (TableCamera(source="0", lens="wide"),),
        {"turn_button": 5, "buzzer": 12},
    )
    cameras = (*before.cameras, TableCamera(source="picamera"))
    after = before.but(ports=("/dev/ttyUSB0", "COM3"), cameras=cameras, dice_camera="2")
    write_devices(after, path)
    assert read_devices(path) == after
    assert all(words in path.read_text("utf-8") for words in ("Höhe 304", "the tray", "over the map", "big red one"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[pins]\nbuzzer = 12",
        'ports = "COM3"\n[camera]\nsource = 1',
        "camera = [{source = 1}]\nDICE_CAMERA = 3",
        "cameras = []\nports = []",
        'camera = "picamera"',
        'cameras = [0, "picamera"]',
        "[[camera]]\nsource = 1\n[pins]\nbuzzer = 12\n[[camera]]\nsource = 2",
    ],
)
def test_devices_can_be_added_to_any_layout_and_all_taken_out_again(path, text):
    path.write_text(text)
    before = read_devices(path)
    cameras = (*before.cameras, TableCamera(source='odd "name"'))
    more = before.but(ports=(*before.ports, "COM9"), cameras=cameras, dice_camera="7")
    for devices in (more, Devices(pins=before.pins), more):
        write_devices(devices, path)
        assert read_devices(path) == devices


def test_a_windows_path_is_not_read_as_escapes(path):
    path.write_text('[[camera]]\nsource = "C:\\new\\table"')
    assert read_devices(path).cameras[0].source == "C:/new/table"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("port = ['COM3']", "did you mean `ports`"),
        ("[pins]\nbuzzer = 32", "GPIO number from 2 to 27"),
        ("[pins]\nbuzzer = true", "GPIO number from 2 to 27"),
        ("[pins]\nbuzzer = 5\nred_lamp = 5", "both on GPIO 5"),
        ("[pins]\ndial_a = 17", "both `dial_a` and `dial_b`"),
        ("[pins]\nbutton = 5", "turn_button"),
        ("[pins]\nbuzzer = 12\nports = ['COM3']", "above"),
        ("dice_camera = 0\n[[camera]]\nsource = 0", "a camera of its own"),
        ('ports = ["a\\u0000b"]', "backslash"),
        (f"ports = {[f'COM{n}' for n in range(17)]}", "at most 16"),
    ],
)
def test_a_fault_is_named(path, text, cause):
    path.write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_devices(path)


def test_a_write_that_fails_leaves_the_old_file(path):
    path.write_text(BY_HAND)
    path.with_name(".devices.toml.part").mkdir()
    with pytest.raises(Unavailable, match="Cannot write"):
        write_devices(Devices(), path)
    assert path.read_text() == BY_HAND


def test_the_command_line_is_joined_to_the_file_and_wins_where_they_differ(path, tmp_path):
    write_lens(LENS, lens_path("wide"))
    (tmp_path / "by-id").symlink_to("/dev/ttyUSB0")
    path.write_text(f'dice_camera = "picamera"\n{BY_HAND}\n[[camera]]\nsource = "photos"')
    wiring = Wiring(["picamera"], [str(tmp_path / "by-id")], approved_in=path).with_approved()
    assert wiring.ports == [str(tmp_path / "by-id"), "/dev/ttyUSB1"]
    assert wiring.cameras == ["picamera", "0", str(tmp_path / "photos")]
    assert (wiring.lenses, wiring.dice_camera, wiring.pins.buzzer) == ({"0": LENS}, None, 12)
    assert "0" not in Wiring(dice_camera="0", approved_in=path).with_approved().cameras
