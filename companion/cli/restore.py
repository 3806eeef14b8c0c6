"""`companion restore`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.store.restore import restore


def run(backup: Annotated[Path, typer.Argument(metavar="ZIP", help="A backup from the list of games.")]) -> None:
    """Add a backup to the home folder.

    Its games, kits, maps and lenses are added, and nothing that is there is changed.
    """
    restored = restore(backup)
    for name in restored.added:
        print(f"Added {name}")
    for name in restored.already_there:
        print(f"Already there: {name}")
