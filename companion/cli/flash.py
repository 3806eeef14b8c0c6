"""`companion flash`"""

from typing import Annotated

import typer
from platformdirs import user_cache_path

from companion.devices.flashing import Device, flash


def run(
    device: Annotated[Device, typer.Argument(metavar="DEVICE", help="dice or pegboard.")],
    port: Annotated[
        str, typer.Option("--port", metavar="PORT", help="Such as /dev/ttyUSB0 or COM3. `companion doctor` lists them.")
    ],
) -> None:
    """Put a device's firmware on an Arduino.

    It must be a classic Uno or Nano.
    """
    flash(device, port, user_cache_path("kriegsspiel-companion", appauthor=False) / "firmware", say=print)
    print(f"Done. Test it with: companion doctor --serial {port}")
