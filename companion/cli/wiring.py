"""The options that name devices, checked and put together with those approved in the home folder."""

import sys
from collections.abc import Sequence
from itertools import cycle

from companion.errors import BadInput
from companion.files.devices import devices_path
from companion.files.lens import find_lens, read_lens
from companion.host.wired.wiring import Wiring


def wiring_from(
    cameras: Sequence[str] | None, ports: Sequence[str] | None, lenses: Sequence[str] | None, dice_camera: str | None
) -> Wiring:
    cameras, lenses = cameras or (), lenses or ()
    if dice_camera in cameras:
        raise BadInput("--dice-camera names one of the table's cameras. Give the tray a camera of its own.")
    if lenses and (not cameras or len(lenses) not in (1, len(cameras))):
        raise BadInput("The --lens options do not match the cameras. Give one for all, or one for each --camera.")
    profiles = [read_lens(find_lens(name)) for name in lenses]
    wiring = Wiring(cameras, ports or (), dict(zip(cameras, cycle(profiles))), dice_camera, approved_in=devices_path())
    try:
        wiring.with_approved()
    except BadInput as error:  # A Pi with no screen must still start. Each game reads the file afresh, and says so too.
        print(f"{error}\nUntil it is mended, the devices of {devices_path().name} are not used.", file=sys.stderr)
    return wiring
