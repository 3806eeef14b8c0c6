"""`companion games`, which is also what `companion` alone does."""

from typing import Annotated

import typer

from companion.cli.options import Cameras, DiceCamera, Host, Lenses, Port, Ports
from companion.cli.terminal import invite, open_browser
from companion.cli.wiring import wiring_from
from companion.host.wired.wiring import Wiring
from companion.server.address import DEFAULT_PORT, EVERYWHERE
from companion.server.serving import serving


def run(
    host: Host = EVERYWHERE,
    port: Port = DEFAULT_PORT,
    cameras: Cameras = None,
    ports: Ports = None,
    lenses: Lenses = None,
    dice_camera: DiceCamera = None,
    browser: Annotated[bool, typer.Option(help="Open a browser at the list.")] = True,
) -> None:
    """Serve the list of games.

    Start or resume a game there, from a browser. `companion` alone does the same.
    """
    serve_home("/games", host, port, wiring_from(cameras, ports, lenses, dice_camera), browser)


def serve_home(
    page: str, host: str = EVERYWHERE, port: int = DEFAULT_PORT, wiring: Wiring | None = None, browser: bool = True
) -> None:
    """Serves with no game open, and signs the owner in at `page`."""
    with serving(host, port, wiring or wiring_from(None, None, None, None)) as server:
        print(f"The Companion is at {server.hall.url}. Stop with Ctrl-C; nothing is lost.", flush=True)
        invite("the owner", f"{server.hall.url}{page}#{server.owner_token}")
        if browser:
            open_browser(f"{server.own_url}{page}#{server.owner_token}")
        server.run()
