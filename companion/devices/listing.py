"""The serial ports and cameras that are plugged in. Listing opens none of them: that would reset an Arduino."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from serial.tools.list_ports import comports

DEV = Path("/dev")
VIDEO_CLASS = Path("/sys/class/video4linux")
CAMERAS_OFFERED_UNSEEN = 3
"""macOS and Windows tell OpenCV of a camera only when it is opened."""


@dataclass(frozen=True)
class Found:
    source: str
    """The name by which it is most likely to be found again."""
    title: str


def list_ports() -> list[Found]:
    """USB ports first."""
    found = []
    for port in sorted(comports(), key=lambda port: (port.vid is None, port.device)):
        # Cheap boards have no serial number, and two of them would share one name under by-id.
        folders = ("serial/by-id", "serial/by-path") if port.serial_number else ("serial/by-path",)
        described = port.description.replace("n/a", port.name)
        title = described if port.name in described else f"{described} ({port.name})"
        found.append(Found(_lasting_name(port.device, folders), title))
    return found


def lasting_port(source: str) -> str | None:
    """The name that a port keeps when it is plugged in again, as `ttyUSB0` does not. None if it is not listed."""
    listed = list_ports() if Path(source).is_relative_to(DEV) else []
    return next((one.source for one in listed if identity(one.source) == identity(source)), None)


def list_cameras() -> list[Found]:
    if sys.platform != "linux":
        return [Found(str(n), f"Camera {n}, if there is one") for n in range(CAMERAS_OFFERED_UNSEEN)]
    # A webcam's later nodes carry metadata, and a Pi has a dozen more for its codecs.
    nodes = [node for node in sorted(VIDEO_CLASS.glob("video*")) if _is_usb(node) and _fact(node, "index") == "0"]
    names = [_fact(node, "name") for node in nodes]
    found = []
    for node, name in zip(nodes, names, strict=True):
        folders = ("v4l/by-id", "v4l/by-path") if names.count(name) == 1 else ("v4l/by-path",)
        found.append(Found(_lasting_name(str(DEV / node.name), folders), f"{name} ({node.name})"))
    if shutil.which("rpicam-still"):
        found.append(Found("picamera", "The Pi's own camera, if one is on its ribbon"))
    return found


def identity(source: str) -> str:
    """The same for two names of one device, while it is plugged in."""
    if source.isdecimal() and sys.platform == "linux":
        source = str(DEV / f"video{source}")
    return os.path.realpath(source) if Path(source).is_absolute() else source.casefold()


def is_listable(source: str) -> bool:
    """Whether it would be listed when plugged in. A stream, a video or a folder never is."""
    name = source.casefold()
    return name == "picamera" or name.removeprefix("com").isdecimal() or Path(source).is_relative_to(DEV)


def _lasting_name(device: str, folders: tuple[str, ...]) -> str:
    links = (link for folder in folders for link in sorted((DEV / folder).glob("*")))
    return next((str(link) for link in links if identity(str(link)) == identity(device)), device)


def _is_usb(node: Path) -> bool:
    return Path(os.path.realpath(node / "device" / "subsystem")).name == "usb"


def _fact(node: Path, name: str) -> str:
    try:
        return (node / name).read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""  # It has just been unplugged.
