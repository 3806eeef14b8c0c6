"""`companion demo`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Host, Port
from companion.cli.terminal import open_browser
from companion.rules import names
from companion.server.address import DEFAULT_PORT, EVERYWHERE
from companion.sim.demo import demo


def run(
    rules: Annotated[str, typer.Option(metavar="GAME", help=f"One of {', '.join(names())}.")] = "reisswitz",
    host: Host = EVERYWHERE,
    port: Port = DEFAULT_PORT,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the game in this folder.")] = None,
) -> None:
    """Watch or play a game on a simulated table.

    The umpire's page, Red's and Blue's stand side by side.
    """
    with demo(rules, data, host, port) as (server, game):
        link = f"{server.own_url}/demo#{game.keepers_token}"
        print(f"The demo is at {link}\nStop it with Ctrl-C.", flush=True)
        open_browser(link)
        server.run()
