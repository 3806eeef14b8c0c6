"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The game's folder. Default: the game played last.")]
NewData = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The new game's folder. Default: one in the list of games.")
]
Host = Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen. The default is the whole network.")]
Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")]
Cameras = Annotated[
    list[str] | None,
    typer.Option("--camera", metavar="SOURCE", help="A device, picamera, a stream URL, a video, or a folder to watch."),
]
Ports = Annotated[list[str] | None, typer.Option("--serial", metavar="PORT", help="A dice tray's or pegboard's port.")]
Lenses = Annotated[
    list[str] | None,
    typer.Option("--lens", metavar="NAME", help="A profile from `companion calibrate`, for all cameras or for each."),
]
DiceCamera = Annotated[str | None, typer.Option(metavar="SOURCE", help="A camera that looks into a dice tray.")]
