"""`companion import`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import NewData
from companion.history.importing import import_archive
from companion.store.folder import GameFolder


def run(
    archive: Annotated[Path, typer.Argument(metavar="ARCHIVE", help="From `companion export --format archive`.")],
    data: NewData = None,
) -> None:
    """Make a game of an archive, with new links."""
    folder = import_archive(archive, None if data is None else GameFolder(data))
    print(f'The game is ready. Play it with: companion serve --data "{folder.path}"')
