"""`companion install-service`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.terminal import invite
from companion.machine.network import local_name
from companion.machine.service import install
from companion.server.address import DEFAULT_PORT, EVERYWHERE, base_url
from companion.store.home import owner_token, owner_token_path


def run(
    port: Annotated[
        int, typer.Option(metavar="N", min=1, max=65535, help="With 80, an address needs no number.")
    ] = DEFAULT_PORT,
    root: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Only write the files, under this folder, and start nothing.")
    ] = None,
) -> None:
    """Serve the list of games from every boot.

    It needs Linux with systemd. Run it without sudo.
    """
    url = base_url(local_name(), port)
    for path in install(port, url, root):
        print(f"Wrote {path}")
    if root:
        return
    print(f"\nThe table is at {url}/games, and on this network also at {base_url(EVERYWHERE, port)}/games")
    invite("the owner", f"{url}/games#{owner_token()}")
    if sys.stdout.isatty():
        print(f"Write down the owner's key, which signs in any browser: {owner_token()}")
    else:
        print(f"The owner's key is in {owner_token_path()}")
