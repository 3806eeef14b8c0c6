"""`companion new`"""

from pathlib import Path
from typing import Annotated

import typer

from companion import api
from companion.cli.options import NewData
from companion.store.home import new_folder


def run(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A TOML file, or a name from `companion scenarios`.")
    ],
    data: NewData = None,
) -> None:
    """Start a game from a scenario."""
    folder = data or new_folder(Path(scenario).stem).path
    api.new_game(scenario, folder)
    print(f'The game is ready. Play it with: companion serve --data "{folder}"')
